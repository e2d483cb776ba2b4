"""The data folder, and the files that are made from it once and kept."""

import os
from pathlib import Path

HELD_OUT_WORDS, SMALLER_WORDS = 1_000_000, 300_000
TREEBANKS = {
    "en": "en_ewt",
    "zh": "zh_pd98",
    "fr": "ud25/fr_sequoia",
    "tr": "ud25/tr_imst",
    "ko": "ud25/ko_gsd",
    "vi": "ud25/vi_vtb",
}


def corpus_path(data, folder, split):
    for path in Path(data, folder).glob(f"{split}.*"):
        return path
    raise FileNotFoundError(f"{Path(data, folder)} has no {split} split")


class Cache:
    def __init__(self, data, folder, words, split):
        self.data, self.folder, self.words, self.split = Path(data), Path(folder), int(words), split
        self.made_anything = False

    @staticmethod
    def add_arguments(parser, words=HELD_OUT_WORDS):
        add = parser.add_argument
        add("data", type=Path, help="the folder of corpora")
        add("--cache", type=Path, default=Path("build/benchmarks"), help="(default: %(default)s)")
        add("--words", type=int, default=words, help="words of text (default: %(default)s)")
        add("--split", choices=["test", "dev"], default="test", help="where accuracy is scored")

    @classmethod
    def from_arguments(cls, parser, arguments):
        if not (arguments.data / "model_labelled").is_dir():
            parser.error(f"{arguments.data} is not the data folder: it has no model_labelled/")
        if not 1000 <= arguments.words <= HELD_OUT_WORDS:
            parser.error(f"--words must be from 1000 to {HELD_OUT_WORDS}, all that is held out")
        return cls(arguments.data, arguments.cache, arguments.words, arguments.split)

    def arguments(self):
        """What another process needs to make the same cache."""
        return [str(self.data), str(self.folder), str(self.words), self.split]

    def treebank(self, language, split=None):
        return corpus_path(self.data, TREEBANKS[language], split or self.split)

    def file(self, name, make):
        """The file of that name, which ``make(path)`` writes if it is missing."""
        path = self.folder / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_name(f"{os.getpid()}-{path.name}")
            make(unfinished)
            unfinished.replace(path)
            self.made_anything = True
        return path

    def text_file(self, name, pieces):
        """The file of that name, which holds the strings from ``pieces()``."""

        def write(path):
            with path.open("w", encoding="utf-8") as file:
                file.writelines(pieces())

        return self.file(name, write)
