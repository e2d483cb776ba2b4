"""Sums of features' weights, worked out many at a time.

A look-up mostly waits for memory. So ``ask`` only starts its reads, and ``add_up`` finishes all
that are waiting. A branch on the form of each feature's weights would often be mispredicted, so it
sorts them by form, and each form has a loop of its own.
"""

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.perfect_hash import Slots, bucket_of, locate
from cython.cimports.wordclass._native.vectors import add_eight
from cython.cimports.wordclass.perceptron import sums
from cython.cimports.wordclass.perceptron.sums import BLOCK, MOST_WAITING, ROOM, Lookup, Target
from cython.cimports.wordclass.perceptron.templates import Template, feature_key
from cython.cimports.wordclass.perceptron.weights import (
    DENSE,
    PackedWeights,
    Store,
    Weight,
    add_unchecked,
)

# Look-ups take their second step in runs of about this many, while others take their first.
_RUN = cython.declare(cython.size_t, 24)
_PER_FORM = cython.declare(cython.ulonglong, 0x0003_0002_0001_0000)


class Sums:
    _count: cython.size_t
    _located: cython.size_t
    _target_count: cython.size_t
    _lookups: cython.pointer[Lookup]
    _targets: cython.pointer[Target]
    _by_form: cython.pointer[cython.pointer[Lookup]]
    _rows: cython.pointer[cython.p_short]

    def __init__(self, weights: PackedWeights) -> None:
        self._weights, self._zero_array = weights, bytes(2 * weights.store.width)
        self._zeros = cython.cast(cython.p_short, address_of(self._zero_array))

    def ask(
        self,
        first: cython.pointer[Template],
        count: cython.Py_ssize_t,
        row: cython.p_uint,
        scores: cython.p_short,
        labels: cython.size_t,
    ) -> cython.void:
        """After ``add_up``, the first ``labels`` scores are the templates' sums at ``row``.

        The ``OVERRUN`` bytes from ``scores`` on must hold nothing but scores.
        """
        if self._count > MOST_WAITING or self._target_count == ROOM:
            self.add_up()
        pilots: cython.p_ushort = self._weights.store.slots.pilots
        bucket_count: cython.ulonglong = self._weights.store.slots.bucket_count
        target: cython.pointer[Target] = self._targets + self._target_count
        target[0] = Target(scores, labels)
        before: cython.size_t = self._count
        lookup: cython.pointer[Lookup] = self._lookups + before
        self._count += count
        self._target_count += 1
        i: cython.Py_ssize_t
        for i in range(count):
            key: cython.ulonglong = feature_key(first + i, row)
            lookup[i].key, lookup[i].target = key, target
            prefetch(pilots + bucket_of(key, bucket_count))
        if before - self._located >= _RUN:
            self._locate(before)

    def add_up(self) -> cython.void:
        self._locate(self._count)
        store: Store = self._weights.store
        by_form: cython.pointer[cython.pointer[Lookup]] = self._by_form
        # Where the look-ups of each form end so far, 16 bits for each.
        ends: cython.ulonglong = _PER_FORM * ROOM
        lookup: cython.pointer[Lookup]
        i: cython.size_t
        for i in range(self._count):
            lookup = self._lookups + i
            label: cython.uint = _weights_in(lookup).label
            form: cython.uint = max(label, cython.cast(cython.uint, DENSE - 1)) - (DENSE - 1)
            # Arithmetic on the difference, which the compiler cannot turn into a branch.
            difference: cython.ulonglong = lookup.slot[0] ^ cython.cast(cython.uint, lookup.key)
            form |= -difference >> 62
            by_form[cython.cast(cython.ushort, ends >> 16 * form)] = lookup
            ends += cython.cast(cython.ulonglong, 1) << 16 * form
        end: cython.size_t = cython.cast(cython.ushort, ends >> 16 * sums.IN_LIST)
        for i in range(sums.IN_LIST * ROOM, end):
            slot: cython.p_uint = by_form[i].slot
            prefetch(store.lists + slot[2])
            prefetch(store.lists + slot[2] + slot[3])
        rows_end: cython.size_t = cython.cast(cython.ushort, ends >> 16 * sums.IN_ROW)
        self._sum_rows(by_form + sums.IN_ROW * ROOM, rows_end - sums.IN_ROW * ROOM)
        for i in range(cython.cast(cython.ushort, ends)):
            add_unchecked(_weights_in(by_form[i]), 3, by_form[i].target.scores)
        for i in range(sums.IN_LIST * ROOM, end):
            slot = by_form[i].slot
            if cython.cast(cython.size_t, slot[2]) + slot[3] <= store.list_length:
                add_unchecked(store.lists + slot[2], slot[3], by_form[i].target.scores)
        self._count = self._located = self._target_count = 0

    def _locate(self, end: cython.size_t) -> cython.void:
        table: Slots = self._weights.store.slots
        lookups: cython.pointer[Lookup] = self._lookups
        i: cython.size_t
        for i in range(self._located, end):
            lookups[i].slot = locate(cython.address(table), lookups[i].key)
            prefetch(lookups[i].slot)
        self._located = end

    def _sum_rows(
        self, lookups: cython.pointer[cython.pointer[Lookup]], count: cython.size_t
    ) -> cython.void:
        """Start every target's scores with the sum of its rows, if it has any."""
        store: Store = self._weights.store
        rows: cython.pointer[cython.p_short] = self._rows
        sizes = cython.declare(cython.uchar[ROOM])  # type: ignore[misc]
        memset(sizes, 0, self._target_count)
        i: cython.size_t
        for i in range(count):
            number: cython.size_t = lookups[i].slot[2]
            rows[i] = store.rows + number * store.width if number < store.row_count else self._zeros
            prefetch(rows[i])
            prefetch(rows[i] + BLOCK - 1)
            sizes[lookups[i].target - self._targets] += 1
        for i in range(self._target_count):
            target: Target = self._targets[i]
            first: cython.size_t = 0
            if store.width < BLOCK:
                for first in range(0, store.width, 8):
                    _sum_block(rows, sizes[i], first, 8, target.scores)
            else:
                while first < target.labels:
                    _sum_block(
                        rows, sizes[i], min(first, store.width - BLOCK), BLOCK, target.scores
                    )
                    first += BLOCK
            rows += sizes[i]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _weights_in(lookup: cython.pointer[Lookup]) -> cython.pointer[Weight]:
    return cython.cast(cython.pointer[Weight], lookup.slot + 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sum_block(
    rows: cython.pointer[cython.p_short],
    count: cython.size_t,
    first: cython.size_t,
    size: cython.size_t,
    scores: cython.p_short,
) -> cython.void:
    """With a constant ``size``, the sums stay in vector registers."""
    totals = cython.declare(cython.short[BLOCK])  # type: ignore[misc]
    memset(totals, 0, 2 * size)
    j: cython.size_t
    end: cython.pointer[cython.p_short] = rows + count
    while rows != end:
        for j in range(0, size, 8):
            add_eight(totals + j, totals + j, rows[0] + first + j)
        rows += 1
    memcpy(scores + first, totals, 2 * size)
