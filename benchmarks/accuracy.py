"""Scores the algorithms and the bundled models, and prints Markdown tables.

python -m benchmarks.accuracy DATA [--split dev] [--tables bundled variants]
"""

import argparse
import csv
import unicodedata
import warnings
import zlib
from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import wordclass
from benchmarks.cache import corpus_path
from benchmarks.report import table
from wordclass.engine.engine import Engine
from wordclass.modelfile import model_bytes
from wordclass.perceptron.learner import Weights
from wordclass.perceptron.model import Perceptron
from wordclass.perceptron.trainer import pack
from wordclass.readers.corpus import as_corpus
from wordclass.training.corpus_edits import select, with_words
from wordclass.training.corpus_text import text_paragraphs

HEADER = ["", "Measured"]
ALGORITHMS = {
    "perceptron": {"segmenter": "none"},
    "basic": {"segmenter": "none", "features": "basic"},
    "hmm": {"algorithm": "hmm"},
    "textbook-hmm": {"algorithm": "hmm", "order": 2, "smoothing": "add-one"},
    "unigram": {"algorithm": "unigram"},
}
TRAINED = [
    ("EWT UPOS", "en_ewt", "upos_accuracy"),
    ("EWT XPOS", "en_ewt", "tag_accuracy"),
    ("People's Daily", "zh_pd98", "tag_accuracy"),
    ("Vietnamese UPOS", "vi_vtb", "upos_accuracy"),
    ("Czech UPOS", "cs_cltt", "upos_accuracy"),
    ("Turkish UPOS", "tr_imst", "upos_accuracy"),
]
# A key that begins with "f1" is scored on raw text.
BUNDLED = [
    ("en", "EWT UPOS, pre-tokenized", "en_ewt", "upos_accuracy"),
    ("en", "EWT XPOS, pre-tokenized", "en_ewt", "tag_accuracy"),
    ("en", "EWT words F1", "en_ewt", "f1.words"),
    ("en", "EWT sentences F1", "en_ewt", "f1.sentences"),
    ("en", "EWT UPOS F1", "en_ewt", "f1.upos"),
    ("en", "GUM `dev` UPOS, pre-tokenized", "en_gum", "upos_accuracy"),
    ("en", "GUM `dev` words F1", "en_gum", "f1.words"),
    ("en", "GUM `dev` sentences F1", "en_gum", "f1.sentences"),
    ("en", "GUM `dev` UPOS F1", "en_gum", "f1.upos"),
    ("en", "Tweebank `dev` UPOS, pre-tokenized", "en_tweebank", "upos_accuracy"),
    ("zh", "People's Daily tags, pre-tokenized", "zh_pd98", "tag_accuracy"),
    ("zh", "People's Daily words F1", "zh_pd98", "f1.words"),
    ("zh", "People's Daily word + tag F1", "zh_pd98", "f1.tag"),
    ("zh", "GSDSimp UPOS, pre-tokenized", "zh_gsdsimp", "upos_accuracy"),
    ("zh-ud", "GSDSimp words F1", "zh_gsdsimp", "f1.words"),
    ("zh-ud", "GSDSimp UPOS F1", "zh_gsdsimp", "f1.upos"),
]
MORPHOLOGY = {"lemmas": "lemma_accuracy", "features": "feats_accuracy"}
# Each F1 from raw text, and its column in UDPipe's figures.
RAW = {
    "words": "words",
    "sentences": "sentences",
    "upos": "upos",
    "lemma": "lemmas",
    "feats": "feats",
}
UD25 = {
    "Coptic (Scriptorium)": "cop_scriptorium",
    "French (Sequoia)": "fr_sequoia",
    "Hungarian (Szeged)": "hu_szeged",
    "Korean (GSD)": "ko_gsd",
    "Maltese (MUDT)": "mt_mudt",
    "Tamil (TTB)": "ta_ttb",
    "Turkish (IMST)": "tr_imst",
    "Vietnamese (VTB)": "vi_vtb",
    "Wolof (WTB)": "wo_wtb",
}
WITH_LEMMAS = {title: treebank for title, treebank in UD25.items() if treebank != "mt_mudt"}
ONLY_DEV = {"en_gum", "en_tweebank"}
FOLDERS = {"en": "en_ewt", "zh": "zh_pd98", "zh-ud": "zh_gsdsimp"}
CASINGS = ["lower case", "capitals", "Title Case"]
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
        for name in (
            "read",
            "_trained",
            "_ud25",
            "_learnt",
            "_bundled",
            "_tuned",
            "corrected",
            "contradicted",
            "thai_sentence_ends",
        ):
            setattr(self, name, cache(getattr(self, name)))

    def read(self, folder, split=None):
        split = "dev" if folder in ONLY_DEV else split or self.split
        return as_corpus(corpus_path(self.data, folder, split))

    def trained(self, algorithm, folder, key):
        return _pick(self._trained(algorithm, folder), key)

    def ud25(self, treebank, key):
        return _pick(self._ud25(treebank, key.startswith("f1")), key)

    def thai_sentence_ends(self):
        """The recall and the precision of the ends inside the text, and the sentences' F1."""
        (paragraph,) = text_paragraphs(self.read("th_tud"), len(self.read("th_tud")))
        gold = {paragraph.ends[count - 1] for count in paragraph.sentence_ends[:-1]}
        found = {each.end for each in self._learnt("th_tud").tag(paragraph.text).sentences[:-1]}
        f1 = _score(self._learnt("th_tud"), self.read("th_tud"), "f1.sentences")
        return [*(100 * len(gold & found) / len(each) for each in (gold, found)), f1]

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

    def corrected(self, is_whole):
        """Correct the 20 least confident mistakes of `en` on GUM, and fine-tune on its own output.

        That is the whole file, or only the corrected sentences.
        """
        base, gum = wordclass.load("en"), self.read("en_gum")
        before = [token for doc in base.tag_many(gum.word_lists()) for token in doc]
        gold = [gum.tag_pairs[pair].xpos for pair in gum.tag_ids]
        wrong = [i for i, token in enumerate(before) if token.tag != gold[i]]
        mended = {i: gold[i] for i in sorted(wrong, key=lambda i: before[i].confidence)[:20]}
        sentences = [
            [(before[i].text, mended.get(i, before[i].tag)) for i in range(start, end)]
            for start, end in pairwise(gum.starts)
            if is_whole or mended.keys() & range(start, end)
        ]
        tuned = wordclass.train(sentences, base=base, segmenter="none")
        after = [token for doc in tuned.tag_many(gum.word_lists()) for token in doc]
        changed = [i for i in range(len(gold)) if after[i].tag != before[i].tag and i not in mended]
        doubtful = [sum(token.confidence < 0.6 for token in each) for each in (before, after)]
        return {
            "corrections that hold": sum(after[i].tag == tag for i, tag in mended.items()),
            "UPOS lost on EWT": self._lost_on_ewt(tuned),
            "other tags mended": sum(after[i].tag == gold[i] for i in changed),
            "other tags spoilt": sum(before[i].tag == gold[i] for i in changed),
            "% of the doubtful words still doubtful": 100 * doubtful[1] / doubtful[0],
        }

    def contradicted(self):
        """The most UPOS that `en` loses on EWT from a sentence that mistags a frequent word."""
        gum, losses = self.read("en_gum"), []
        counts = gum.word_counts()
        # The commonest words, and others down to where a correction starts to move the weights.
        ranked = sorted(counts, key=counts.get, reverse=True)
        for word in (ranked[rank] for rank in (0, 1, 3, 10, 30, 100, 300, 1000)):
            sentence = next(gum[i] for i in range(len(gum)) if word in gum.words_of(i))
            wrong = [(w, ("NN", "VB")[t.startswith("N")] if w == word else t) for w, t in sentence]
            losses.append(self._lost_on_ewt(wordclass.train([wrong], base="en", segmenter="none")))
        return max(losses)

    def _lost_on_ewt(self, tuned):
        key = "upos_accuracy"
        return self.bundled("en", "en_ewt", key) - _score(tuned, self.read("en_ewt"), key)

    def pruned(self, model, divisor, split=None):
        corpus = self.read(FOLDERS[model], split)
        return _score(
            wordclass.Tagger(Engine([_pruned(model, divisor)[0]])), corpus, "tag_accuracy"
        )

    def _trained(self, algorithm, folder):
        corpus = self.read(folder, "train")
        tagger = wordclass.train(corpus, morphology="none", **ALGORITHMS[algorithm])
        return wordclass.evaluate(tagger, self.read(folder)).to_dict()

    def _learnt(self, folder):
        return wordclass.train(self.read(folder, "train"))

    def _ud25(self, treebank, raw):
        folder = f"ud25/{treebank}"
        return wordclass.evaluate(self._learnt(folder), self.read(folder), raw=raw).to_dict()

    def _bundled(self, model, folder, raw, variant):
        corpus = self.read(folder)
        corpus = with_words(corpus, _change(variant)) if variant else corpus
        return wordclass.evaluate(wordclass.load(model), corpus, raw=raw).to_dict()

    def _tuned(self, tuning):
        model, folder, count, _ = TUNINGS[tuning]
        corpus = self.read(folder, "dev")
        them, rest = select(corpus, range(count)), select(corpus, range(count, len(corpus)))
        return wordclass.train(them, base=model, morphology="none"), {"them": them, "rest": rest}


