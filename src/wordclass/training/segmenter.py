"""Trains the segmenter: the tagger's learner, with one yes-or-no decision at each open gap."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordclass._native.perfect_hash import Table, build_table
from wordclass.corpus import CorpusData
from wordclass.interfaces import OnProgress
from wordclass.language.folding import Folding
from wordclass.perceptron.gaps import merge_lanes, pack_lanes, split_lanes, unpack_lanes
from wordclass.perceptron.learner import Learner
from wordclass.perceptron.templates import Templates
from wordclass.section import Section
from wordclass.segmenter.features import ATTRIBUTES, EARLY, LATE
from wordclass.segmenter.model import SegmenterModel
from wordclass.segmenter.word_flags import flag_runs, word_flags
from wordclass.training.segmenter_examples import SegmenterCorpus

__all__ = ["train_segmenter"]

MARGIN = 25
DROPOUT = 0.05
SAVED_MARGIN = 250  # with the segmenter's WEIGHT_UNIT, a saved model scores 1000 at the margin
# The segmenter sums the six early families in 16 bits. Real weights stay far below this.
LARGEST_WEIGHT = 5000
# The late templates almost never overturn an early score that is further than this from 0.
CLEAR_LEAD = 600
# Were every training word known, the model would never learn to find a new one.
KNOWN_FROM = 3
# The corpus is repeated until it is this large a share of the labelled text, within limits.
CORPUS_SHARE, MOST_REPEATS = 0.7, 10
# Fine-tuning moves the weights of runs of characters, and hardly those that all text relies on.
_OWN_STEP, _SHARED_STEP = 2.0, 0.03


class _Slots(NamedTuple):
    keys: NDArray[np.uint64]
    lanes: NDArray[np.int16]  # six for each key: its flags, then five weights


def train_segmenter(
    corpus: CorpusData,
    folding: Folding,
    *,
    labelled: Sequence[CorpusData] = (),
    word_lists: Iterable[Iterable[str]] = (),
    base: SegmenterModel | None = None,
    epochs: int | None = None,
    seed: int = 0,
    most_slots: int = 1_000_000,
    known_from: int = KNOWN_FROM,
    margin: int = MARGIN,
    on_progress: OnProgress | None = None,
) -> SegmenterModel:
    """Learn word boundaries from ``corpus`` and from model-``labelled`` text, which counts less.

    ``word_lists`` serve as features, so they may follow another standard. A ``base`` is where
    learning starts. Of the learnt slots, the ``most_slots`` that matter most are kept.
    """
    sentences = SegmenterCorpus([corpus, *labelled], folding)
    learner = Learner(
        Templates(EARLY + LATE, ATTRIBUTES),
        2,
        margin=margin,
        dropout=DROPOUT,
        step_size=1 if base is None else [_step(template) for template in EARLY + LATE],
        seed=seed,
        tiebreakers=len(LATE),
        clear_lead=margin,
    )
    listed = [folding.fold(word) for word in chain.from_iterable(word_lists)]
    known = sentences.frequent_words(known_from)
    flags = _flag_slots(np.array(word_flags(known, listed), np.uint64).reshape(-1, 2))
    if base is not None:
        keys, lanes = unpack_lanes(Table(base.section, "gaps"))
        learner.start_from(split_lanes(keys, lanes, SAVED_MARGIN / margin))
        flags = _merged(flags, _flag_slots(np.stack([keys, lanes[:, 0].astype(np.uint64)], axis=1)))
    words = Table(Section({}, pack_lanes("gaps", *flags)), "gaps")

    # A correction needs many passes to outweigh what a base is sure of.
    epochs = epochs or (3 if labelled else 30 if base is not None else 10)
    order = _order(corpus, labelled, epochs, seed)
    done = 0
    for size, chunk in sentences.chunks(order, words):
        learner.learn(chunk, [0])
        done += size
        if on_progress is not None:
            on_progress("Learning word boundaries", done, len(order))

    keys, lanes = merge_lanes(learner.averaged(), SAVED_MARGIN / margin)
    kept = np.argsort(-np.abs(lanes).sum(axis=1), kind="stable")[:most_slots]
    keys, lanes = keys[kept], lanes[kept].clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
    slots = _merged(_Slots(keys, lanes), flags, _flags_for_runs(keys, sentences, words))
    return SegmenterModel(
        Section(
            {"kind": "unspaced", "doubt": CLEAR_LEAD, "emoticons": True}, pack_lanes("gaps", *slots)
        )
    )


def _step(template: str) -> float:
    return _OWN_STEP if template.count("char") > 1 else _SHARED_STEP


def _order(
    corpus: CorpusData, labelled: Sequence[CorpusData], epochs: int, seed: int
) -> NDArray[np.int64]:
    """The sentences of all the epochs."""
    share = CORPUS_SHARE * sum(len(each.word_ids) for each in labelled) / len(corpus.word_ids)
    repeats = min(max(int(share), 1), MOST_REPEATS)
    numbers = np.arange(len(corpus) + sum(map(len, labelled)))
    epoch = np.repeat(numbers, np.where(numbers < len(corpus), repeats, 1))
    generator = np.random.default_rng(seed % 2**64)
    return np.concatenate([generator.permutation(epoch) for _ in range(epochs)])


def _flag_slots(pairs: NDArray[np.uint64]) -> _Slots:
    """Slots without weights, from rows of a key and a flag."""
    pairs = pairs[pairs[:, 1] != 0]
    lanes = np.zeros((len(pairs), 6), np.int16)
    lanes[:, 0] = pairs[:, 1].astype(np.int16)
    return _merged(_Slots(pairs[:, 0], lanes))


def _merged(*parts: _Slots) -> _Slots:
    """Slots with the same key become one. Their flags may overlap, but not their weights."""
    keys, lanes = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    order = np.argsort(keys, kind="stable")
    distinct, firsts = np.unique(keys[order], return_index=True)
    return _Slots(distinct, np.bitwise_or.reduceat(lanes[order], firsts))


def _flags_for_runs(keys: NDArray[np.uint64], sentences: SegmenterCorpus, words: Table) -> _Slots:
    """Flags that lead to the longer runs with weights. Only the text can tell their first pairs."""
    numbers = np.zeros((len(keys), 3), np.uint32)
    numbers[:, 0] = np.arange(len(keys)) + 1
    table = Table(Section({}, build_table("numbers", keys, numbers)), "numbers")
    pairs = np.zeros((len(keys) + 1, 2), np.uint64)
    for _, chunk in sentences.chunks(np.arange(len(sentences)), words):
        flag_runs(table, chunk.rows, pairs)
    return _flag_slots(pairs[1:])
