"""Greedy tagging from left to right.

Only a word's candidate labels are scored, from cached sums, so a token costs a few additions. A
first pass goes by those alone. A second adds the tiebreakers where no label had a clear lead, and
takes again the decisions that follow any label it changes. Several sentences go through each step
together, so that their reads of memory overlap.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.libc.limits import INT_MAX, INT_MIN
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.tokens import PretokenizedText, TokenSpan, sentence_length
from cython.cimports.wordclass.interfaces import Decoder
from cython.cimports.wordclass.perceptron import templates
from cython.cimports.wordclass.perceptron.attributes import (
    SHARED_COUNT,
    WIDE_COUNT,
    Attributes,
    View,
)
from cython.cimports.wordclass.perceptron.cache import (
    MOST_PLACES,
    USUAL_NEIGHBOURS,
    HistoryCache,
    Neighbour,
    Place,
    WordCache,
    history_scores,
    history_slot,
)
from cython.cimports.wordclass.perceptron.clauses import either, look_ahead, look_back
from cython.cimports.wordclass.perceptron.confidence import (
    LEAD_STEPS,
    Confidence,
    ConfidenceFeatures,
    odds_step,
    probability,
)
from cython.cimports.wordclass.perceptron.decoder import (
    PIECE,
    UNRIVALLED,
    Decision,
    Piece,
    Window,
)
from cython.cimports.wordclass.perceptron.templates import LANES, REACH, Templates, label_value
from cython.cimports.wordclass.perceptron.weights import PackedWeights, Weight
from cython.cimports.wordclass.perceptron.words import GROUP, Word, features_of, label_bound

from wordclass._native.light_typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordclass.perceptron.model import Perceptron

# How many numbers of a trace each decision takes, and the place of the one between its features and
# its view.
DECISION_FIELDS, USED_TIEBREAKERS = cython.sizeof(Decision) // 4, 4
PLACE_COLUMNS = cython.sizeof(Place) // 4

# Read from the number of empty places in a group on, these keep such places from winning.
_LIMITS = cython.declare(cython.int[8])  # type: ignore[misc, valid-type]
for _i in range(GROUP):
    _LIMITS[_i], _LIMITS[GROUP + _i] = INT_MAX, INT_MIN
# Bytes. Each thread has a cache, so only one of a model's is roomy, which is 5% faster.
_ROOMY_CACHE, _CACHE = 10 << 20, 6 << 20
# After this many words the job is long enough to be worth copying the model's tables for.
_LONG_JOB = cython.declare(cython.longlong, 2_000_000)
# At worst a word is new, and rows of weights for every label are summed, many labels at a time.
_LABELS_A_STEP = cython.declare(cython.Py_ssize_t, 8)


@cython.final
@cython.cclass
class PerceptronDecoder(Decoder):  # type: ignore[misc]
    _model: Any
    _is_roomy: cython.bint
    _cache: WordCache
    _history: HistoryCache
    _tiebreakers: Templates
    _arrays: list  # type: ignore[type-arg]
    _label_count: cython.Py_ssize_t
    _word_steps: cython.Py_ssize_t
    _unchecked: cython.Py_ssize_t
    _decoded: cython.longlong
    _weights: PackedWeights
    _clear_lead: cython.int
    _lead_step: cython.uint
    _label_reach: cython.Py_ssize_t
    _confidence: Confidence
    _trace: cython.pointer[Decision]
    _window: Window
    _roles: cython.p_uchar

    def __init__(self, model: Perceptron) -> None:
        self._confidence = model.confidence
        self._model, self._is_roomy = model, not model.has_roomy_decoder
        model.has_roomy_decoder = True
        self._cache = WordCache(model, _ROOMY_CACHE if self._is_roomy else _CACHE)
        self._history = self._cache.history
        self._weights, self._tiebreakers = model.weights, model.tiebreakers
        self._label_count = len(model.labels)
        self._word_steps = 1 + self._label_count // _LABELS_A_STEP
        self._clear_lead, self._lead_step = model.clear_lead, model.lead_step
        self._label_reach = model.label_reach
        most: cython.Py_ssize_t = model.guesses + -model.guesses % GROUP
        width: cython.Py_ssize_t = self._weights.store.width
        self._arrays = [bytearray(2 * most * MOST_PLACES), model.roles]
        bases: cython.p_short = cython.cast(cython.p_short, address_of(self._arrays[0]))
        i: cython.Py_ssize_t
        for i in range(MOST_PLACES):
            place: cython.pointer[Place] = self._window.places + REACH + i
            place.bases, place.ties = bases + i * most, self._cache.own_scores + i * width
        if model.roles:
            self._roles = cython.cast(cython.p_uchar, address_of(model.roles))

    def __del__(self) -> None:
        if self._is_roomy:
            self._model.has_roomy_decoder = False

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
            self._window.goes_on = False
            self._lay_out(tokens.items + i, 1)
            self._cache.fetch(tokens.codes, self._window.tokens, 1)
            word: cython.pointer[Word] = self._window.tokens[0].word
            candidates: cython.pointer[Weight] = word.candidates
            labels.append([candidates[j].label for j in range(word.candidate_count)])
        return labels

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def decode(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        window: cython.pointer[Window] = cython.address(self._window)
        window.goes_on = False
        while count:
            size: cython.Py_ssize_t = self._lay_out(tokens, count)
            if count_steps(cython.address(self._unchecked), size * self._word_steps):
                check_interrupts()
            self._decoded += size
            if self._decoded > _LONG_JOB and not self._weights.is_in_huge_pages:
                with cython.gil:
                    self._weights.move_to_huge_pages()
            self._cache.fetch(text, window.tokens, window.token_count)
            self._first_pass()
            self._second_pass()
            self._finish()
            tokens += size
            count -= size
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lay_out(
        self, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Fill the window with as many pieces as fit, and count their tokens."""
        window: cython.pointer[Window] = cython.address(self._window)
        reach: cython.Py_ssize_t = REACH
        label_count: cython.Py_ssize_t = self._label_count
        listed: cython.pointer[cython.pointer[Place]] = window.tokens
        places: cython.pointer[Place] = window.places + 2 * REACH
        before: cython.Py_ssize_t = reach if window.goes_on else 0
        done: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        if window.goes_on:
            places[-1].view = window.pieces[window.piece_count - 1].end[-1].view
        window.piece_count = window.goes_on = 0
        while done < count and not window.goes_on:
            length: cython.Py_ssize_t = sentence_length(tokens, min(count - done, PIECE + reach))
            size: cython.Py_ssize_t = min(length, PIECE)
            if places + size > window.places + MOST_PLACES:
                break
            for i in range(reach):
                _set_edge(places - 1 - i, cython.address(self._cache.before_start))
                _set_edge(places + size + i, cython.address(self._cache.after_end))
            for i in range(-before, length):
                token: cython.pointer[TokenSpan] = tokens + i
                places[i].token, places[i].is_open = token, token.label >= label_count
                places[i].label, places[i].edge = label_value(token.label), 0
                token.confidence = token.confidence if i < 0 else 1
                listed[before + i] = places + i
            for i in range(size, length):
                places[i].is_open, places[i].label = False, 0
            if not before:
                _fill_view(places - 1, templates.BEFORE_START)
            window.pieces[window.piece_count] = Piece(places, places + size)
            window.piece_count += 1
            window.goes_on = length > size
            listed += before + length
            tokens += size
            places += size + 2 * REACH
            done, before = done + size, 0
        window.token_count = listed - window.tokens
        for i in range(reach):
            places[-1 - i].is_open = False
        return done

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _first_pass(self) -> cython.void:
        window: cython.pointer[Window] = cython.address(self._window)
        scored: cython.pointer[cython.pointer[Place]] = window.scored
        i: cython.Py_ssize_t
        for i in range(window.token_count):
            place: cython.pointer[Place] = window.tokens[i]
            word: cython.pointer[Word] = place.word
            label: cython.uint = place.label
            if place.is_open:  # this is all that a word with one candidate needs
                commonest: Weight = word.candidates[0]
                place.token.label, label = commonest.label, label_value(commonest.label)
                place.token.confidence = probability(self._confidence, commonest.value)
            scored[0] = place
            scored += place.is_open & (word.candidate_count > 1)
            memcpy(place, word, 4 * SHARED_COUNT)
            place.label, place.lead, place.is_close = label, UNRIVALLED, False
        window.scored_count = scored - window.scored
        if self._cache.neighbour_count == USUAL_NEIGHBOURS:
            self._add_neighbours(USUAL_NEIGHBOURS)
        else:
            self._add_neighbours(self._cache.neighbour_count)
        close: cython.pointer[cython.pointer[Place]] = window.close
        for i in range(window.scored_count):
            place = close[0] = window.scored[i]
            place.is_close = self._choose(place, cython.NULL)
            close += place.is_close
        window.close_count = close - window.close

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_neighbours(self, neighbours: cython.Py_ssize_t) -> cython.void:
        """Give the candidates their bases."""
        lanes = cython.declare(Neighbour[LANES])
        rows = cython.declare(cython.p_short[LANES])  # type: ignore[type-arg]
        number: cython.Py_ssize_t
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for j in range(neighbours):
            lanes[j] = self._cache.neighbours[j]
        for number in range(self._window.scored_count):
            place: cython.pointer[Place] = self._window.scored[number]
            label: cython.size_t = place.word.candidates[0].label
            # The labels before it are most likely to stay their words' commonest.
            slot: cython.size_t = history_slot(self._history, place[-2].label, place[-1].label)
            prefetch(self._history._rows + slot * self._history._width + label)
            for j in range(neighbours):
                rows[j] = place[lanes[j].offset].rows + lanes[j].row
            bases: cython.p_short = place.bases
            candidates: cython.pointer[Weight] = place.word.candidates
            end: cython.pointer[Weight] = candidates + place.word.candidate_count
            while candidates < end:
                for i in range(GROUP):
                    label = candidates[i].label
                    score: cython.short = candidates[i].value
                    for j in range(neighbours):
                        score += rows[j][label]
                    bases[i] = score
                candidates += GROUP
                bases += GROUP

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _choose(self, place: cython.pointer[Place], ties: cython.p_short) -> cython.bint:
        """Set the place's label and lead, and say whether any other label is close."""
        history: cython.p_short = history_scores(self._history, place)
        candidates: cython.pointer[Weight] = place.word.candidates
        bases: cython.p_short = place.bases
        count: cython.Py_ssize_t = place.word.candidate_count
        # A rank is a score with the label below it, so that a tie goes to the lower label.
        best: cython.int = INT_MIN
        second: cython.int = INT_MIN
        first: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        while first < count:
            limits: cython.p_int = _LIMITS + max(first + GROUP - count, 0)
            for i in range(GROUP):
                label: cython.size_t = candidates[first + i].label
                score: cython.short = bases[first + i] + history[label]
                score += 0 if ties == cython.NULL else ties[label]
                rank: cython.int = score * 0x10000 + cython.cast(cython.int, label ^ 0xFFFF)
                rank = min(rank, limits[i]) if i else rank
                second = max(second, min(best, rank))
                best = max(best, rank)
            first += GROUP
        place.label = label_value(~best & 0xFFFF)
        margin: cython.int = (best >> 16) - (second >> 16)
        lead: cython.int = margin
        tags: cython.p_ushort = self._cache.maker.tag_numbers
        if tags[~second & 0xFFFF] == tags[~best & 0xFFFF]:
            lead = UNRIVALLED
            for i in range(count):
                label = candidates[i].label
                score = bases[i] + history[label] + (0 if ties == cython.NULL else ties[label])
                is_other: cython.bint = tags[label] != tags[~best & 0xFFFF]
                behind: cython.int = either(is_other, (best >> 16) - score, UNRIVALLED)
                lead = min(lead, behind)
        place.lead = lead
        return margin < self._clear_lead

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _second_pass(self) -> cython.void:
        """The close decisions look up their tiebreakers together, on the bet that none changes."""
        window: cython.pointer[Window] = cython.address(self._window)
        i: cython.Py_ssize_t
        for i in range(window.piece_count if self._roles != cython.NULL else 0):
            self._look_around(window.pieces[i])
        for i in range(window.close_count):
            self._ask_tiebreakers(window.close[i])
        self._cache.sums.add_up()
        piece: cython.pointer[Piece] = window.pieces
        settled: cython.pointer[Place] = window.places
        for i in range(window.close_count):
            place: cython.pointer[Place] = window.close[i]
            if not place < settled:
                guess: cython.uint = place.label
                self._choose(place, place.ties)
                if place.label != guess:
                    while piece.end <= place:
                        piece += 1
                    settled = self._follow_change(place, piece.end)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _look_around(self, piece: Piece) -> cython.void:
        roles: cython.p_uchar = self._roles
        i: cython.Py_ssize_t
        # The view ends two words after the piece, whose guesses are their commonest labels.
        for i in range(2):
            piece.end[i].label = cython.cast(cython.pointer[Attributes], piece.end + i).commonest
        _fill_view(piece.end + 1, templates.AFTER_END)
        for i in range(piece.end - piece.first + 1):
            look_ahead(_row_of(piece.end - i), cython.sizeof(Place) // 4, roles)
        for i in range(piece.end - piece.first):
            look_back(_row_of(piece.first + i), cython.sizeof(Place) // 4, roles)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _follow_change(
        self, changed: cython.pointer[Place], end: cython.pointer[Place]
    ) -> cython.pointer[Place]:
        """Decide again after a changed label, and return the place where it no longer matters."""
        place: cython.pointer[Place] = changed + 1
        while place < end:
            view: View = place.view
            if self._roles != cython.NULL:
                look_back(_row_of(place), cython.sizeof(Place) // 4, self._roles)
            if place - changed > self._label_reach and not memcmp(
                cython.address(view), cython.address(place.view), cython.sizeof(View)
            ):
                break
            guess: cython.uint = place.label
            if place - changed <= 2 and place.is_open and place.word.candidate_count > 1:
                place.is_close = self._choose(place, cython.NULL)
            if place.is_close:
                place.label = guess
                self._ask_tiebreakers(place)
                self._cache.sums.add_up()
                self._choose(place, place.ties)
            changed = place if place.label != guess else changed
            place += 1
        return place

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _ask_tiebreakers(self, place: cython.pointer[Place]) -> cython.void:
        labels: cython.size_t = label_bound(place.word, self._label_count)
        self._cache.sums.ask(
            self._tiebreakers.items, self._tiebreakers.count, _row_of(place), place.ties, labels
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _finish(self) -> cython.void:
        """Give the tokens that had a choice their labels and confidences."""
        place: cython.pointer[Place]
        i: cython.Py_ssize_t
        for i in range(self._window.scored_count):
            place = self._window.scored[i]
            step: cython.int = odds_step(self._confidence, self._features_at(place))
            place.token.label = place.label - label_value(0)
            place.token.confidence = probability(self._confidence, step)
        for i in range(self._window.token_count if self._trace != cython.NULL else 0):
            place = self._window.tokens[i]
            if place.is_open:
                self._trace[0] = Decision(self._features_at(place), place.is_close, place.view)
                self._trace += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _features_at(self, place: cython.pointer[Place]) -> ConfidenceFeatures:
        # A view doubles the evidence, and so the lead that is as safe as a clear one.
        lead: cython.uint = place.lead >> (place.is_close & (self._roles != cython.NULL))
        step: cython.uint = min(lead // self._lead_step, cython.cast(cython.uint, LEAD_STEPS - 2))
        step = either(place.lead == UNRIVALLED, LEAD_STEPS - 1, step)
        winner: cython.uint = place.label - label_value(0)
        return features_of(place.word, winner, step, self._cache.maker.tag_numbers)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _row_of(place: cython.pointer[Place]) -> cython.p_uint:
    return cython.cast(cython.p_uint, place)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_edge(place: cython.pointer[Place], edge: cython.pointer[Place]) -> cython.void:
    memcpy(place, edge, 4 * SHARED_COUNT)
    place.edge, place.word, place.rows, place.is_open = edge.label, edge.word, edge.rows, False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fill_view(place: cython.pointer[Place], value: cython.uint) -> cython.void:
    i: cython.Py_ssize_t
    for i in range(SHARED_COUNT, WIDE_COUNT):
        _row_of(place)[i] = value