def algorithms(scores, names):
    rows = [
        [title, *(f"{scores.trained(name, folder, key):.2f}" for name in names)]
        for title, folder, key in TRAINED
    ]
    return table(["Trained on the treebank alone", *names], rows)


def bundled(scores):
    for model, title, folder, key in BUNDLED:
        yield _row(f"`{model}`: {title}", scores.bundled(model, folder, key))


def lemmas(scores):
    rows = []
    for title, folder in [("`en` on EWT", "en_ewt"), ("`en` on GUM `dev`", "en_gum")]:
        lemma, feats = (scores.bundled("en", folder, key) for key in MORPHOLOGY.values())
        rows.append([title, f"{lemma:.2f}", "", f"{feats:.2f}", ""])
    for title, treebank in WITH_LEMMAS.items():
        lemma, feats = (scores.ud25(treebank, key) for key in MORPHOLOGY.values())
        peer = _udpipe(scores, treebank)
        rows.append(
            [title, f"{lemma:.2f}", peer["given_lemmas"], f"{feats:.2f}", peer["given_feats"]]
        )
    return table(["", "Lemmas", "UDPipe 1", "Features", "UDPipe 1"], rows)


def languages(scores):
    rows = []
    for title, treebank in UD25.items():
        peer = _udpipe(scores, treebank)
        keys = list(RAW)[: None if title in WITH_LEMMAS else 3]
        cells = [f"{scores.ud25(treebank, f'f1.{key}'):.2f} ({peer[RAW[key]]})" for key in keys]
        rows.append([title, *cells, *[""] * (len(RAW) - len(keys))])
    thai = "Thai sentence ends: recall {:.1f}, precision {:.1f}, F1 {:.1f}\n".format(
        *scores.thai_sentence_ends()
    )
    return table(["", "Words", "Sentences", "UPOS", "Lemmas", "Features"], rows) + "\n" + thai


