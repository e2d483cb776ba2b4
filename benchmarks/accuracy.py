"""Scores the algorithms and the bundled models, and prints Markdown tables.

python -m benchmarks.accuracy DATA [--split dev] [--tables bundled variants]
"""

import argparse
import unicodedata
import warnings
import zlib
from functools import cache, lru_cache
from pathlib import Path

import wordclass
from benchmarks.cache import corpus_path
from benchmarks.report import table
from wordclass.engine.engine import Engine
from wordclass.model import Model
from wordclass.modelfile import model_bytes
from wordclass.perceptron.learner import Weights
from wordclass.perceptron.model import Perceptron
from wordclass.perceptron.trainer import pack
from wordclass.readers.corpus import as_corpus
from wordclass.training.corpus_edits import select, with_words

HEADER = ["", "Measured", "Target", ""]
ALGORITHMS = {
    "perceptron": {"segmenter": "none"},
    "basic": {"segmenter": "none", "features": "basic"},
    "hmm": {"algorithm": "hmm"},
    "textbook-hmm": {"algorithm": "hmm", "order": 2, "smoothing": "add-one"},
    "unigram": {"algorithm": "unigram"},
}
# For Vietnamese, Czech and Turkish the target is python-crfsuite's accuracy.
TRAINED = [
    ("EWT UPOS", "en_ewt", "upos_accuracy", {"perceptron": 95.4, "basic": 93.4, "hmm": 92.5}),
    ("EWT XPOS", "en_ewt", "tag_accuracy", {"perceptron": 94.9, "basic": 92.8, "hmm": 92.0}),
    ("People's Daily", "zh_pd98", "tag_accuracy", {"perceptron": 96.1, "basic": 94.5, "hmm": 94.5}),
    ("Vietnamese UPOS", "vi_vtb", "upos_accuracy", {"perceptron": 87.71}),
    ("Czech UPOS", "cs_cltt", "upos_accuracy", {"perceptron": 95.86}),
    ("Turkish UPOS", "tr_imst", "upos_accuracy", {"perceptron": 90.45}),
]
# A key that begins with "f1" is scored on raw text.
BUNDLED = [
    ("en", "EWT UPOS, given words", "en_ewt", "upos_accuracy", 97.1),
    ("en", "EWT XPOS, given words", "en_ewt", "tag_accuracy", 96.6),
    ("en", "EWT words F1", "en_ewt", "f1.words", 99.0),
    ("en", "EWT sentences F1", "en_ewt", "f1.sentences", 85),
    ("en", "EWT UPOS F1", "en_ewt", "f1.upos", 96.0),
    ("en", "GUM `dev` UPOS, given words", "en_gum", "upos_accuracy", 97.0),
    ("en", "GUM `dev` words F1", "en_gum", "f1.words", 99.2),
    ("en", "GUM `dev` sentences F1", "en_gum", "f1.sentences", 90),
    ("en", "GUM `dev` UPOS F1", "en_gum", "f1.upos", 94.4),
    ("en", "Tweebank `dev` UPOS, given words", "en_tweebank", "upos_accuracy", 82.5),
    ("zh", "People's Daily tags, given words", "zh_pd98", "tag_accuracy", None),
    ("zh", "People's Daily words F1", "zh_pd98", "f1.words", 97.3),
    ("zh", "People's Daily word + tag F1", "zh_pd98", "f1.tag", 94.7),
    ("zh-ud", "GSDSimp words F1", "zh_gsdsimp", "f1.words", 97.1),
    ("zh-ud", "GSDSimp UPOS F1", "zh_gsdsimp", "f1.upos", 92.8),
]
ONLY_DEV = {"en_gum", "en_tweebank"}
FOLDERS = {"en": "en_ewt", "zh": "zh_pd98", "zh-ud": "zh_gsdsimp"}
CASINGS = {"lower case": 1.5, "capitals": 2, "Title Case": 2}
SPELLINGS = [
    "Traditional characters",
    "Taiwan's Traditional characters",
    "half-width digits and letters",
]
# The corpus that each fine-tuning starts from, how many of its sentences, and what is scored.
TUNINGS = {
    "GUM": ("en", "en_gum", 100, "upos_accuracy"),
    "tweets": ("en", "en_tweebank", 300, "upos_accuracy"),
    "People's Daily": ("zh", "zh_pd98", 100, "f1.words"),
}


