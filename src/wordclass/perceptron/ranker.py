"""The perceptron as a ranker of candidates, each of which is a bag of parts.

A weight belongs to a feature and a part, so a rare candidate shares what frequent ones have learnt:
``Case=Dat|Number=Plur`` is scored through ``Case=Dat`` too. The earlier candidate wins a tie.
"""

import cython
from cython.cimports.libc.limits import INT_MIN
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.memory import Buffer, prefetch
from cython.cimports.wordclass._native.perfect_hash import Slots, locate, values_at
from cython.cimports.wordclass.perceptron.ranker import (
    CHUNK,
    MOST_FEATURES,
    MOST_OWN_FEATURES,
    MOST_PARTS,
    OWN,
    QUEUE,
    Candidate,
    Decision,
    Rest,
)
from cython.cimports.wordclass.perceptron.weights import (
    DENSE,
    LISTED,
    PackedWeights,
    Store,
    Weight,
    add_feature,
    add_unchecked,
)

# With a score for every number that a weight can hold, a damaged one needs no test.
_SCORE_COUNT = cython.declare(cython.size_t, 0x10000)


class Ranker:
    """Scores with trained weights. It belongs to one thread at a time.

    The features' lists of weights have all lengths, so a loop over each would seldom be predicted.
    Instead, they are copied in pieces of a fixed size into one list, which has one loop.
    """

    def __init__(self, weights: PackedWeights, unit: float = 1.0) -> None:
        self._packed, self._memory, self._scratch, self.unit = weights, Buffer(), Buffer(), unit
        size: cython.size_t = 2 * _SCORE_COUNT + cython.sizeof(Weight) * CHUNK * (MOST_FEATURES + 1)
        self._scores = cython.cast(cython.p_short, self._memory.reserve(size))
        self._loose = cython.cast(cython.pointer[Weight], self._scores + _SCORE_COUNT)

    def choose(
        self, decision: cython.pointer[Decision], right: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """The best candidate's place. A learner also takes the ``right`` one's, or -1.

        The features are used up, so more may be added for another call. A learner keeps them.
        """
        slots: Slots = self._packed.store.slots
        count: cython.Py_ssize_t = decision.count
        size: cython.size_t = (count + 1) * (8 * MOST_OWN_FEATURES + (4 + 2) * MOST_PARTS)
        if size >= self._scratch.capacity:
            self._scratch.reserve(size)
        found = cython.cast(cython.pointer[cython.p_uint], self._scratch.data)
        sums: cython.p_int = cython.cast(cython.p_int, found + count * MOST_OWN_FEATURES)
        parts: cython.p_ushort = cython.cast(cython.p_ushort, sums + count * MOST_PARTS + 1)
        part_count: cython.Py_ssize_t = 0
        own = found
        candidate: cython.pointer[Candidate]
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(count):
            candidate = decision.candidates + i
            memcpy(parts + part_count, candidate.parts, 2 * MOST_PARTS)
            part_count += candidate.part_count
            for j in range(candidate.own_count):
                own[j] = locate(cython.address(slots), candidate.own[j])
                prefetch(own[j])
            own += candidate.own_count
        self._score_parts(decision, parts, part_count)
        scores: cython.p_short = self._scores
        total: cython.int = 0
        sums[0] = 0
        for i in range(part_count):
            total += scores[parts[i]]
            sums[i + 1] = total
        best: cython.Py_ssize_t = 0
        best_total: cython.int = INT_MIN // 2
        second_total: cython.int = best_total
        for i in range(count):
            candidate = decision.candidates + i
            total = candidate.score + sums[candidate.part_count] - sums[0]
            sums += candidate.part_count
            for j in range(candidate.own_count):
                # Such a feature has one weight, which is in its slot.
                slot: cython.p_uint = values_at(cython.address(slots), found[j], candidate.own[j])
                weight: cython.pointer[Weight] = cython.cast(cython.pointer[Weight], slot)
                total += weight.value * (weight.label == OWN)
            found += candidate.own_count
            candidate.score, candidate.own_count = total, 0
            second_total = max(second_total, min(total, best_total))
            best += (i - best) * (total > best_total)
            best_total = max(best_total, total)
        decision.lead, decision.key_count = best_total - second_total, 0
        return best

    def _score_parts(
        self, decision: cython.pointer[Decision], parts: cython.p_ushort, part_count: cython.size_t
    ) -> cython.void:
        """Sum the shared features' weights. Only the scores of ``parts`` mean anything."""
        store: Store = self._packed.store
        scores: cython.p_short = self._scores
        loose: cython.pointer[Weight] = self._loose
        found = cython.declare(cython.p_uint[MOST_FEATURES])  # type: ignore[type-arg]
        dense = cython.declare(cython.p_uint[MOST_FEATURES])  # type: ignore[type-arg]
        keys: cython.p_ulonglong = decision.keys
        count: cython.size_t = decision.key_count
        list_count: cython.size_t = 0
        dense_count: cython.size_t = 0
        values: cython.p_uint
        i: cython.size_t
        j: cython.size_t
        for i in range(count):
            found[i] = locate(cython.address(store.slots), keys[i])
            prefetch(found[i])
        for i in range(count):
            values = found[i] + 1
            is_hit: cython.size_t = values[-1] == cython.cast(cython.uint, keys[i])
            form: cython.uint = values[0] & 0xFFFF
            size: cython.size_t = 1 + (values[1] | values[2] != 0) + (values[2] != 0)
            memcpy(loose, values, 3 * cython.sizeof(Weight))
            loose += size & -(is_hit & (form < DENSE))
            found[list_count] = dense[dense_count] = values
            is_listed: cython.size_t = is_hit & (form == LISTED)
            prefetch(store.lists + (values[1] & -is_listed))
            list_count += is_listed
            dense_count += is_hit & (form == DENSE)

        if 8 * part_count < store.width:
            for j in range(part_count):
                total: cython.short = 0
                for i in range(dense_count):
                    row: cython.size_t = dense[i][1]
                    total += (
                        store.rows[row * store.width + parts[j]] if row < store.row_count else 0
                    )
                scores[parts[j]] = total
        else:
            memset(scores, 0, 2 * store.width)
            for i in range(dense_count):
                add_feature(cython.address(store), dense[i], scores)

        queue = cython.declare(Rest[QUEUE])
        last: cython.size_t = 0
        for i in range(list_count):
            first: cython.size_t = found[i][1]
            size = found[i][2]
            if cython.unlikely(first + size + CHUNK > store.list_length):
                add_feature(cython.address(store), found[i], scores)
                continue
            memcpy(
                loose, store.lists + first + size // CHUNK * CHUNK, CHUNK * cython.sizeof(Weight)
            )
            loose += size % CHUNK
            queue[last] = Rest(store.lists + first, size // CHUNK)
            last += size >= CHUNK
        i = 0
        while i != last:
            rest: Rest = queue[i % QUEUE]
            add_unchecked(rest.weights, CHUNK, scores)
            queue[last % QUEUE] = Rest(rest.weights + CHUNK, rest.chunks - 1)
            i, last = i + 1, last + (rest.chunks > 1)
        weights: cython.pointer[Weight] = self._loose
        for j in range(CHUNK):
            loose[j] = Weight(j, 0)
        while weights < loose:
            add_unchecked(weights, CHUNK, scores)
            weights += CHUNK
