"""Scores the algorithms and the bundled models, and prints Markdown tables.

python -m benchmarks.accuracy DATA [--split dev] [--tables bundled variants]
"""

import argparse
import copy
import unicodedata
import warnings
import zlib
from functools import cache, partial
from pathlib import Path

import wordclass
from benchmarks.cache import corpus_path
from benchmarks.report import table, verdict
from wordclass.corpus_edits import select, with_words
from wordclass.formats.modelfile import model_bytes
from wordclass.perceptron.learner import Weights
from wordclass.perceptron.method import Perceptron
from wordclass.perceptron.packing import pack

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


def algorithms(read, names):
    @cache
    def report(name, folder):
        tagger = wordclass.train(read(folder, "train"), **ALGORITHMS[name])
        return wordclass.evaluate(tagger, read(folder)).to_dict()

    def cell(name, folder, key, targets):
        value, target = 100 * report(name, folder)[key], targets.get(name)
        return f"{value:.2f}" + (f" (≥ {target}: {verdict(value, target)})" if target else "")

    rows = [[title, *(cell(name, *rest) for name in names)] for title, *rest in TRAINED]
    return table(["Trained on the treebank alone", *names], rows)


def bundled(read):
    for model, title, folder, key, target in BUNDLED:
        yield _row(f"`{model}`: {title}", _score(wordclass.load(model), read(folder), key), target)


def calibration(read):
    en, ewt = wordclass.load("en"), read("en_ewt")
    error = _score(en, ewt, "calibration.error")
    found = _score(en, ewt, "calibration.errors_in_least_confident_tenth")
    yield _row("`en`: expected calibration error on EWT, in points", error, 1, at_least=False)
    yield _row("`en`: % of the errors that are in the least confident tenth", found, 70)


def variants(read):
    from opencc import OpenCC

    english = [
        ("lower case", str.lower, 1.5),
        ("capitals", str.upper, 2),
        ("Title Case", _title, 2),
    ]
    chinese = [
        ("Traditional characters", OpenCC("s2t").convert, 0.2),
        ("Taiwan's Traditional characters", OpenCC("s2tw").convert, 0.2),
        ("half-width digits and letters", _half_width, 0.2),
    ]
    for model, title, folder, key, changes in [
        ("en", "EWT UPOS", "en_ewt", "upos_accuracy", english),
        ("zh", "words F1", "zh_pd98", "f1.words", chinese),
        ("zh", "word + tag F1", "zh_pd98", "f1.tag", chinese),
    ]:
        score = partial(_score, wordclass.load(model), key=key)
        plain = score(read(folder))
        for name, change, most in changes:
            loss = plain - score(with_words(read(folder), change))
            yield _row(f"`{model}`: {title} lost in {name}", loss, most, at_least=False)


def fine_tuning(read):
    def gain(model, tuned, corpus, key="upos_accuracy"):
        return _score(tuned, corpus, key) - _score(wordclass.load(model), corpus, key)

    sentences, _ = _parted(read("en_gum"), 100)
    tuned = wordclass.train(sentences, base="en")
    yield _row("`en` and 100 GUM sentences: UPOS gained on them", gain("en", tuned, sentences))
    yield _row("The same: UPOS lost on EWT", -gain("en", tuned, read("en_ewt")), 0.5, False)
    tweets, rest = _parted(read("en_tweebank"), 300)
    tuned = wordclass.train(tweets, base="en")
    yield _row("`en` and 300 tweets: UPOS gained on the rest", gain("en", tuned, rest), 3)
    lines, rest = _parted(read("zh_pd98", "dev"), 100)
    tuned = wordclass.train(lines, base="zh")
    on_them, on_rest = (gain("zh", tuned, corpus, "f1.words") for corpus in (lines, rest))
    yield _row("`zh` and 100 lines of People's Daily `dev`: words F1 gained on them", on_them)
    yield _row("The same: words F1 gained on the rest", on_rest)


def sizes(read):
    """The bundled models with only their largest weights, and the size of each file zipped."""
    for name, folder in [("en", "en_ewt"), ("zh", "zh_pd98"), ("zh-ud", "zh_gsdsimp")]:
        (model,) = wordclass.load(name).models
        method = model.method
        keys, labels, values = method.weights.unpack()
        weights = Weights(keys, labels, values / method.scale)
        for most in (len(keys), len(keys) // 2, len(keys) // 8):
            section = pack(
                weights, method.section.arrays, method.features, len(method.labels), most
            )
            pruned = copy.copy(model)
            pruned.method, pruned.idle_decoders = Perceptron(section, method.labels), []
            size = len(zlib.compress(model_bytes(*pruned.contents()))) / 1e6
            accuracy = _score(wordclass.Tagger(pruned), read(folder), "tag_accuracy")
            yield _row(f"`{name}`: {most / 1e6:.2f}M weights, {size:.1f} MB", accuracy)


TABLES = {
    "bundled": bundled,
    "calibration": calibration,
    "variants": variants,
    "fine-tuning": fine_tuning,
    "sizes": sizes,
}


def _score(tagger, corpus, key):
    value = wordclass.evaluate(tagger, corpus, raw=key.startswith("f1")).to_dict()
    for part in key.split("."):
        value = value[part]
    return 100 * value


def _row(title, value, target=None, at_least=True):
    goal = "" if target is None else f"{'≥' if at_least else '≤'} {target}"
    return [title, f"{value:.2f}", goal, verdict(value, target, at_least)]


def _parted(corpus, first):
    return select(corpus, range(first)), select(corpus, range(first, len(corpus)))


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

    @cache
    def read(folder, split=arguments.split):
        split = "dev" if folder in ONLY_DEV else split
        return wordclass.read_corpus(corpus_path(arguments.data, folder, split))

    for name in arguments.tables:
        print(f"### {name.capitalize()} ({arguments.split})\n")
        if name == "algorithms":
            print(algorithms(read, arguments.algorithms), flush=True)
        else:
            print(table(HEADER, TABLES[name](read)), flush=True)


if __name__ == "__main__":
    main()
