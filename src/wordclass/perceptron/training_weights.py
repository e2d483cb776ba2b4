"""The weights of a perceptron in training, and their update rule (Collins 2002).

Nothing here knows of sequences or templates: a feature is a key, and a label is a number. To
correct a decision, ``update`` the right label with +1 and the wrong one with -1.

A feature owns a run of cells: pairs of label and weight while it has few weights, then one cell
for every label. Averaging is lazy. A change at decision t also adds t times itself to the cell's
*delay*, so that the mean of a weight is ``weight - delay / decisions``.
"""

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.hash_table import find_slot
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass.perceptron.training_weights import (
    ActiveFeatures,
    Candidates,
    Feature,
)

from wordclass._native.memory import zeroed
from wordclass.errors import DataError
from wordclass.section import Array


class TrainingWeights:
    decisions: cython.double
    _features: cython.pointer[Feature]
    _cells: cython.p_float
    _delays: cython.p_double
    _mask: cython.size_t
    _feature_count: cython.size_t
    _cell_count: cython.size_t

    def __init__(self, label_count: int) -> None:
        self._label_count = label_count
        self._grow_features(1 << 12)
        self._grow_cells(1 << 14)

    def score(
        self,
        keys: cython.p_ulonglong,
        count: cython.Py_ssize_t,
        candidates: Candidates,
        scores: cython.p_float,
    ) -> cython.void:
        """Add the weights of ``keys`` to the scores; only the candidates' come out right."""
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        # Each pass starts the memory reads that the next one needs.
        for i in range(count):
            prefetch(self._features + ((keys[i] >> 3) & self._mask))
        for i in range(count):
            prefetch(self._cells + self._slot(keys[i]).first)
        for i in range(count):
            feature: cython.pointer[Feature] = self._slot(keys[i])
            cells: cython.p_float = self._cells + feature.first
            if feature.room:
                for j in range(feature.size):
                    scores[cython.cast(cython.int, cells[2 * j])] += cells[2 * j + 1]
            elif feature.size > 4 * candidates.size:
                for j in range(candidates.size):
                    scores[candidates.labels[j]] += cells[candidates.labels[j]]
            else:
                for j in range(feature.size):
                    scores[j] += cells[j]

    def update(
        self, features: cython.pointer[ActiveFeatures], label: cython.int, sign: cython.float
    ) -> cython.int:
        """Move each feature's weight for ``label`` one step up or down."""
        i: cython.Py_ssize_t
        for i in range(features.count):
            self.add(features.keys[i], label, sign * features.step_sizes[i])
        return 0

    def add(self, key: cython.ulonglong, label: cython.int, change: cython.float) -> cython.int:
        feature: cython.pointer[Feature] = self._slot(key)
        if feature.key == 0:
            if 2 * self._feature_count > self._mask:
                with cython.gil:
                    self._grow_features(2 * (self._mask + 1))
                feature = self._slot(key)
            feature.key = key
            self._feature_count += 1
            self._widen(feature)
        place: cython.size_t = label
        if feature.room:
            place = 0
            while place < feature.size and self._cells[feature.first + 2 * place] != label:
                place += 1
            if place == feature.room:
                self._widen(feature)
                return self.add(key, label, change)
            if place == feature.size:
                self._cells[feature.first + 2 * place] = label
                feature.size += 1
            place = 2 * place + 1
        self._cells[feature.first + place] += change
        self._delays[feature.first + place] += change * self.decisions
        return 0

    def averaged(self) -> tuple[Array, Array, Array]:
        """The key, label and mean of every weight whose mean is not 0, a key's side by side."""
        key_array = np.empty(self._cell_count, np.uint64)
        label_array = np.empty(self._cell_count, np.uint16)
        mean_array = np.empty(self._cell_count, np.float32)
        keys: cython.p_ulonglong = cython.cast(cython.p_ulonglong, address_of(key_array))
        labels: cython.p_ushort = cython.cast(cython.p_ushort, address_of(label_array))
        means: cython.p_float = cython.cast(cython.p_float, address_of(mean_array))
        steps: cython.double = max(self.decisions, 1.0)
        count: cython.size_t = 0
        i: cython.size_t
        j: cython.size_t
        for i in range(self._mask + 1):
            feature: Feature = self._features[i]
            for j in range(feature.size):
                cell: cython.size_t = feature.first + (2 * j + 1 if feature.room else j)
                mean: cython.double = self._cells[cell] - self._delays[cell] / steps
                if mean != 0:
                    keys[count], means[count] = feature.key, mean
                    labels[count] = (
                        cython.cast(cython.size_t, self._cells[cell - 1]) if feature.room else j
                    )
                    count += 1
        return key_array[:count], label_array[:count], mean_array[:count]

    def _slot(self, key: cython.ulonglong) -> cython.pointer[Feature]:
        slot: cython.p_void = find_slot(
            self._features, cython.sizeof(Feature), self._mask, key >> 3, key, 0
        )
        return cython.cast(cython.pointer[Feature], slot)

    def _widen(self, feature: cython.pointer[Feature]) -> cython.int:
        """Move a feature's weights to a run of cells with more room."""
        room: cython.Py_ssize_t = max(2, 2 * feature.room)
        dense: cython.bint = 4 * room > self._label_count
        first: cython.size_t = self._cell_count
        end: cython.size_t = first + (self._label_count if dense else 2 * room)
        if end > self._cell_room:
            with cython.gil:
                self._grow_cells(end + end // 2)
        self._cell_count = end
        i: cython.size_t
        for i in range(feature.size):
            old: cython.size_t = feature.first + 2 * i + 1
            new: cython.size_t = first + 2 * i + 1
            if dense:
                new = first + cython.cast(cython.size_t, self._cells[old - 1])
            else:
                self._cells[new - 1] = self._cells[old - 1]
            self._cells[new], self._delays[new] = self._cells[old], self._delays[old]
        feature.first = first
        feature.room = 0 if dense else room
        if dense:
            feature.size = self._label_count
        return 0

    def _grow_features(self, slot_count: cython.size_t) -> cython.int:
        old: cython.pointer[Feature] = self._features
        old_count: cython.size_t = 0 if old == cython.NULL else self._mask + 1
        memory = zeroed(slot_count * cython.sizeof(Feature))
        self._features = cython.cast(cython.pointer[Feature], address_of(memory))
        self._mask = slot_count - 1
        i: cython.size_t
        for i in range(old_count):
            if old[i].key:
                self._slot(old[i].key)[0] = old[i]
        self._feature_memory = memory
        return 0

    def _grow_cells(self, room: cython.size_t) -> cython.int:
        if room >> 32:
            raise DataError("the corpus needs over four billion weights; train on part of it")
        cells, delays = zeroed(4 * room), zeroed(8 * room)
        if self._cell_count:
            memcpy(address_of(cells), self._cells, 4 * self._cell_count)
            memcpy(address_of(delays), self._delays, 8 * self._cell_count)
        self._cells = cython.cast(cython.p_float, address_of(cells))
        self._delays = cython.cast(cython.p_double, address_of(delays))
        self._cell_memory, self._delay_memory, self._cell_room = cells, delays, room
        return 0
