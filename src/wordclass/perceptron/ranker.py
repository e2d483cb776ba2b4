"""The perceptron as a ranker of candidates, each of which is a bag of parts.

A weight belongs to a feature and a part, so a rare candidate shares what frequent ones have learnt:
``Case=Dat|Number=Plur`` is scored through ``Case=Dat`` too. The earlier candidate wins a tie.
"""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass.perceptron.ranker import OWN, Candidate, Decision
from cython.cimports.wordclass.perceptron.weights import (
    PackedWeights,
    Store,
    add_feature,
    find_features,
)


class Ranker:
    """Scores with trained weights. It belongs to one thread at a time."""

    def __init__(self, weights: PackedWeights) -> None:
        self._packed, self._scores = weights, Buffer()
        self._scores.reserve(2 * weights.store.width)

    def choose(
        self, decision: cython.pointer[Decision], right: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """The best candidate's place. A learner also takes the ``right`` one's, or -1."""
        store: cython.pointer[Store] = cython.address(self._packed.store)
        scores: cython.p_short = cython.cast(cython.p_short, self._scores.data)
        found = cython.declare(cython.p_uint[256])  # type: ignore[type-arg, valid-type]
        memset(scores, 0, 2 * store.width)
        find_features(store, decision.keys, decision.key_count, found)
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(decision.key_count):
            add_feature(store, found[i], scores)
        best: cython.Py_ssize_t = 0
        best_total: cython.int = 0
        for i in range(decision.count):
            candidate: cython.pointer[Candidate] = decision.candidates + i
            total: cython.int = 0
            for j in range(candidate.part_count):
                total += scores[candidate.parts[j]]
            if candidate.own_count:
                scores[OWN] = 0
                find_features(store, candidate.own, candidate.own_count, found)
                for j in range(candidate.own_count):
                    add_feature(store, found[j], scores)
                total += scores[OWN]
            if i == 0 or total > best_total:
                best, best_total = i, total
        return best
