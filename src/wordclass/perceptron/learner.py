"""Trains an averaged perceptron to label sequences or to rank candidates.

A sequence is labelled greedily from left to right, with the learner's own guesses as the history.
Whenever the right answer does not win by the margin, each feature's weight goes up for that answer
and down for the best wrong one. A tie goes to the one with the lower number.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cython
import numpy as np
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.hashing import absorb, scramble
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass.perceptron.clauses import look_ahead, look_back
from cython.cimports.wordclass.perceptron.ranker import (
    MOST_FEATURES,
    OWN,
    Candidate,
    Decision,
    Ranker,
)
from cython.cimports.wordclass.perceptron.templates import (
    AFTER_END,
    BEFORE_START,
    REACH,
    Templates,
    feature_key,
    label_value,
)
from cython.cimports.wordclass.perceptron.training_weights import (
    ActiveFeatures,
    Candidates,
    TrainingWeights,
)
from numpy.typing import ArrayLike

from wordclass.section import Array


class Sequences(NamedTuple):
    """What to learn from, end to end."""

    rows: Array  # one row of attribute values for each distinct item
    items: Array  # each position's row
    gold: Array  # each position's label; from the number of labels on, a place in `partial`
    starts: Array | Sequence[int]  # each sequence's first position, then the number of positions
    fixed: Array | None = None  # true where the gold label is only history, and is not learnt
    candidates: Array | None = None  # by row: how many labels it may take (0: all), then those


class Weights(NamedTuple):
    """Parallel arrays, with a key's weights side by side."""

    keys: Array
    labels: Array
    values: Array


