"""What teaches ``zh`` its Universal tags: text that is labelled in both standards."""

import copy
from array import array

import numpy as np
import segmenters

from wordclass.corpus import TagPair
from wordclass.perceptron.refiner import CLASSES
from wordclass.readers.corpus import as_corpus
from wordclass.training.corpus_edits import concatenate, select
from wordclass.training.refiner import labels_of, with_refiner

WORDS = 3_000_000  # of the model-labelled text, in each standard
TREEBANK_REPEATS = 5
EPOCHS, MAX_WEIGHTS = 3, 25_000
# These tags say more than the treebank does, which has no interjections.
SURE_TAGS = ("nr", "ns", "nt", "nz", "e", "o")


def classes_of(corpus):
    return np.array([CLASSES.index(pair.tag) for pair in corpus.tag_pairs])[corpus.tag_ids]


def has_tag(corpus, *tags):
    return np.array([pair.tag in tags for pair in corpus.tag_pairs])[corpus.tag_ids]


def ends_of(corpus):
    return np.cumsum(np.array([len(word) for word in corpus.vocabulary])[corpus.word_ids])


def aligned_classes(pku, ud):
    """The class of each PKU word that is also a word in ``ud``, or starts with a determiner."""
    ends, ud_ends = ends_of(pku), ends_of(ud)
    if (ends[np.asarray(pku.starts)[1:] - 1] != ud_ends[np.asarray(ud.starts)[1:] - 1]).any():
        raise ValueError(f"{pku.name} and {ud.name} must label the same text")
    starts, ud_starts = np.append(0, ends[:-1]), np.append(0, ud_ends[:-1])
    first = np.searchsorted(ud_ends, starts, "right")
    classes = classes_of(ud)[first]
    is_pronoun = has_tag(pku, "r")
    ends_alike = (ud_ends[first] == ends) | (is_pronoun & (classes == CLASSES.index("DET")))
    # The treebank takes the 新 of 新功能 for an affix, but PKU's standard would have joined one.
    is_affix = has_tag(pku, "n", "a") & (classes == CLASSES.index("PART"))
    return np.where((ud_starts[first] == starts) & ends_alike & ~is_affix, classes, -1)


def lesson(model, corpus, classes):
    """The corpus with these classes, where -1 stands for the usual one of the word's tag."""
    labels, found = model.tagger.labels, labels_of(model, corpus)
    usual = np.array([CLASSES.index(label.upos) for label in labels])[found]
    tags = np.array([label.tag for label in labels])[found]
    classes = np.where(np.isin(tags, SURE_TAGS) | (classes == CLASSES.index("X")), -1, classes)
    classes = np.where(classes < 0, usual, classes)
    # The treebank has X for most words in Latin letters, which are names or terms.
    is_small = np.array([word == word.lower() for word in corpus.vocabulary])[corpus.word_ids]
    latin = np.where(is_small, CLASSES.index("NOUN"), CLASSES.index("PROPN"))
    taught = copy.copy(corpus)
    taught.tag_pairs = [TagPair(upos, None) for upos in CLASSES]
    taught.tag_ids = array("H", np.where(tags == "nx", latin, classes).astype(np.uint16).tobytes())
    return taught


def with_universal_tags(model, data, symbols):
    """It learns from words of both standards, since pre-tokenized input may follow either."""
    treebank_path, ud_path, _ = segmenters.CORPORA["zh-ud"]
    treebank, ud = as_corpus(data / treebank_path), as_corpus(data / ud_path, limit=WORDS)
    pku = select(as_corpus(data / segmenters.CORPORA["zh"][1], limit=WORDS), range(len(ud)))
    upos = np.array([CLASSES.index(pair.upos) for pair in treebank.tag_pairs])[treebank.tag_ids]
    lessons = [
        *[lesson(model, treebank, upos)] * TREEBANK_REPEATS,
        lesson(model, ud, classes_of(ud)),
        lesson(model, pku, aligned_classes(pku, ud)),
        symbols,
    ]
    return with_refiner(model, concatenate(lessons), EPOCHS, MAX_WEIGHTS)
