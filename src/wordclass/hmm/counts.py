"""Counting a corpus: which word had which label, and which label followed which."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordclass.errors import DataError
from wordclass.hmm.transitions import ABSENT
from wordclass.interfaces import Examples
from wordclass.lexicon import build_lexicon, word_keys

Integers = NDArray[np.int64]

_UNLABELLED = -1


class Sightings(NamedTuple):
    """Each pair of a word and a label that occurred, with its count."""

    words: Integers
    labels: Integers
    counts: Integers

    def lexicon_arrays(self, examples: Examples) -> dict[str, Any]:
        keys = np.asarray(word_keys(examples.vocabulary))
        return build_lexicon(keys[self.words], self.labels, self.counts)

    def label_totals(self, label_count: int) -> NDArray[np.uint32]:
        return np.bincount(self.labels, self.counts, label_count).astype(np.uint32)


def settle_labels(examples: Examples) -> Integers:
    """Each token's label, or a negative number if nothing is known of it.

    A token with one of its two columns missing gets the label that agrees with the other and is
    commonest for its word, or failing that, commonest in the corpus.
    """
    label_count = len(examples.labels)
    labels = examples.gold.astype(np.int64)
    unsettled = np.flatnonzero(labels >= label_count)
    if len(unsettled):
        cases, case_of = np.unique(
            examples.words[unsettled].astype(np.int64) << 16 | labels[unsettled] - label_count,
            return_inverse=True,
        )
        labels[unsettled] = _UNLABELLED
        choices = _choose(cases.tolist(), count_sightings(examples, labels), examples)
        labels[unsettled] = np.array(choices)[case_of]
    if not (labels >= 0).any():
        raise DataError("there is no tagged word to learn from")
    return labels


def _choose(cases: list[int], sure: Sightings, examples: Examples) -> list[int]:
    totals = sure.label_totals(len(examples.labels)).tolist()
    seen = dict(zip((sure.words << 16 | sure.labels).tolist(), sure.counts.tolist(), strict=True))

    def choose(word: int, allowed: Any) -> int:
        if len(allowed) in (0, len(totals)):
            return _UNLABELLED
        return int(max(allowed, key=lambda label: (seen.get(word << 16 | label, 0), totals[label])))

    return [choose(case >> 16, examples.partial[case & 0xFFFF]) for case in cases]


def count_sightings(examples: Examples, labels: Integers) -> Sightings:
    pairs = examples.words.astype(np.int64) << 16 | labels
    pairs, counts = np.unique(pairs, return_counts=True)
    labelled = pairs >= 0
    return Sightings(pairs[labelled] >> 16, pairs[labelled] & 0xFFFF, counts[labelled])


def count_ngrams(examples: Examples, labels: Integers, with_end: bool) -> tuple[Integers, Integers]:
    """Each label's trigram as three 16-bit fields, and the counts of the distinct ones.

    Fields from an unlabelled token back are ``ABSENT``, which leaves a bigram or a unigram.
    """
    boundary = len(examples.labels)
    ends = np.unique(examples.starts)
    padded = np.insert((labels & ABSENT).astype(np.uint16), ends, boundary)
    label, newer = padded[1:], padded[:-1]
    older = np.where((newer == boundary) | (newer == ABSENT), newer, np.roll(newer, 1))
    trigrams = (older.astype(np.uint32) << 16 | newer).astype(np.int64) << 16 | label
    trigrams, counts = np.unique(trigrams, return_counts=True)
    last = trigrams & 0xFFFF
    kept = (last != ABSENT) & ((last != boundary) | with_end)
    return trigrams[kept], counts[kept]
