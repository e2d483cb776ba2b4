"""Lets a dictionary's entries overrule the tokens of a paragraph: leftmost first, then longest.

Entries are matched in the text as written, where any run of white space counts as one space.
"""

from __future__ import annotations

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass.core.characters import EXTENDS, UNSPACED, character
from cython.cimports.wordclass.core.hashing import absorb, hash_text, scramble
from cython.cimports.wordclass.core.lexicon import Lexicon
from cython.cimports.wordclass.core.memory import Buffer
from cython.cimports.wordclass.core.patterns import is_alphanumeric
from cython.cimports.wordclass.core.records import SENTENCE_END, Record, Records, append_record
from cython.cimports.wordclass.doc import LISTED
from cython.cimports.wordclass.text.dictionary import (
    EMPTY_STATE,
    FIRST_TAG,
    FORCED,
    MAY_END,
    MAY_GO_ON,
    NEVER,
    Dictionary,
    Index,
    hints_for,
    slot_for,
    value_of,
)
from cython.cimports.wordclass.text.lines import find_line_break
from cython.cimports.wordclass.text.matching import BEGINS, ENDS, ENDS_SENTENCE, OPEN

# A word is safe from entries if training saw it this often and the segmenter is this sure of it.
_COMMON_COUNT = cython.declare(cython.ulonglong, 3)
_SURE_SCORE = cython.declare(cython.int, -500)
_FIRST_UNSPACED = cython.declare(cython.uint, 0x0E00)


