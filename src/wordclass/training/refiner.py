"""Teaches a model's refiner the Universal tags of a corpus, from nothing or on top of its own."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from itertools import islice

import numpy as np

from wordclass._native.perfect_hash import build_table
from wordclass.corpus import CorpusData
from wordclass.model import Model
from wordclass.perceptron.learner import Learner, Sequences, Weights
from wordclass.perceptron.refiner import ATTRIBUTES, CLASSES, TEMPLATES, Refiner, describe
from wordclass.perceptron.templates import Templates
from wordclass.perceptron.weights import pack_weights
from wordclass.section import Array, Section
from wordclass.training.corpus_edits import with_words

__all__ = ["labels_of", "with_refiner"]

MARGIN, DROPOUT = 12, 0.1
SCALE = 8  # points of a saved weight for each update
LARGEST_WEIGHT = 0x7FFF // len(TEMPLATES)
# A word with a tag may take a Universal tag that it had this often, and in this share of its uses.
LEAST_COUNT, LEAST_SHARE = 5, 0.15
MOST_CLASSES = 4  # a byte each in the table
# A correction moves the weights that read its word, and hardly those that other words share.
_OWN_STEP, _SHARED_STEP = 2.0, 0.1
_SENTENCES_A_CALL = 10_000


def with_refiner(
    model: Model, corpus: CorpusData, epochs: int = 20, max_weights: int = 1_000_000
) -> Model:
    """The model with a new or fine-tuned refiner. Words without a UPOS are only context."""
    base, corpus = model.refiner, with_words(corpus, model.fold)
    # An item is a word with the label that the tagger gives it.
    found = np.asarray(corpus.word_ids, np.int64) << 16 | labels_of(model, corpus)
    distinct, items = np.unique(found, return_inverse=True)
    labels = distinct & 0xFFFF
    words = [corpus.vocabulary[word] for word in (distinct >> 16).tolist()]
    rows, item_keys = describe(words, labels.tolist())
    keys, firsts, entries = np.unique(item_keys, return_index=True, return_inverse=True)
    labels = labels[firsts]
    usual = _classes(label.upos for label in model.tagger.labels)[labels]
    gold = _classes(pair.upos for pair in corpus.tag_pairs)[np.asarray(corpus.tag_ids)]

    counts = np.zeros((len(keys), len(CLASSES) + 1), np.int64)
    np.add.at(counts, (entries[items], gold), 1)
    counts, is_usual = counts[:, :-1], np.arange(len(CLASSES)) == usual[:, None]
    if base is None:
        counts *= counts >= LEAST_SHARE * counts.sum(axis=1, keepdims=True)
        counts *= is_usual | (counts >= LEAST_COUNT)
    old_keys, old_values = base.table.items() if base else (keys[:0], np.zeros((0, 3), np.uint32))
    # A word that is only context keeps its entry, whose order settles ties.
    is_old, is_met = np.isin(keys, old_keys), np.isin(old_keys, keys[counts.any(axis=1)])
    counts[~is_old & ~(counts * ~is_usual).any(axis=1)] = 0
    # What the corpus has comes before what only the base had.
    counts *= 2
    old_classes = old_values[is_met, :1].copy().view(np.uint8) % len(CLASSES)
    counts[np.searchsorted(keys, old_keys[is_met])[:, None], old_classes] |= 1
    sizes = np.minimum((counts > 0).sum(axis=1), MOST_CLASSES)
    ranked = np.argsort(-counts, axis=1, kind="stable")[:, :MOST_CLASSES]
    ranked = np.where(np.arange(MOST_CLASSES) < sizes[:, None], ranked, ranked[:, :1])
    packed = ranked.astype(np.uint8, order="C").view(np.uint32)[:, 0]
    values = np.column_stack([packed, sizes, 0 * sizes])[sizes > 0]
    table = build_table(
        "classes",
        np.append(keys[sizes > 0], old_keys[~is_met]),
        np.vstack([values, old_values[~is_met]]),
    )
    pairs = (labels[:, None] * len(CLASSES) + ranked)[
        (sizes[:, None] > 0) & (ranked != usual[:, None])
    ]
    pairs = np.union1d(pairs, base.section.array("pairs", "I") if base else []).astype(np.uint32)

    is_fixed = (gold == len(CLASSES)) | (sizes[entries[items]] < 2)
    candidates = np.column_stack([sizes, ranked])[entries]
    lines = np.reshape(rows, (-1, len(ATTRIBUTES)))
    sequences = Sequences(lines, items, gold, corpus.starts, is_fixed, candidates)
    weights = _learn(sequences, base, epochs, max_weights)
    return model.replaced(upos=Section({}, {**table, **weights, "pairs": pairs}))


def labels_of(model: Model, corpus: CorpusData) -> Array:
    """The tagger's label for each word."""
    decoder, sentences = model.tagger.new_decoder(), with_words(corpus, model.fold).word_lists()
    labels = array("H")
    while some := list(islice(sentences, _SENTENCES_A_CALL)):
        forced = model.remembered.decode_words(some)[0] if model.remembered else ()
        labels.extend(decoder.decode_words(some, forced)[0])
    return np.asarray(labels)


def _classes(names: Iterable[str | None]) -> Array:
    """Each one's place among the classes, or the place after them."""
    return np.array([CLASSES.index(name) if name in CLASSES else len(CLASSES) for name in names])


def _learn(
    sequences: Sequences, base: Refiner | None, epochs: int, max_weights: int
) -> dict[str, Array]:
    steps = [_OWN_STEP if "word+0" in template else _SHARED_STEP for template in TEMPLATES]
    learner = Learner(
        Templates(TEMPLATES, ATTRIBUTES),
        len(CLASSES),
        margin=MARGIN,
        dropout=DROPOUT,
        step_size=1 if base is None else steps,
    )
    if base is not None:
        keys, labels, values = base.weights.unpack()
        learner.start_from(Weights(keys, labels, values / SCALE))
    generator = np.random.default_rng(0)
    for _ in range(epochs):
        learner.learn(sequences, generator.permutation(len(sequences.starts) - 1))
    keys, labels, values = learner.averaged()
    values = np.rint(values * SCALE).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT).astype(np.int16)
    kept = np.sort(np.argsort(-np.abs(values), kind="stable")[:max_weights])
    kept = kept[values[kept] != 0]
    return pack_weights(keys[kept], labels[kept], values[kept], len(CLASSES))
