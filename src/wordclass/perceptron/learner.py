"""The averaged perceptron's learning rule (Collins 2002), for any table of templates.

It labels a sequence greedily from left to right, with its own guesses as the history. Whenever
the right label does not win by the margin, each feature's weight goes up for that label and down
for the best wrong one. A tie goes to the label with the lower number.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cython
import numpy as np
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.hashing import absorb, scramble
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass.perceptron.templates import (
    AFTER_END,
    BEFORE_START,
    REACH,
    Templates,
    feature_key,
    label_value,
)
from cython.cimports.wordclass.perceptron.training_weights import Choice, TrainingWeights


class Sequences(NamedTuple):
    """What to learn from, end to end."""

    rows: Any  # one row of attribute values for each distinct item
    items: Any  # each position's row
    gold: Any  # each position's label; from the number of labels on, a place in `partial`
    starts: Any  # each sequence's first position, then the number of positions
    fixed: Any = None  # true where the gold label is only history, and is not learnt
    choices: Any = None  # for each row: how many labels it may take (0 for all), then those


class Weights(NamedTuple):
    """Parallel arrays, with a key's weights side by side."""

    keys: Any
    labels: Any
    values: Any


@cython.final
@cython.cclass
class Learner:
    _templates: Templates
    _tally: TrainingWeights
    _label_count: cython.Py_ssize_t
    _margin: cython.float
    _first_tiebreaker: cython.Py_ssize_t
    _clear_lead: cython.float
    _dropout: cython.ulonglong
    _draws: cython.ulonglong
    _steps: cython.double
    _window: Buffer
    _arrays: object
    _keys: cython.p_ulonglong
    _template_steps: cython.p_float
    _key_steps: cython.p_float
    _scores: cython.p_float
    _allowed: cython.p_uchar
    _kinds: cython.p_ushort
    _kind_margin: cython.float
    _any_label: Choice
    _choices: cython.p_ushort
    _choice_width: cython.Py_ssize_t

    def __init__(
        self,
        templates: Templates,
        label_count: int,
        *,
        margin: float = 0.0,
        kinds: Sequence[int] | int = 0,
        kind_margin: float = 0.0,
        dropout: float = 0.0,
        tiebreakers: int = 0,
        clear_lead: float = 0.0,
        step_size: float | Sequence[float] = 1.0,
        seed: int = 0,
        partial: Sequence[Sequence[int]] = (),
    ) -> None:
        """``dropout`` is the share of features left out of each decision at random.

        A label must beat those of other ``kinds`` by a further ``kind_margin``.

        ``step_size`` is how far an update moves a weight, for all templates or for each.

        The last templates, ``tiebreakers`` in number, are left out where the others put one label
        ``clear_lead`` ahead. ``partial`` lists sets of labels, for positions where
        any label of a set is right.
        """
        self._templates, self._tally, self._window = (
            templates,
            TrainingWeights(label_count),
            Buffer(),
        )
        self._label_count, self._margin = label_count, margin
        self._dropout, self._draws = int(dropout * 2**32), scramble(seed % 2**64)
        self._first_tiebreaker, self._clear_lead = templates.count - tiebreakers, clear_lead
        allowed = np.zeros((len(partial), label_count), np.uint8)
        for row, labels in zip(allowed, partial, strict=True):
            row[list(labels)] = True
        keys, scores = np.zeros(templates.count, np.uint64), np.zeros(label_count, np.float32)
        every_label = np.arange(label_count, dtype=np.uint16)
        steps = np.full((2, templates.count), step_size, np.float32)
        kind_array = np.full(label_count, kinds, np.uint16)
        self._arrays = keys, scores, allowed, every_label, steps, kind_array
        self._kinds, self._kind_margin = (
            cython.cast(cython.p_ushort, address_of(kind_array)),
            kind_margin,
        )
        self._template_steps = cython.cast(cython.p_float, address_of(steps))
        self._key_steps = self._template_steps + templates.count
        self._any_label = Choice(cython.cast(cython.p_ushort, address_of(every_label)), label_count)
        self._keys = cython.cast(cython.p_ulonglong, address_of(keys))
        self._scores = cython.cast(cython.p_float, address_of(scores))
        self._allowed = cython.cast(cython.p_uchar, address_of(allowed))

    def start_from(self, weights: Weights) -> None:
        """Add saved weights, before any learning."""
        arrays = _contiguous(weights, [np.uint64, np.uint16, np.float32])
        if len(arrays[1]) and arrays[1].max() >= self._label_count:
            raise ValueError("a weight's label is out of range")
        keys: cython.p_ulonglong = cython.cast(cython.p_ulonglong, address_of(arrays[0]))
        labels: cython.p_ushort = cython.cast(cython.p_ushort, address_of(arrays[1]))
        values: cython.p_float = cython.cast(cython.p_float, address_of(arrays[2]))
        i: cython.Py_ssize_t
        for i in range(len(arrays[0])):
            self._tally.add(keys[i], labels[i], values[i], 0)

    def learn(self, sequences: Sequences, order: Any) -> int:
        """Learn from the sequences numbered in ``order``; return how many guesses were wrong.

        Arrays are not copied if they are uint32, uint32, uint16, int64, bool and uint16.
        """
        if sequences.fixed is None:
            sequences = sequences._replace(fixed=np.zeros(len(sequences.gold), bool))
        if sequences.choices is None:
            sequences = sequences._replace(choices=np.zeros((len(sequences.rows), 1), np.uint16))
        kinds = [np.uint32, np.uint32, np.uint16, np.int64, bool, np.uint16, np.int64]
        arrays = _contiguous([*sequences, order], kinds)
        if arrays[0].shape[1] != self._templates.stride:
            raise ValueError("the rows do not have the templates' attributes")
        rows: cython.p_uint = cython.cast(cython.p_uint, address_of(arrays[0]))
        items: cython.p_uint = cython.cast(cython.p_uint, address_of(arrays[1]))
        gold: cython.p_ushort = cython.cast(cython.p_ushort, address_of(arrays[2]))
        starts: cython.p_longlong = cython.cast(cython.p_longlong, address_of(arrays[3]))
        fixed: cython.p_uchar = cython.cast(cython.p_uchar, address_of(arrays[4]))
        self._choices = cython.cast(cython.p_ushort, address_of(arrays[5]))
        self._choice_width = arrays[5].shape[1]
        numbers: cython.p_longlong = cython.cast(cython.p_longlong, address_of(arrays[6]))
        count: cython.Py_ssize_t = len(order)
        mistakes: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(count):
                first: cython.longlong = starts[numbers[i]]
                length: cython.Py_ssize_t = starts[numbers[i] + 1] - first
                self._window.reserve(4 * self._templates.stride * (length + 2 * REACH))
                row: cython.p_uint = self._lay_out(rows, items + first, length)
                mistakes += self._learn_sequence(
                    row, items + first, gold + first, fixed + first, length
                )
        return mistakes

    def averaged(self) -> Weights:
        """Each weight's mean over the decisions so far. Learning can go on afterwards."""
        return Weights(*self._tally.averaged(self._steps))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lay_out(
        self, rows: cython.p_uint, items: cython.p_uint, length: cython.Py_ssize_t
    ) -> cython.p_uint:
        stride: cython.Py_ssize_t = self._templates.stride
        edge: cython.Py_ssize_t = REACH * stride
        first: cython.p_uint = cython.cast(cython.p_uint, self._window.data) + edge
        i: cython.Py_ssize_t
        for i in range(edge):
            first[-1 - i] = BEFORE_START
            first[length * stride + i] = AFTER_END
        for i in range(length):
            memcpy(first + i * stride, rows + items[i] * stride, 4 * stride)
        return first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _learn_sequence(
        self,
        row: cython.p_uint,
        items: cython.p_uint,
        gold: cython.p_ushort,
        fixed: cython.p_uchar,
        length: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        mistakes: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(length):
            listed: cython.p_ushort = self._choices + items[i] * self._choice_width
            if fixed[i] or listed[0] == 1:
                row[0] = label_value(gold[i] if fixed[i] else listed[1])
            else:
                choice: Choice = Choice(listed + 1, listed[0]) if listed[0] else self._any_label
                mistakes += self._decide(row, choice, gold[i])
            row += self._templates.stride
        return mistakes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _decide(self, row: cython.p_uint, choice: Choice, gold: cython.int) -> cython.int:
        """Write the guess into the row and update the weights; 1 if the guess was wrong."""
        scores: cython.p_float = self._scores
        memset(scores, 0, 4 * self._label_count)
        count: cython.Py_ssize_t = self._score(row, choice, 0, self._first_tiebreaker, 0)
        if self._first_tiebreaker < self._templates.count and self._is_close(choice):
            count = self._score(row, choice, self._first_tiebreaker, self._templates.count, count)

        right: cython.int = -1
        wrong: cython.int = -1
        i: cython.Py_ssize_t
        for i in range(choice.size):
            label: cython.int = choice.labels[i]
            if label == gold or (
                gold >= self._label_count
                and self._allowed[(gold - self._label_count) * self._label_count + label]
            ):
                if right < 0 or scores[label] > scores[right]:
                    right = label
            elif wrong < 0 or scores[label] > scores[wrong]:
                wrong = label
        if right < 0 or wrong < 0:
            row[0] = label_value(max(right, wrong))
            return 0

        lead: cython.float = scores[right] - scores[wrong]
        mistaken: cython.bint = lead < 0 or (lead == 0 and wrong < right)
        row[0] = label_value(wrong if mistaken else right)
        # With a set of right labels, one of another kind may be right too.
        for i in range(choice.size if self._kind_margin and right == gold else 0):
            label = choice.labels[i]
            if (
                self._kinds[label] != self._kinds[right]
                and scores[right] - scores[label] - self._kind_margin < lead
            ):
                wrong, lead = label, scores[right] - scores[label] - self._kind_margin
        if mistaken or lead < self._margin:
            for i in range(count):
                self._tally.add(self._keys[i], right, self._key_steps[i], self._steps)
                self._tally.add(self._keys[i], wrong, -self._key_steps[i], self._steps)
        self._steps += 1
        return mistaken

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _score(
        self,
        row: cython.p_uint,
        choice: Choice,
        first: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        listed: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        """Score a run of templates, add their keys to the ``listed`` ones, and count them all."""
        count: cython.Py_ssize_t = listed
        i: cython.Py_ssize_t
        for i in range(first, end):
            self._keys[count] = feature_key(self._templates.items + i, row)
            self._key_steps[count] = self._template_steps[i]
            self._draws += 1
            count += scramble(absorb(self._draws, 0)) >> 32 >= self._dropout
        self._tally.score(self._keys + listed, count - listed, choice, self._scores)
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_close(self, choice: Choice) -> cython.bint:
        best: cython.float = self._scores[choice.labels[0]]
        i: cython.Py_ssize_t
        for i in range(choice.size):
            best = max(best, self._scores[choice.labels[i]])
        close: cython.int = 0
        for i in range(choice.size):
            close += self._scores[choice.labels[i]] > best - self._clear_lead
        return close > 1


def _contiguous(arrays: Sequence[Any], kinds: Sequence[Any]) -> list[Any]:
    return [np.ascontiguousarray(array, kind) for array, kind in zip(arrays, kinds, strict=True)]