@cython.final
@cython.cclass
class Learner:
    _templates: Templates
    _weights: TrainingWeights
    _label_count: cython.Py_ssize_t
    _margin: cython.float
    _group_margin: cython.float
    _first_tiebreaker: cython.Py_ssize_t
    _clear_lead: cython.float
    _dropout: cython.ulonglong
    _is_lenient: cython.bint
    _draws: cython.ulonglong
    _window: Buffer
    _places: Buffer
    _place_size: cython.Py_ssize_t
    _unlabelled: cython.Py_ssize_t
    _guess_scores: cython.p_float
    _roles: cython.p_uchar
    _arrays: list  # type: ignore[type-arg]
    _active: ActiveFeatures
    _step_sizes: cython.p_float
    _scores: cython.p_float
    _allowed: cython.p_uchar
    _groups: cython.p_ushort
    _every_label: Candidates
    _candidates: cython.p_ushort
    _candidate_width: cython.Py_ssize_t

    def __init__(
        self,
        templates: Templates,
        label_count: int,
        *,
        margin: float = 0.0,
        groups: Sequence[int] | int = 0,
        group_margin: float = 0.0,
        dropout: float = 0.0,
        tiebreakers: int = 0,
        clear_lead: float = 0.0,
        step_size: float | Sequence[float] = 1.0,
        seed: int = 0,
        partial: Sequence[Sequence[int]] = (),
        roles: bytes = b"",
        unlabelled: int = 0,
    ) -> None:
        """``dropout`` is the share of features left out of each decision at random.

        A label must beat those of other ``groups`` by a further ``group_margin``. ``step_size`` is
        how far an update moves a weight, for all templates or for each. The last templates,
        ``tiebreakers`` in number, are left out where the others put one label ``clear_lead``
        ahead. ``partial`` lists sets of labels, for positions where any label of a set is right.
        With ``roles`` the rows are words, and get a view (``clauses.py``) from a first pass. The
        first templates, ``unlabelled`` in number, read no label, so both passes share their scores.
        """
        self._templates, self._weights = templates, TrainingWeights(label_count)
        self._label_count, self._margin, self._group_margin = label_count, margin, group_margin
        self._dropout, self._draws = int(dropout * 2**32), scramble(seed % 2**64)
        self._first_tiebreaker, self._clear_lead = templates.count - tiebreakers, clear_lead
        allowed = np.zeros((len(partial), label_count), np.uint8)
        for row, labels in zip(allowed, partial, strict=True):
            row[list(labels)] = True
        self._window, self._arrays = Buffer(), []
        held, count = self._arrays, templates.count
        group_of, steps = np.full(label_count, groups), np.full(count, step_size)
        self._allowed = cython.cast(cython.p_uchar, _address(allowed, "u1", held))
        self._groups = cython.cast(cython.p_ushort, _address(group_of, "u2", held))
        self._scores = cython.cast(cython.p_float, _address(np.zeros(label_count), "f4", held))
        self._step_sizes = cython.cast(cython.p_float, _address(steps, "f4", held))
        keys = cython.cast(cython.p_ulonglong, _address(np.zeros(count), "u8", held))
        step_sizes = cython.cast(cython.p_float, _address(np.zeros(count), "f4", held))
        every_label = cython.cast(cython.p_ushort, _address(np.arange(label_count), "u2", held))
        self._places, self._unlabelled = Buffer(), unlabelled
        self._place_size = 8 * (1 + 2 * count + (label_count + 1) // 2)
        self._guess_scores = self._scores
        if roles:
            self._roles = cython.cast(cython.p_uchar, _address(list(roles), "u1", held))
        self._active = ActiveFeatures(keys, step_sizes, 0)
        self._every_label = Candidates(every_label, label_count)

    def start_from(self, weights: Weights) -> None:
        """Add saved weights, before any learning."""
        _add_all(self._weights, weights, self._label_count)

    def adjust(self, step_sizes: Sequence[float], margin: float) -> None:
        """Change each template's ``step_size``, and the margin, for the learning that follows."""
        self._margin = margin
        for i in range(self._templates.count):
            self._step_sizes[i] = step_sizes[i]

    def learn(
        self, sequences: Sequences, order: Array | Sequence[int], lenient: bool = False
    ) -> int:
        """Learn from the sequences numbered in ``order``; return how many guesses were wrong.

        If ``lenient``, only a wrong guess moves the weights: there is no margin and no dropout.
        An array is copied unless it has the type that is named for it here.
        """
        self._is_lenient = lenient
        if sequences.rows.shape[1] != self._templates.stride:
            raise ValueError("the rows do not have the templates' attributes")
        is_fixed, candidates = sequences.fixed, sequences.candidates
        is_fixed = np.zeros(len(sequences.gold), bool) if is_fixed is None else is_fixed
        if candidates is None:
            candidates = np.zeros((len(sequences.rows), 1), np.uint16)
        held: list[Array] = []
        rows = cython.cast(cython.p_uint, _address(sequences.rows, "u4", held))
        items = cython.cast(cython.p_uint, _address(sequences.items, "u4", held))
        gold = cython.cast(cython.p_ushort, _address(sequences.gold, "u2", held))
        starts = cython.cast(cython.p_longlong, _address(sequences.starts, "i8", held))
        fixed = cython.cast(cython.p_uchar, _address(is_fixed, "?", held))
        numbers = cython.cast(cython.p_longlong, _address(order, "i8", held))
        self._candidates = cython.cast(cython.p_ushort, _address(candidates, "u2", held))
        self._candidate_width = candidates.shape[1]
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
        return Weights(*self._weights.averaged())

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
        stride: cython.Py_ssize_t = self._templates.stride
        has_view: cython.bint = self._roles != cython.NULL
        mistakes: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        if has_view:
            self._places.reserve(length * self._place_size)
            for i in range(length):
                self._move_to(i)
                candidates: Candidates = self._candidates_of(items[i])
                if candidates.size == 1:
                    row[i * stride] = label_value(candidates.labels[0])
                else:
                    self._guess(row + i * stride, candidates)
            for i in range(length - 1, -1, -1):
                look_ahead(row + i * stride, stride, self._roles)
        for i in range(length):
            if has_view:
                look_back(row, stride, self._roles)
            candidates = self._candidates_of(items[i])
            if fixed[i] or candidates.size == 1:
                row[0] = label_value(gold[i] if fixed[i] else candidates.labels[0])
            else:
                if has_view:
                    self._move_to(i)
                    self._active.count = self._active.keys[-1]
                else:
                    self._clear()
                mistakes += self._decide(row, candidates, gold[i])
            row += stride
        return mistakes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _candidates_of(self, item: cython.uint) -> Candidates:
        listed: cython.p_ushort = self._candidates + item * self._candidate_width
        return Candidates(listed + 1, listed[0]) if listed[0] else self._every_label

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _move_to(self, position: cython.Py_ssize_t) -> cython.void:
        """Work where a position keeps its features and scores from one pass to the next.

        Just before the keys lies how many of them the passes share.
        """
        count: cython.Py_ssize_t = self._templates.count
        place = cython.cast(cython.p_char, self._places.data) + position * self._place_size
        self._active.keys = cython.cast(cython.p_ulonglong, place) + 1
        self._active.step_sizes = cython.cast(cython.p_float, self._active.keys + count)
        self._scores = self._active.step_sizes + count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _clear(self) -> cython.void:
        memset(self._scores, 0, 4 * self._label_count)
        self._active.count = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _guess(self, row: cython.p_uint, candidates: Candidates) -> cython.void:
        self._clear()
        self._score(row, candidates, 0, self._unlabelled)
        self._active.keys[-1] = self._active.count
        shared: cython.p_float = self._scores
        self._scores = self._guess_scores
        memcpy(self._scores, shared, 4 * self._label_count)
        self._score(row, candidates, self._unlabelled, self._first_tiebreaker)
        row[0] = label_value(self._best(candidates))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _best(self, candidates: Candidates) -> cython.int:
        best: cython.int = candidates.labels[0]
        top: cython.float = self._scores[best]
        i: cython.Py_ssize_t
        for i in range(1, candidates.size):
            if self._scores[candidates.labels[i]] > top:
                best = candidates.labels[i]
                top = self._scores[best]
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _decide(self, row: cython.p_uint, candidates: Candidates, gold: cython.int) -> cython.int:
        """Write the guess into the row and update the weights; 1 if the guess was wrong."""
        scores: cython.p_float = self._scores
        self._score(row, candidates, self._unlabelled, self._first_tiebreaker)
        if self._first_tiebreaker < self._templates.count and self._is_close(candidates):
            self._score(row, candidates, self._first_tiebreaker, self._templates.count)

        right: cython.int = -1
        wrong: cython.int = -1
        i: cython.Py_ssize_t
        for i in range(candidates.size):
            label: cython.int = candidates.labels[i]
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
        # With a set of right labels, one of another group may be right too.
        for i in range(candidates.size if self._group_margin and right == gold else 0):
            label = candidates.labels[i]
            group_lead: cython.float = scores[right] - scores[label] - self._group_margin
            if self._groups[label] != self._groups[right] and group_lead < lead:
                wrong, lead = label, group_lead
        if mistaken or (lead < self._margin and not self._is_lenient):
            self._weights.update(cython.address(self._active), right, 1)
            self._weights.update(cython.address(self._active), wrong, -1)
        self._weights.decisions += 1
        return mistaken

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _score(
        self, row: cython.p_uint, candidates: Candidates, first: cython.int, end: cython.int
    ) -> cython.void:
        """Score a run of templates, and add the features that dropout keeps to the active ones."""
        before: cython.Py_ssize_t = self._active.count
        count: cython.Py_ssize_t = before
        i: cython.Py_ssize_t
        for i in range(first, end):
            self._active.keys[count] = feature_key(self._templates.items + i, row)
            self._active.step_sizes[count] = self._step_sizes[i]
            count += self._is_lenient or _is_kept(cython.address(self._draws), self._dropout)
        self._weights.score(self._active.keys + before, count - before, candidates, self._scores)
        self._active.count = count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_close(self, candidates: Candidates) -> cython.bint:
        best: cython.float = self._scores[self._best(candidates)]
        i: cython.Py_ssize_t
        close: cython.int = 0
        for i in range(candidates.size):
            close += self._scores[candidates.labels[i]] > best - self._clear_lead
        return close > 1


@cython.final
@cython.cclass
class RankingLearner(Ranker):  # type: ignore[misc]
    """Learns from each decision that it is given, by the same rule as ``Learner``."""

    _weights: TrainingWeights
    _margin: cython.float
    _own_step: cython.float
    _dropout: cython.ulonglong
    _draws: cython.ulonglong
    _arrays: list  # type: ignore[type-arg]
    _active: ActiveFeatures
    _part_scores: cython.p_float
    _every_part: Candidates

    def __init__(
        self,
        part_count: int,
        margin: float,
        dropout: float,
        own_step: float,
        step_size: float,
        seed: int,
    ) -> None:
        """A candidate's own features are few, so their weights move by ``own_step`` steps."""
        self._weights, self._margin = TrainingWeights(part_count), margin
        self._dropout, self._draws = int(dropout * 2**32), scramble(seed % 2**64)
        self._own_step, self._arrays, self.unit = own_step * step_size, [], 1
        held, steps = self._arrays, np.full(MOST_FEATURES, step_size)
        self._part_scores = cython.cast(cython.p_float, _address(np.zeros(part_count), "f4", held))
        keys = cython.cast(cython.p_ulonglong, _address(np.zeros(MOST_FEATURES), "u8", held))
        step_sizes = cython.cast(cython.p_float, _address(steps, "f4", held))
        every_part = cython.cast(cython.p_ushort, _address(np.arange(part_count), "u2", held))
        self._active = ActiveFeatures(keys, step_sizes, 0)
        self._every_part = Candidates(every_part, part_count)

    def start_from(self, weights: Weights) -> None:
        _add_all(self._weights, weights, self._every_part.size)

    def averaged(self) -> Weights:
        return Weights(*self._weights.averaged())

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def choose(
        self, decision: cython.pointer[Decision], right: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        scores: cython.p_float = self._part_scores
        memset(scores, 0, 4 * self._every_part.size)
        self._active.count = 0
        i: cython.Py_ssize_t
        for i in range(decision.key_count):
            self._active.keys[self._active.count] = decision.keys[i]
            self._active.count += _is_kept(cython.address(self._draws), self._dropout)
        self._weights.score(self._active.keys, self._active.count, self._every_part, scores)
        wrong: cython.Py_ssize_t = -1
        wrong_total: cython.float = 0
        right_total: cython.float = 0
        lead: cython.float = 1e6  # among the others
        for i in range(decision.count):
            total: cython.float = self._total(decision.candidates + i)
            if i == right:
                right_total = total
            elif wrong < 0 or total > wrong_total:
                lead = lead if wrong < 0 else total - wrong_total
                wrong, wrong_total = i, total
            else:
                lead = min(lead, wrong_total - total)
        decision.lead = cython.cast(cython.int, lead)
        if right < 0 or wrong < 0:
            return max(right, wrong)
        if right_total - wrong_total < self._margin:
            self._update(decision.candidates + right, decision.candidates + wrong, 1)
            self._update(decision.candidates + wrong, decision.candidates + right, -1)
        self._weights.decisions += 1
        is_right: cython.bint = right_total > wrong_total or (
            right_total == wrong_total and right < wrong
        )
        return right if is_right else wrong

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _total(self, candidate: cython.pointer[Candidate]) -> cython.float:
        scores: cython.p_float = self._part_scores
        scores[OWN] = 0
        own: Candidates = Candidates(self._every_part.labels, 1)
        self._weights.score(candidate.own, candidate.own_count, own, scores)
        total: cython.float = scores[OWN]
        i: cython.Py_ssize_t
        for i in range(candidate.part_count):
            total += scores[candidate.parts[i]]
        return total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _update(
        self,
        candidate: cython.pointer[Candidate],
        rival: cython.pointer[Candidate],
        sign: cython.float,
    ) -> cython.int:
        """Move the weights of the parts that its rival lacks, and of its own features."""
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(candidate.part_count):
            is_shared: cython.bint = False
            for j in range(rival.part_count):
                is_shared |= rival.parts[j] == candidate.parts[i]
            if not is_shared:
                self._weights.update(cython.address(self._active), candidate.parts[i], sign)
        for i in range(candidate.own_count):
            self._weights.add(candidate.own[i], OWN, sign * self._own_step)
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_kept(draws: cython.p_ulonglong, dropout: cython.ulonglong) -> cython.bint:
    draws[0] += 1
    return cython.cast(cython.bint, scramble(absorb(draws[0], 0)) >> 32 >= dropout)


@cython.cfunc
def _add_all(total: TrainingWeights, weights: Weights, label_count: int) -> None:
    if weights.labels.max(initial=0) >= label_count:
        raise ValueError("a weight's label is out of range")
    held: list[Array] = []
    keys = cython.cast(cython.p_ulonglong, _address(weights.keys, "u8", held))
    labels = cython.cast(cython.p_ushort, _address(weights.labels, "u2", held))
    values = cython.cast(cython.p_float, _address(weights.values, "f4", held))
    i: cython.Py_ssize_t
    for i in range(len(weights.keys)):
        total.add(keys[i], labels[i], values[i])


@cython.cfunc
def _address(values: ArrayLike, dtype: str, owner: list[Array]) -> cython.p_void:
    """Where the values lie as a contiguous array of this type, which ``owner`` keeps alive."""
    owner.append(np.ascontiguousarray(values, dtype))
    data: cython.p_void = address_of(owner[-1])
    return data
