"""Greedy tagging from left to right.

Only a word's candidate labels are scored. Their scores start from cached sums, so a token costs a
few additions; the tiebreakers are looked up only when the best label has no clear lead.

Where the tiebreakers read a word's view of its sentence (``clauses.py``), a first pass goes without
them. A second then takes again the decisions that were close, or whose history it has changed.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.libc.limits import INT_MIN
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.tokens import PretokenizedText, TokenSpan
from cython.cimports.wordclass.interfaces import Decoder
from cython.cimports.wordclass.perceptron import confidence, decoder, sums, templates
from cython.cimports.wordclass.perceptron.attributes import SHARED_COUNT, WIDE_COUNT, Attributes
from cython.cimports.wordclass.perceptron.cache import HistoryCache, Word, WordCache
from cython.cimports.wordclass.perceptron.clauses import look_ahead, look_back
from cython.cimports.wordclass.perceptron.confidence import Confidence, ConfidenceFeatures
from cython.cimports.wordclass.perceptron.decoder import PIECE, Decision, TopTwo, Window
from cython.cimports.wordclass.perceptron.sums import LANES, Features
from cython.cimports.wordclass.perceptron.templates import REACH, Templates
from cython.cimports.wordclass.perceptron.weights import PackedWeights, Store, Weight

from wordclass._native.light_typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wordclass.perceptron.model import Perceptron

# How many numbers of a trace each decision takes, and the place of the one between its features and
# its view.
DECISION_FIELDS, USED_TIEBREAKERS = cython.sizeof(Decision) // 4, 4

_UNRIVALLED = cython.declare(cython.int, 1 << 16)  # the lead when no other tag is a candidate
_TIE_REACH = cython.declare(cython.size_t, 64)  # labels; those after them are seldom candidates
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
    _roles: cython.p_uchar
    _role_array: object
    _ready: cython.pointer[Features]
    _ready_end: cython.pointer[Features]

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
        self._role_array = model.roles
        if model.roles:
            self._roles = cython.cast(cython.p_uchar, address_of(model.roles))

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
        word = cython.declare(cython.pointer[Word])
        i: cython.Py_ssize_t
        for i in range(tokens.count):
            self._cache.fetch(tokens.codes, tokens.items + i, 1, cython.address(word))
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
            # The last row of the piece before, if any, hands on its view.
            row: cython.p_uint = self._window.rows + (REACH - 1) * WIDE_COUNT
            for i in range(SHARED_COUNT, WIDE_COUNT):
                row[i] = row[PIECE * WIDE_COUNT + i] if start else templates.BEFORE_START
            self._load(text, tokens + start, -start, count - start, size)
            for i in range(REACH if start else 0):
                label: cython.uint = tokens[start - REACH + i].label
                self._window.rows[i * WIDE_COUNT] = templates.label_value(label)
            for i in range(size):
                row += WIDE_COUNT
                token: cython.pointer[TokenSpan] = tokens + start + i
                if token.label < self._label_count:
                    token.confidence, self._window.guessed[i] = 1, decoder.FORCED
                else:
                    self._window.guessed[i] = self._choose(token, i, self._roles == cython.NULL)
                row[0] = templates.label_value(token.label)
            if self._roles != cython.NULL:
                self._revise(tokens + start, size)
            start += size
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _revise(self, tokens: cython.pointer[TokenSpan], size: cython.Py_ssize_t) -> cython.void:
        rows: cython.p_uint = self._window.rows + REACH * WIDE_COUNT
        i: cython.Py_ssize_t
        # The view ends two words after the piece, whose guesses are their commonest labels.
        for i in range(size, size + 2):
            beyond = cython.cast(cython.pointer[Attributes], rows + i * WIDE_COUNT)
            beyond.label = beyond.commonest
        for i in range(SHARED_COUNT, WIDE_COUNT):
            rows[(size + 1) * WIDE_COUNT + i] = templates.AFTER_END
        for i in range(size, -1, -1):
            look_ahead(rows + i * WIDE_COUNT, WIDE_COUNT, self._roles)
        # The first close decisions read their weights together, which holds until a label changes.
        store: cython.pointer[Store] = cython.address(self._weights.store)
        ready: cython.Py_ssize_t = 0
        for i in range(size):
            look_back(rows + i * WIDE_COUNT, WIDE_COUNT, self._roles)
            if self._window.guessed[i] == decoder.CLOSE and ready < decoder.TOGETHER:
                self._set_keys(rows + i * WIDE_COUNT, self._window.ties + ready)
                ready += 1
        for i in range(ready):
            sums.locate_features(store, self._window.ties + i)
        for i in range(ready):
            sums.sort_features(store, self._window.ties + i, _TIE_REACH)
        self._ready, self._ready_end = self._window.ties, self._window.ties + ready
        changed: cython.Py_ssize_t = -3
        for i in range(size):
            row: cython.p_uint = rows + i * WIDE_COUNT
            if changed >= 0:
                look_back(row, WIDE_COUNT, self._roles)
            least: cython.int = decoder.CLEAR if i - changed <= 2 else decoder.CLOSE
            if self._window.guessed[i] >= (least if self._trace == cython.NULL else decoder.ONLY):
                self._choose(tokens + i, i, True)
                if row[0] != templates.label_value(tokens[i].label):
                    row[0] = templates.label_value(tokens[i].label)
                    changed, self._ready = i, self._ready_end

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _load(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        first: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        size: cython.Py_ssize_t,
    ) -> cython.int:
        """Fill the window around ``tokens[:size]``, whose sentence is ``tokens[first:end]``."""
        reach: cython.Py_ssize_t = REACH
        words: cython.pointer[cython.pointer[Word]] = self._window.words + reach
        rows: cython.p_uint = self._window.rows + reach * WIDE_COUNT
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        first, end = max(first, -reach), min(end, size + reach)
        for i in range(reach):
            words[-1 - i], words[size + i] = self._cache.before_start, self._cache.after_end
        self._cache.fetch(text, tokens + first, end - first, words + first)
        for i in range(-reach, size + REACH):
            memcpy(rows + i * WIDE_COUNT, words[i].attributes, 4 * SHARED_COUNT)
        for i in range(size):
            # A word with one candidate reads no rows, so it fetches lines that are at hand.
            is_scored: cython.Py_ssize_t = words[i].candidate_count > 1
            candidates: cython.pointer[Weight] = words[i].candidates
            for j in range(self._cache.neighbour_count):
                row: cython.p_short = cython.cast(
                    cython.p_short, words[i + self._cache.neighbour_offsets[j]]
                )
                row += is_scored * self._cache.neighbour_rows[j]
                prefetch(row + is_scored * candidates[0].label)
                prefetch(row + is_scored * candidates[words[i].candidate_count - 1].label)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _choose(
        self, token: cython.pointer[TokenSpan], place: cython.Py_ssize_t, is_final: cython.bint
    ) -> cython.int:
        """Label the piece's token at ``place``, and say how. A guess goes without tiebreakers."""
        words: cython.pointer[cython.pointer[Word]] = self._window.words + REACH + place
        row: cython.p_uint = self._window.rows + (REACH + place) * WIDE_COUNT
        word: cython.pointer[Word] = words[0]
        candidates: cython.pointer[Weight] = word.candidates
        count: cython.Py_ssize_t = word.candidate_count
        tags: cython.p_ushort = self._cache.tag_numbers
        top: TopTwo = TopTwo(candidates[0].label, 0, _UNRIVALLED, False)
        if count > 1:
            top = self._decide(candidates, count, words, row, is_final)
        step: cython.int = confidence.LEAD_STEPS - 1
        if top.lead != _UNRIVALLED:
            # A second pass doubles the evidence, and so the lead that is as safe as a clear one.
            lead: cython.int = top.lead >> (top.is_close & (self._roles != cython.NULL))
            step = min(lead // self._lead_step, confidence.LEAD_STEPS - 2)
        is_usual: cython.bint = word.frequency and tags[top.winner] == tags[candidates[0].label]
        features: ConfidenceFeatures = ConfidenceFeatures(
            step,
            confidence.FREQUENCY_TERMS + word.frequency,
            confidence.PURITY_TERMS + is_usual * confidence.PURITIES + word.purity,
            confidence.LABEL_TERMS + top.winner,
        )
        token.label, token.confidence = top.winner, self._confidence.of(features)
        if is_final and self._trace != cython.NULL:
            self._trace.features, self._trace.used_tiebreakers = features, top.is_close
            self._trace.view = cython.cast(cython.pointer[Attributes], row).view
            self._trace += 1
        how: cython.int = decoder.ONLY + (count > 1) + top.is_close
        return how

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
        is_final: cython.bint,
    ) -> TopTwo:
        """The best label, and its lead over the best with another tag."""
        # Rows of scores for every label, of which only the candidates' are read.
        rows = cython.declare(cython.p_short[LANES])  # type: ignore[type-arg]
        rows[0] = self._history.scores(row)
        top = cython.declare(TopTwo)
        if self._cache.neighbour_count == decoder.USUAL_NEIGHBOURS:
            top = self._first_stage(candidates, count, words, rows, decoder.USUAL_NEIGHBOURS)
        else:
            top = self._first_stage(candidates, count, words, rows, self._cache.neighbour_count)
        top.is_close = top.lead < self._clear_lead
        if is_final and top.is_close:
            top = self._break_tie(candidates, count, row)

        i: cython.Py_ssize_t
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
    def _first_stage(
        self,
        candidates: cython.pointer[Weight],
        count: cython.Py_ssize_t,
        words: cython.pointer[cython.pointer[Word]],
        rows: cython.pointer[cython.p_short],
        neighbours: cython.Py_ssize_t,
    ) -> TopTwo:
        i: cython.Py_ssize_t
        for i in range(neighbours):
            neighbour: cython.pointer[Word] = words[self._cache.neighbour_offsets[i]]
            rows[1 + i] = cython.cast(cython.p_short, neighbour) + self._cache.neighbour_rows[i]
        return self._top_two(candidates, count, rows, 1 + neighbours, True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _break_tie(
        self, candidates: cython.pointer[Weight], count: cython.Py_ssize_t, row: cython.p_uint
    ) -> TopTwo:
        store: cython.pointer[Store] = cython.address(self._weights.store)
        features: cython.pointer[Features] = self._ready
        if features == self._ready_end:
            features = self._window.ties
            self._set_keys(row, features)
            sums.locate_features(store, features)
            sums.sort_features(store, features, _TIE_REACH)
        else:
            self._ready += 1
        sums.add_sparse_features(store, features, cython.address(self._scores), 0)
        return self._top_two(candidates, count, features.rows, features.row_count, False)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _set_keys(self, row: cython.p_uint, features: cython.pointer[Features]) -> cython.void:
        features.count = self._tiebreakers.count
        i: cython.Py_ssize_t
        for i in range(self._tiebreakers.count):
            features.keys[i] = templates.feature_key(self._tiebreakers.items + i, row)
            sums.expect(cython.address(self._weights.store), features.keys[i])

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
        return TopTwo(~best & 0xFFFF, ~second & 0xFFFF, (best >> 16) - (second >> 16), True)
