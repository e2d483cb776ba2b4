"""Counting how often each word of a corpus has each label."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordclass.errors import DataError
from wordclass.interfaces import Examples
from wordclass.lexicon import build_lexicon, word_keys
from wordclass.section import Array, Arrays

__all__ = ["PairCounts", "count_pairs", "resolve_labels"]

_UNLABELLED = -1


class PairCounts(NamedTuple):
    """Each pair of a word and a label that occurred, with its count."""

    words: Array
    labels: Array
    counts: Array

    def keys(self) -> Array:
        """Each pair as one number. They are in rising order."""
        return np.asarray(self.words << 16 | self.labels)

    def frequencies(self) -> Array:
        """For each pair, its word's count with any label."""
        return np.bincount(self.words, self.counts)[self.words]

    def lexicon_arrays(self, examples: Examples) -> Arrays:
        keys = np.asarray(word_keys(examples.vocabulary))
        return build_lexicon(keys[self.words], self.labels, self.counts)

    def label_totals(self, label_count: int) -> Array:
        return np.bincount(self.labels, self.counts, label_count).astype(np.uint32)


def count_pairs(words: Array, labels: Array) -> PairCounts:
    """A token with a negative label is left out."""
    pairs, counts = np.unique(words.astype(np.int64) << 16 | labels, return_counts=True)
    labelled = pairs >= 0
    return PairCounts(pairs[labelled] >> 16, pairs[labelled] & 0xFFFF, counts[labelled])


def resolve_labels(examples: Examples) -> Array:
    """Each token's label, or a negative number if nothing is known of it.

    A token with one of its two columns missing gets the label that agrees with the other and is
    commonest for its word, or failing that, commonest in the corpus.
    """
    label_count = len(examples.labels)
    labels = examples.gold.astype(np.int64)
    partial = np.flatnonzero(labels >= label_count)
    if len(partial):
        cases, case_of = np.unique(
            examples.words[partial].astype(np.int64) << 16 | labels[partial] - label_count,
            return_inverse=True,
        )
        labels[partial] = _UNLABELLED
        choices = _choose(cases.tolist(), count_pairs(examples.words, labels), examples)
        labels[partial] = np.array(choices)[case_of]
    if not (labels >= 0).any():
        raise DataError("there is no tagged word to learn from")
    return labels


def _choose(cases: list[int], complete: PairCounts, examples: Examples) -> list[int]:
    totals = complete.label_totals(len(examples.labels)).tolist()
    seen = dict(zip(complete.keys().tolist(), complete.counts.tolist(), strict=True))

    def choose(word: int, allowed: Sequence[int]) -> int:
        if len(allowed) in (0, len(totals)):
            return _UNLABELLED
        return int(max(allowed, key=lambda label: (seen.get(word << 16 | label, 0), totals[label])))

    return [choose(case >> 16, examples.partial[case & 0xFFFF]) for case in cases]