class Scores:
    """Figures in percent. Each corpus is read, and each model trained and run, only once."""

    def __init__(self, data, split):
        self.data, self.split = data, split
        for name in ("read", "_trained", "_bundled", "_tuned"):
            setattr(self, name, cache(getattr(self, name)))

    def read(self, folder, split=None):
        split = "dev" if folder in ONLY_DEV else split or self.split
        return as_corpus(corpus_path(self.data, folder, split))

    def trained(self, algorithm, folder, key):
        return _pick(self._trained(algorithm, folder), key)

    def bundled(self, model, folder, key, variant=None):
        return _pick(self._bundled(model, folder, key.startswith("f1"), variant), key)

    def lost(self, model, key, variant):
        folder = FOLDERS[model]
        return self.bundled(model, folder, key) - self.bundled(model, folder, key, variant)

    def gained(self, tuning, on):
        """What fine-tuning gains on "them", on the "rest" of their corpus, or on a named corpus."""
        model, _, _, key = TUNINGS[tuning]
        tuned, parts = self._tuned(tuning)
        corpus = parts[on] if on in parts else self.read(on)
        return _score(tuned, corpus, key) - _score(wordclass.load(model), corpus, key)

    def pruned(self, model, divisor, split=None):
        corpus = self.read(FOLDERS[model], split)
        return _score(
            wordclass.Tagger(Engine([_pruned(model, divisor)[0]])), corpus, "tag_accuracy"
        )

    def _trained(self, algorithm, folder):
        tagger = wordclass.train(self.read(folder, "train"), **ALGORITHMS[algorithm])
        return wordclass.evaluate(tagger, self.read(folder)).to_dict()

    def _bundled(self, model, folder, raw, variant):
        corpus = self.read(folder)
        corpus = with_words(corpus, _change(variant)) if variant else corpus
        return wordclass.evaluate(wordclass.load(model), corpus, raw=raw).to_dict()

    def _tuned(self, tuning):
        model, folder, count, _ = TUNINGS[tuning]
        corpus = self.read(folder, "dev")
        them, rest = select(corpus, range(count)), select(corpus, range(count, len(corpus)))
        return wordclass.train(them, base=model), {"them": them, "rest": rest}


def algorithms(scores, names):
    def cell(name, folder, key, targets):
        value, target = scores.trained(name, folder, key), targets.get(name)
        return f"{value:.2f}" + (f" (≥ {target}: {verdict(value, target)})" if target else "")

    rows = [[title, *(cell(name, *rest) for name in names)] for title, *rest in TRAINED]
    return table(["Trained on the treebank alone", *names], rows)


def bundled(scores):
    for model, title, folder, key, target in BUNDLED:
        yield _row(f"`{model}`: {title}", scores.bundled(model, folder, key), target)


def calibration(scores):
    error = scores.bundled("en", "en_ewt", "calibration.error")
    found = scores.bundled("en", "en_ewt", "calibration.errors_in_least_confident_tenth")
    yield _row("`en`: expected calibration error on EWT, in points", error, 1, at_least=False)
    yield _row("`en`: % of the errors that are in the least confident tenth", found, 70)


def variants(scores):
    for model, title, key, limits in [
        ("en", "EWT UPOS", "upos_accuracy", CASINGS),
        ("zh", "words F1", "f1.words", dict.fromkeys(SPELLINGS, 0.2)),
        ("zh", "word + tag F1", "f1.tag", dict.fromkeys(SPELLINGS, 0.2)),
    ]:
        for variant, most in limits.items():
            loss = scores.lost(model, key, variant)
            yield _row(f"`{model}`: {title} lost in {variant}", loss, most, at_least=False)


