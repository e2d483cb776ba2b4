"""A toy language with cases and agreement, for the tests of lemmas and features.

A word is its form, lemma, Universal tag, tag and features.
"""

import random
import tempfile
from functools import cache
from pathlib import Path

import wordclass

STEMS = [a + b + c for a in "bdkmpt" for b in "aeu" for c in ("l", "rn", "sk")]
UNSEEN_STEMS = ["zolv", "grib", "fjam", "wux"]
_ENDINGS = {
    ("Nom", "Sing"): "o",
    ("Nom", "Plur"): "oj",
    ("Acc", "Sing"): "on",
    ("Acc", "Plur"): "ojn",
}


def sentences(count, stems=STEMS, seed=0):
    """The article and the verb never change, so only agreement gives their features."""
    chance = random.Random(seed)

    def phrase(case, number):
        stem, feats = chance.choice(stems), f"Case={case}|Number={number}"
        noun = stem + _ENDINGS[case, number], stem + "o", "NOUN", "N", feats
        return [("la", "la", "DET", "D", feats), noun]

    def sentence():
        subject, other = chance.choices(["Sing", "Plur"], k=2)
        stem, (ending, tense) = (
            chance.choice(stems),
            chance.choice([("as", "Pres"), ("is", "Past")]),
        )
        verb = stem + ending, stem + "i", "VERB", "V", f"Number={subject}|Tense={tense}"
        first, *rest = *phrase("Nom", subject), verb, *phrase("Acc", other)
        return [("La", *first[1:]), *rest, (".", ".", "PUNCT", "P", "")]

    return [sentence() for _ in range(count)]


def column(sentences, place):
    return [word[place] for sentence in sentences for word in sentence]


def text_of(sentences):
    return " ".join(column(sentences, 0)).replace(" .", ".")


def write(path, sentences, blank=()):
    """As CoNLL-U, with ``_`` at the ``blank`` places of every word."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for sentence in sentences:
            for number, word in enumerate(sentence, 1):
                cells = ["_" if i in blank else cell or "_" for i, cell in enumerate(word)]
                print(number, *cells, *"____", sep="\t", file=file)
            print(file=file)
    return path


def trained(sentences, algorithm="perceptron", blank=(), **options):
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder, "corpus.conllu"), sentences, blank)
        return wordclass.train(path, algorithm, **options)


@cache
def tagger(algorithm="perceptron"):
    return trained(sentences(320), algorithm)


def analysed(tagger, sentences):
    """The lemmas and the features that it gives their words."""
    docs = list(tagger.tag_many([column([sentence], 0) for sentence in sentences]))
    return [each for doc in docs for each in doc.lemmas], [f for doc in docs for f in doc.feats]
