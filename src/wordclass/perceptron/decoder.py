"""Greedy tagging from left to right.

Only a word's candidate labels are scored. Their scores start from cached sums, so a token costs a
few additions; the tiebreakers are looked up only when the best label has no clear lead.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import cython
from cython.cimports.libc.limits import INT_MIN
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.tokens import PretokenizedText, TokenSpan
from cython.cimports.wordclass.interfaces import Decoder
from cython.cimports.wordclass.perceptron import confidence, templates, weights
from cython.cimports.wordclass.perceptron.attributes import SHARED_COUNT
from cython.cimports.wordclass.perceptron.cache import HistoryCache, Word, WordCache
from cython.cimports.wordclass.perceptron.confidence import Confidence, ConfidenceFeatures
from cython.cimports.wordclass.perceptron.decoder import MAX_ROWS, PIECE, Decision, TopTwo, Window
from cython.cimports.wordclass.perceptron.templates import MAX_TEMPLATES, REACH, Templates
from cython.cimports.wordclass.perceptron.weights import PackedWeights, Store, Weight

if TYPE_CHECKING:
    from wordclass.perceptron.model import Perceptron

# How many numbers of a trace each decision takes, and the place of the one after its features.
DECISION_FIELDS, USED_TIEBREAKERS = 5, 4

_UNRIVALLED = cython.declare(cython.int, 1 << 16)  # the lead when no other tag is a candidate
# At worst a word is new, and rows of weights for every label are summed, many labels at a time.
_LABELS_A_STEP = cython.declare(cython.Py_ssize_t, 8)


@cython.final
@cython.cclass
class PerceptronDecoder(Decoder):  # type: ignore[misc]
    _cache: WordCache
    _weights: PackedWeights
    _history: HistoryCache
    _tiebreakers: Templates
    _score_array: object
    _label_count: cython.Py_ssize_t
    _word_steps: cython.Py_ssize_t
    _unchecked: cython.Py_ssize_t
    _clear_lead: cython.int
    _lead_step: cython.int
    _confidence: Confidence
    _scores: cython.p_short
    _trace: cython.pointer[Decision]
    _window: Window

    def __init__(self, model: Perceptron) -> None:
        self._confidence = Confidence(model.terms)
        self._cache, self._weights = WordCache(model), model.weights
        self._history = HistoryCache(model)
        self._tiebreakers = model.tiebreakers
        self._label_count = len(model.labels)
        self._word_steps = 1 + self._label_count // _LABELS_A_STEP
        self._clear_lead, self._lead_step = model.clear_lead, model.lead_step
        self._score_array = bytearray(2 * self._weights.store.width)
        self._scores = cython.cast(cython.p_short, address_of(self._score_array))

    def trace(
        self, sentences: Sequence[Sequence[str]], forced: Sequence[int | None] = ()
    ) -> tuple[list[int], memoryview]:
        """Each word's label, and end to end the numbers of each ``Decision`` that it took.

        A forced label takes no decision.
        """
        decisions = bytearray(cython.sizeof(Decision) * sum(map(len, sentences)))
        self._trace = cython.cast(cython.pointer[Decision], address_of(decisions))
        try:
            labels, _ = self.decode_words(sentences, forced)
        finally:
            self._trace = cython.NULL
        return labels, memoryview(decisions).cast("I")

    def candidates(self, words: Sequence[str]) -> list[list[int]]:
        """The labels that each word may take."""
        tokens: PretokenizedText = PretokenizedText([words])
        labels = []
        i: cython.Py_ssize_t
        for i in range(tokens.count):
            self._cache.make_room(1)
            word = self._cache.word(tokens.codes + tokens.items[i].start, len(words[i]))
            candidates: cython.pointer[Weight] = word.candidates
            labels.append([candidates[j].label for j in range(word.candidate_count)])
        return labels

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def decode_sentence(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        start: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        while start < count:
            size: cython.Py_ssize_t = min(count - start, PIECE)
            if count_steps(cython.address(self._unchecked), size * self._word_steps):
                check_interrupts()
            self._cache.make_room(size + 2 * REACH)
            self._load(text, tokens + start, -start, count - start, size)
            for i in range(REACH if start else 0):
                label: cython.uint = tokens[start - REACH + i].label
                self._window.rows[i * SHARED_COUNT] = templates.label_value(label)
            for i in range(size):
                token: cython.pointer[TokenSpan] = tokens + start + i
                row: cython.p_uint = self._window.rows + (REACH + i) * SHARED_COUNT
                if token.label < self._label_count:
                    token.confidence = 1
                else:
                    self._choose(token, self._window.words + REACH + i, row)
                row[0] = templates.label_value(token.label)
            start += size
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _load(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        first: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        size: cython.Py_ssize_t,
    ) -> cython.void:
        """Fill the window around ``tokens[:size]``, whose sentence runs from ``first`` to ``end``.

        Each pass starts the memory reads that the next one needs.
        """
        reach: cython.Py_ssize_t = REACH
        words: cython.pointer[cython.pointer[Word]] = self._window.words + reach
        rows: cython.p_uint = self._window.rows + reach * SHARED_COUNT
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(-reach, size + REACH):
            if first <= i < end:
                words[i] = self._cache.cached(
                    text + tokens[i].start, tokens[i].end - tokens[i].start
                )
                prefetch(words[i])
            else:
                words[i] = self._cache.before_start if i < 0 else self._cache.after_end
        for i in range(-reach, size + REACH):
            if words[i] == cython.NULL:
                words[i] = self._cache.word(text + tokens[i].start, tokens[i].end - tokens[i].start)
            memcpy(rows + i * SHARED_COUNT, words[i].attributes, 4 * SHARED_COUNT)
        for i in range(size):
            # A word with one candidate reads no rows, so it fetches lines that are at hand.
            is_scored: cython.Py_ssize_t = words[i].candidate_count > 1
            for j in range(self._cache.neighbour_count):
                row: cython.p_short = cython.cast(
                    cython.p_short, words[i + self._cache.neighbour_offsets[j]]
                )
                prefetch(row + is_scored * self._cache.neighbour_rows[j])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _choose(
        self,
        token: cython.pointer[TokenSpan],
        words: cython.pointer[cython.pointer[Word]],
        row: cython.p_uint,
    ) -> cython.void:
        word: cython.pointer[Word] = words[0]
        candidates: cython.pointer[Weight] = word.candidates
        count: cython.Py_ssize_t = word.candidate_count
        tags: cython.p_ushort = self._cache.tag_numbers
        top: TopTwo = TopTwo(candidates[0].label, 0, _UNRIVALLED, False)
        if count > 1:
            top = self._decide(candidates, count, words, row)
        step: cython.int = confidence.LEAD_STEPS - 1
        if top.lead != _UNRIVALLED:
            step = min(top.lead // self._lead_step, confidence.LEAD_STEPS - 2)
        is_usual: cython.bint = word.frequency and tags[top.winner] == tags[candidates[0].label]
        features: ConfidenceFeatures = ConfidenceFeatures(
            step,
            confidence.FREQUENCY_TERMS + word.frequency,
            confidence.PURITY_TERMS + is_usual * confidence.PURITIES + word.purity,
            confidence.LABEL_TERMS + top.winner,
        )
        token.label, token.confidence = top.winner, self._confidence.of(features)
        if self._trace != cython.NULL:
            self._trace.features, self._trace.used_tiebreakers = features, top.used_tiebreakers
            self._trace += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _decide(
        self,
        candidates: cython.pointer[Weight],
        count: cython.Py_ssize_t,
        words: cython.pointer[cython.pointer[Word]],
        row: cython.p_uint,
    ) -> TopTwo:
        """The best label, and its lead over the best with another tag."""
        # Rows of scores for every label, of which only the candidates' are read.
        rows = cython.declare(cython.p_short[MAX_ROWS])  # type: ignore[type-arg]
        row_count: cython.Py_ssize_t = self._cache.neighbour_count
        i: cython.Py_ssize_t
        for i in range(row_count):
            neighbour: cython.pointer[Word] = words[self._cache.neighbour_offsets[i]]
            rows[i] = cython.cast(cython.p_short, neighbour) + self._cache.neighbour_rows[i]
        rows[row_count] = self._history.scores(row)
        top: TopTwo = self._top_two(candidates, count, rows, row_count + 1, True)
        if top.lead < self._clear_lead:
            top = self._top_two(candidates, count, rows, self._add_tiebreakers(row, rows), False)

        tags: cython.p_ushort = self._cache.tag_numbers
        if tags[top.second] == tags[top.winner]:
            top.lead = _UNRIVALLED
            for i in range(count):
                label: cython.Py_ssize_t = candidates[i].label
                if tags[label] != tags[top.winner]:
                    top.lead = min(top.lead, self._scores[top.winner] - self._scores[label])
        return top

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_tiebreakers(
        self, row: cython.p_uint, rows: cython.pointer[cython.p_short]
    ) -> cython.Py_ssize_t:
        """Add their sparse weights to the scores; list their dense rows and count those."""
        store: cython.pointer[Store] = cython.address(self._weights.store)
        keys = cython.declare(cython.ulonglong[MAX_TEMPLATES])  # type: ignore[misc]
        found = cython.declare(cython.p_uint[MAX_TEMPLATES])  # type: ignore[type-arg]
        i: cython.Py_ssize_t
        for i in range(self._tiebreakers.count):
            keys[i] = templates.feature_key(self._tiebreakers.items + i, row)
        weights.find_features(store, keys, self._tiebreakers.count, found)
        count: cython.Py_ssize_t = 0
        for i in range(self._tiebreakers.count):
            rows[count] = weights.add_sparse(store, found[i], self._scores)
            count += rows[count] != cython.NULL
        return count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _top_two(
        self,
        candidates: cython.pointer[Weight],
        count: cython.Py_ssize_t,
        rows: cython.pointer[cython.p_short],
        row_count: cython.Py_ssize_t,
        is_first: cython.bint,
    ) -> TopTwo:
        """Add ``rows`` to the candidates' own scores or, after the first stage, to its scores."""
        # A rank is a score with the label below it, so that a tie goes to the lower label.
        best: cython.int = INT_MIN
        second: cython.int = INT_MIN
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(count):
            label: cython.int = candidates[i].label
            score: cython.short = candidates[i].value if is_first else self._scores[label]
            for j in range(row_count):
                score += rows[j][label]
            self._scores[label] = score
            rank: cython.int = score * 0x10000 + (0xFFFF - label)
            second = max(second, min(best, rank))
            best = max(best, rank)
        return TopTwo(~best & 0xFFFF, ~second & 0xFFFF, (best >> 16) - (second >> 16), not is_first)