def fine_tuning(scores):
    gained = scores.gained
    yield _row("`en` and 100 GUM sentences: UPOS gained on them", gained("GUM", "them"))
    yield _row("The same: UPOS lost on EWT", -gained("GUM", "en_ewt"), 0.5, False)
    yield _row("`en` and 300 tweets: UPOS gained on the rest", gained("tweets", "rest"), 3)
    on_them, on_rest = (gained("People's Daily", part) for part in ("them", "rest"))
    yield _row("`zh` and 100 lines of People's Daily `dev`: words F1 gained on them", on_them)
    yield _row("The same: words F1 gained on the rest", on_rest)


def sizes(scores):
    """The bundled models with only their largest weights, and the size of each file zipped."""
    for name in FOLDERS:
        for divisor in (1, 2, 8):
            model, count = _pruned(name, divisor)
            size = len(zlib.compress(model_bytes(*model.contents()))) / 1e6
            title = f"`{name}`: {count / 1e6:.2f}M weights, {size:.1f} MB"
            yield _row(title, scores.pruned(name, divisor))


TABLES = {
    "bundled": bundled,
    "calibration": calibration,
    "variants": variants,
    "fine-tuning": fine_tuning,
    "sizes": sizes,
}


def _score(tagger, corpus, key):
    return _pick(wordclass.evaluate(tagger, corpus, raw=key.startswith("f1")).to_dict(), key)


def _pick(report, key):
    for part in key.split("."):
        report = report[part]
    return 100 * report


@lru_cache(maxsize=1)
def _pruned(name, divisor):
    """A bundled model with its largest weights, and how many those are."""
    (model,) = wordclass.load(name)._engine.models
    method = model.tagger
    keys, labels, values = method.weights.unpack()
    weights, most = Weights(keys, labels, values / method.scale), len(keys) // divisor
    section = pack(weights, method.section.arrays, method.features, len(method.labels), most)
    # Copying a bundled model gives the very same object, which everything else goes on using.
    pruned = Perceptron(section, method.labels)
    return Model(model.card, pruned, model.tokenizer, model.folding, model.scripts, name), most


def verdict(value, target, at_least=True):
    if target is None:
        return ""
    return "met" if (value >= target if at_least else value <= target) else "**missed**"


def _row(title, value, target=None, at_least=True):
    goal = "" if target is None else f"{'≥' if at_least else '≤'} {target}"
    return [title, f"{value:.2f}", goal, verdict(value, target, at_least)]


def _change(variant):
    if "Traditional" in variant:
        from opencc import OpenCC

        return OpenCC("s2tw" if "Taiwan" in variant else "s2t").convert
    return {
        "lower case": str.lower,
        "capitals": str.upper,
        "Title Case": _title,
        "half-width digits and letters": _half_width,
    }[variant]


def _title(word):
    # A contraction is a word in the corpus, but not where it is written: Don't, not DoN't.
    return word if word.lower() in ("n't", "n’t") else word[:1].upper() + word[1:]


def _half_width(word):
    if not any(char.isalnum() for char in word):
        return word
    return "".join(unicodedata.normalize("NFKC", c) if "！" <= c <= "～" else c for c in word)


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks.accuracy", description=__doc__.splitlines()[0]
    )
    add, tables = parser.add_argument, ["algorithms", *TABLES]
    add("data", type=Path, help="the folder of corpora")
    add("--split", choices=["test", "dev"], default="test", help="choose on dev; report test")
    add("--tables", nargs="+", choices=tables, default=tables)
    add("--algorithms", nargs="+", choices=ALGORITHMS, default=list(ALGORITHMS))
    arguments = parser.parse_args()
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder")
    # The Vietnamese treebank really has tags that differ only in case.
    warnings.simplefilter("ignore", wordclass.DataWarning)

    scores = Scores(arguments.data, arguments.split)
    for name in arguments.tables:
        print(f"### {name.capitalize()} ({arguments.split})\n")
        if name == "algorithms":
            print(algorithms(scores, arguments.algorithms), flush=True)
        else:
            print(table(HEADER, TABLES[name](scores)), flush=True)


if __name__ == "__main__":
    main()
