"""Measures how often a large Chinese dictionary keeps a real word, and how often it cuts one.

    python benchmarks/dictionary.py DATA [--split dev|test] [--model zh]

The entries are all of THUOCL's lists, and the text is People's Daily. A match is real if both
its ends are word boundaries in the corpus. Otherwise it cuts a word.
"""

import argparse
import warnings
from pathlib import Path
from typing import NamedTuple

import wordclass
from wordclass.dictionary.reader import read_dictionary
from wordclass.readers.corpus import as_corpus
from wordclass.training.corpus_edits import join_names
from wordclass.training.corpus_text import text_paragraphs


def thuocl_entries(data):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", wordclass.DataWarning)
        paths = sorted((data / "zh_lexicons").glob("THUOCL_*"))
        return {word: "entry" for path in paths for word in read_dictionary(path)[0]}


def matches(tagger, paragraphs):
    docs = tagger.tag_many(paragraph.text for paragraph in paragraphs)
    return {
        (number, token.start, token.end)
        for number, doc in enumerate(docs)
        for token in doc
        if token.tag == "entry"
    }


class Matches(NamedTuple):
    entries: int
    forced: int
    forced_cutting: float
    kept: float
    cutting: float


def measure(data, split, model):
    corpus = as_corpus(next((data / "zh_pd98").glob(f"{split}.*")))
    paragraphs = list(text_paragraphs(join_names(corpus)))
    edges = [{*paragraph.starts, *paragraph.ends} for paragraph in paragraphs]
    tagger, entries = wordclass.load(model), thuocl_entries(data)
    blind = matches(tagger.with_dictionary(entries, force=True), paragraphs)
    taken = matches(tagger.with_dictionary(entries), paragraphs)
    real = {match for match in blind | taken if edges[match[0]].issuperset(match[1:])}
    return Matches(
        entries=len(entries),
        forced=len(blind),
        forced_cutting=len(blind - real) / len(blind),
        kept=len(real & blind & taken) / len(real & blind),
        cutting=len(taken - real) / len(taken),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--model", default="zh")
    found = measure(**vars(parser.parse_args()))
    print(f"{found.entries:,} entries; {found.forced:,} matches with force=True")
    print(f"of those, cutting a word:  {found.forced_cutting:7.2%}")
    print(f"real matches kept:         {found.kept:7.2%}")
    print(f"matches taken that cut:    {found.cutting:7.2%}")


if __name__ == "__main__":
    main()
