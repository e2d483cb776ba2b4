"""The perceptron as a ranker of candidates, each of which is a bag of parts.

A weight belongs to a feature and a part, so a rare candidate shares what frequent ones have learnt:
``Case=Dat|Number=Plur`` is scored through ``Case=Dat`` too. The earlier candidate wins a tie.
"""

import cython
from cython.cimports.libc.limits import INT_MIN
from cython.cimports.libc.string import memset
from cython.cimports.wordclass._native.memory import Buffer, prefetch
from cython.cimports.wordclass._native.perfect_hash import locate, values_at
from cython.cimports.wordclass.perceptron.ranker import MOST_OWN_FEATURES, OWN, Candidate, Decision
from cython.cimports.wordclass.perceptron.weights import (
    PackedWeights,
    Store,
    Weight,
    add_feature,
    find_features,
)


class Ranker:
    """Scores with trained weights. It belongs to one thread at a time."""

    def __init__(self, weights: PackedWeights, unit: float = 1.0) -> None:
        self._packed, self._scores, self._found, self.unit = weights, Buffer(), Buffer(), unit
        self._scores.reserve(2 * weights.store.width)

    def choose(
        self, decision: cython.pointer[Decision], right: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """The best candidate's place. A learner also takes the ``right`` one's, or -1."""
        store: cython.pointer[Store] = cython.address(self._packed.store)
        scores: cython.p_short = cython.cast(cython.p_short, self._scores.data)
        size: cython.size_t = decision.key_count + decision.count * MOST_OWN_FEATURES
        if 8 * size >= self._found.capacity:
            self._found.reserve(8 * size)
        found = cython.cast(cython.pointer[cython.p_uint], self._found.data)
        # All the memory reads are started before any is waited for.
        own = found + decision.key_count
        candidate: cython.pointer[Candidate]
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(decision.count):
            candidate = decision.candidates + i
            for j in range(candidate.own_count):
                own[j] = locate(cython.address(store.slots), candidate.own[j])
                prefetch(own[j])
            own += candidate.own_count
        find_features(store, decision.keys, decision.key_count, found)
        memset(scores, 0, 2 * store.width)
        count: cython.Py_ssize_t = 0
        for i in range(decision.key_count):
            found[count] = found[i]
            count += found[i] != store.slots.zeros
        for i in range(count):
            add_feature(store, found[i], scores)
        best: cython.Py_ssize_t = 0
        best_total: cython.int = INT_MIN // 2
        second_total: cython.int = best_total
        own = found + decision.key_count
        for i in range(decision.count):
            candidate = decision.candidates + i
            total: cython.int = 0
            for j in range(candidate.part_count):
                total += scores[candidate.parts[j]]
            for j in range(candidate.own_count):
                # Such a feature has one weight, which is in its slot.
                slot: cython.p_uint = values_at(
                    cython.address(store.slots), own[j], candidate.own[j]
                )
                weight: cython.pointer[Weight] = cython.cast(cython.pointer[Weight], slot)
                total += weight.value if weight.label == OWN else 0
            own += candidate.own_count
            second_total = max(second_total, min(total, best_total))
            if total > best_total:
                best, best_total = i, total
        decision.lead = best_total - second_total
        return best