def _udpipe(scores, treebank):
    """The figures that it publishes, which are for the test splits."""
    with (scores.data / "ud25/udpipe1.tsv").open(encoding="utf-8") as file:
        published = {row["treebank"]: row for row in csv.DictReader(file, delimiter="\t")}
    return published[treebank] if scores.split == "test" else defaultdict(str)


def calibration(scores):
    error = scores.bundled("en", "en_ewt", "calibration.error")
    found = scores.bundled("en", "en_ewt", "calibration.errors_in_least_confident_tenth")
    yield _row("`en`: expected calibration error on EWT, in points", error)
    yield _row("`en`: % of the errors that are in the least confident tenth", found)


def variants(scores):
    for model, title, key, changes in [
        ("en", "EWT UPOS", "upos_accuracy", CASINGS),
        ("zh", "words F1", "f1.words", SPELLINGS),
        ("zh", "word + tag F1", "f1.tag", SPELLINGS),
    ]:
        for variant in changes:
            yield _row(f"`{model}`: {title} lost in {variant}", scores.lost(model, key, variant))


def fine_tuning(scores):
    gained = scores.gained
    yield _row("`en` and 100 GUM sentences: UPOS gained on them", gained("GUM", "them"))
    yield _row("The same: UPOS lost on EWT", -gained("GUM", "en_ewt"))
    yield _row("`en` and 300 tweets: UPOS gained on the rest", gained("tweets", "rest"))
    for is_whole, given in [(True, "in the whole of GUM `dev`"), (False, "in their sentences")]:
        for title, figure in scores.corrected(is_whole).items():
            yield _row(f"`en` and 20 corrections {given}: {title}", figure)
    yield _row("`en` and one contrary sentence: most UPOS lost on EWT", scores.contradicted())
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
    return model.replaced(tagger=pruned), most


def _row(title, value):
    return [title, f"{value:.2f}"]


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
    add, tables = parser.add_argument, ["algorithms", "lemmas", "languages", *TABLES]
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
        elif name == "lemmas":
            print(lemmas(scores), flush=True)
        elif name == "languages":
            print(languages(scores), flush=True)
        else:
            print(table(HEADER, TABLES[name](scores)), flush=True)


if __name__ == "__main__":
    main()