@cython.final
@cython.cclass
class Matcher:
    _index: cython.pointer[Index]
    _gaps: cython.p_int

    def __init__(self, dictionary: Dictionary, lexicon: Lexicon) -> None:
        self._dictionary, self._lexicon = dictionary, lexicon
        self._index = cython.address(dictionary.index)
        self._edges, self._matches, self._before = Buffer(), Records(), Records()

    def tag_given(
        self, text: cython.p_uint, tokens: cython.pointer[Record], count: cython.Py_ssize_t
    ) -> cython.void:
        i: cython.Py_ssize_t
        for i in range(count):
            start: cython.Py_ssize_t = tokens[i].start
            _set_tag(tokens + i, value_of(self._index, text + start, tokens[i].end - start))

    def open(
        self,
        text: cython.p_uint,
        folded: cython.p_uint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        gaps: cython.p_int,
    ) -> cython.void:
        """Take a paragraph, with its segmenter's scores if there are any."""
        self._text, self._folded, self._gaps = text, folded, gaps
        self._start, self._end = start, end

    def apply(self, tokens: Records, first: cython.Py_ssize_t) -> cython.int:
        """Rewrite the paragraph's tokens. One with a tag is ``LISTED``, and holds its number."""
        self._mark_edges(tokens.items + first, tokens.count - first)
        self._find_matches(tokens.items + first, tokens.count - first)
        if self._matches.count or self._dictionary.has_never:
            self._rewrite(tokens, first)
        return 0

    def _mark_edges(self, tokens: cython.pointer[Record], count: cython.Py_ssize_t) -> cython.int:
        length: cython.Py_ssize_t = self._end - self._start
        text: cython.p_uint = self._text + self._start
        edges: cython.p_uchar = cython.cast(cython.p_uchar, self._edges.reserve(length + 1))
        memset(edges, 0, length + 1)
        highest: cython.uint = 0
        i: cython.Py_ssize_t
        for i in range(length):
            highest |= text[i]
        if highest >= _FIRST_UNSPACED:
            before: cython.uint = character(text[0]).flags
            for i in range(1, length):
                after: cython.uint = character(text[i]).flags
                edges[i] = OPEN * ((((before | after) & UNSPACED) | (after & EXTENDS)) == UNSPACED)
                before = after
        for i in range(count):
            start: cython.Py_ssize_t = tokens[i].start - self._start
            edges[start] = edges[start] & ~OPEN | BEGINS
            edges[tokens[i].end - self._start] = ENDS | ENDS_SENTENCE * (
                tokens[i].flags & SENTENCE_END
            )
        return 0

    def _find_matches(self, tokens: cython.pointer[Record], count: cython.Py_ssize_t) -> cython.int:
        edges: cython.p_uchar = cython.cast(cython.p_uchar, self._edges.data)
        self._matches.count = 0
        taken: cython.Py_ssize_t = self._start
        i: cython.Py_ssize_t
        for i in range(self._start, self._end):
            if edges[i - self._start] & (BEGINS | OPEN) and i >= taken:
                match: Record = self._longest(i, taken, tokens, count)
                if match.end > match.start:
                    self._matches.make_room(1)
                    self._matches.items[self._matches.count] = match
                    self._matches.count += 1
                    taken = match.end
        return 0

    def _longest(
        self,
        start: cython.Py_ssize_t,
        taken: cython.Py_ssize_t,
        tokens: cython.pointer[Record],
        count: cython.Py_ssize_t,
    ) -> Record:
        """The longest entry to take at ``start``, with its value as the label; empty if none."""
        edges: cython.p_uchar = cython.cast(cython.p_uchar, self._edges.data)
        best: Record = Record(start, start, 0, 0, 0)
        state: cython.ulonglong = EMPTY_STATE
        i: cython.Py_ssize_t = start
        while True:
            state = absorb(state, self._text[i])
            i += 1
            edge: cython.uint = edges[i - self._start]
            if not edge:
                continue
            hints: cython.uint = hints_for(self._index, state)
            if hints & MAY_END:
                value: cython.ushort = slot_for(self._index, scramble(state))[0]
                if value & ~FORCED > NEVER and (
                    value & FORCED
                    or not (
                        (start > taken and self._tears(start, tokens, count))
                        or self._tears(i, tokens, count)
                    )
                ):
                    best.end, best.label = i, value & ~FORCED
            if not hints & MAY_GO_ON or i == self._end:
                return best
            if not edge & (BEGINS | OPEN):
                gap: cython.Py_ssize_t = i
                while i < self._end and not edges[i - self._start] & BEGINS:
                    i += 1
                if i == self._end or (
                    edge & ENDS_SENTENCE and find_line_break(self._text, gap, i) < i
                ):
                    return best
                state = absorb(state, 0x20)

    def _tears(
        self, place: cython.Py_ssize_t, tokens: cython.pointer[Record], count: cython.Py_ssize_t
    ) -> cython.bint:
        """Whether a boundary at ``place`` would cut a common word that the model is sure of."""
        if not cython.cast(cython.p_uchar, self._edges.data)[place - self._start] & OPEN:
            return False
        if self._gaps != cython.NULL and self._gaps[place - self._start] > _SURE_SCORE:
            return False
        while count > 1:
            half: cython.Py_ssize_t = count // 2
            tokens += half if tokens[half].start < place else 0
            count -= half
        return bool(self._frequency(tokens.start, tokens.end) >= _COMMON_COUNT)

    def _frequency(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.ulonglong:
        if end - start > 64:
            return 0
        key: cython.ulonglong = hash_text(self._folded + start, end - start)
        return cython.cast(cython.ulonglong, self._lexicon.entry(key).total)

    def _rewrite(self, tokens: Records, first: cython.Py_ssize_t) -> cython.int:
        count: cython.Py_ssize_t = tokens.count - first
        self._before.make_room(count)
        memcpy(self._before.items, tokens.items + first, count * cython.sizeof(Record))
        tokens.count = first
        match: cython.pointer[Record] = self._matches.items
        last_match: cython.pointer[Record] = match + self._matches.count
        done: cython.Py_ssize_t = self._start
        i: cython.Py_ssize_t
        for i in range(count):
            old: Record = self._before.items[i]
            done = max(done, old.start)
            while match != last_match and match.start < old.end:
                self._append_piece(tokens, done, match.start)
                tokens.make_room(1)
                append_record(tokens, match.start, match.end)
                _set_tag(tokens.items + (tokens.count - 1), match.label)
                done, match = match.end, match + 1
            self._append_piece(tokens, done, old.end)
            if done <= old.end:
                last: cython.pointer[Record] = tokens.items + (tokens.count - 1)
                last.flags |= old.flags
        return 0

    def _append_piece(
        self, tokens: Records, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        """Append what the entries left of a token, split for as long as it is never one word."""
        if start >= end:
            return 0
        if (
            self._dictionary.has_never
            and value_of(self._index, self._text + start, end - start) == NEVER
        ):
            cut: cython.Py_ssize_t = self._likeliest_gap(start, end)
            if cut > start:
                self._append_piece(tokens, start, cut)
                return self._append_piece(tokens, cut, end)
        tokens.make_room(1)
        append_record(tokens, start, end)
        return 0

    def _likeliest_gap(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """By the segmenter's scores; else beside punctuation; else between the commonest words."""
        best: cython.Py_ssize_t = start
        best_score: cython.longlong = 0
        i: cython.Py_ssize_t
        for i in range(start + 1, end):
            if character(self._text[i]).flags & EXTENDS:
                continue
            score: cython.longlong = min(self._frequency(start, i), self._frequency(i, end))
            score = min(score, 1 << 20)
            if is_alphanumeric(self._text[i - 1]) != is_alphanumeric(self._text[i]):
                score = 1 << 21
            if self._gaps != cython.NULL:
                score += cython.cast(cython.longlong, self._gaps[i - self._start]) * (1 << 22)
            if best == start or score > best_score:
                best, best_score = i, score
        return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_tag(token: cython.pointer[Record], value: cython.uint) -> cython.void:
    if value >= FIRST_TAG:
        token.label = value - FIRST_TAG
        token.flags |= LISTED
