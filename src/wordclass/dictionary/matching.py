"""Lets a dictionary's entries overrule the tokens of a paragraph: leftmost first, then longest.

Entries are matched in the text as written, where any run of white space counts as one space.
"""

from __future__ import annotations

import cython
from cython.cimports.wordclass._native.characters import EXTENDS, SPACE, UNSPACED, character
from cython.cimports.wordclass._native.hashing import absorb, hash_text, scramble
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.tokens import (
    CONTINUES,
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.dictionary import index
from cython.cimports.wordclass.dictionary.index import Dictionary, Index, value_of
from cython.cimports.wordclass.dictionary.matching import MATCHED
from cython.cimports.wordclass.doc import LISTED
from cython.cimports.wordclass.language.patterns import is_alphanumeric, peek
from cython.cimports.wordclass.lexicon import Lexicon
from cython.cimports.wordclass.sentences.lines import find_line_break

# A common word is safe from entries if the segmenter is fairly sure of it. Short entries often
# turn up by chance inside names, so a rare word is safe from them too, if the segmenter is that
# much surer for each of the entry's characters. See benchmarks/dictionary.py for the effect.
_COMMON_COUNT = cython.declare(cython.ulonglong, 2)
_FAIRLY_SURE = cython.declare(cython.int, -300)
_LONGEST_BY_CHANCE = cython.declare(cython.Py_ssize_t, 3)
_LONGEST_COMMON = cython.declare(cython.Py_ssize_t, 64)
_FIRST_UNSPACED = cython.declare(cython.uint, 0x0E00)  # Thai
# More than any frequency counts for when a word is split.
_PUNCTUATION_SCORE = cython.declare(cython.longlong, 1 << 21)


@cython.final
@cython.cclass
class Matcher:
    def __init__(self, dictionary: Dictionary, lexicon: Lexicon) -> None:
        self._dictionary, self._lexicon = dictionary, lexicon
        self._index = cython.address(dictionary.index)
        self._starts, self._matches, self._before = Buffer(), TokenBuffer(), TokenBuffer()

    def tag_pretokenized(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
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

    def apply(self, tokens: TokenBuffer, first: cython.Py_ssize_t) -> cython.int:
        """Rewrite the paragraph's tokens. One with a tag is ``LISTED``, and holds its number."""
        token: cython.pointer[TokenSpan] = tokens.items + first
        self._last = tokens.items + (tokens.count - 1)
        starts: cython.p_uint = cython.cast(
            cython.p_uint, self._starts.reserve(4 * (self._end - self._start))
        )
        if _has_unspaced(self._text, self._start, self._end):
            count: cython.Py_ssize_t = self._list_character_starts(starts)
        else:
            count = self._list_token_starts(token, tokens.count - first, starts)
        self._matches.count = 0
        self._matches.make_room(count)
        taken: cython.Py_ssize_t = self._start
        i: cython.Py_ssize_t
        for i in range(count):
            while token != self._last and token.end <= starts[i]:
                token += 1
            if starts[i] < max(taken, token.start):
                continue
            if starts[i] == token.start or _may_cut(self._text, starts[i]):
                match: TokenSpan = self._longest(
                    starts[i], token, starts[i] in (taken, token.start)
                )
                self._matches.items[self._matches.count] = match
                self._matches.count += match.end > match.start
                taken = match.end if match.end > match.start else taken
        if self._matches.count or self._dictionary.has_never:
            self._rewrite(tokens, first)
        return 0

    # Most places begin no entry. These two rule them out with no branch on the answer, so that
    # the index's cache misses overlap.

    def _list_token_starts(
        self, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t, starts: cython.p_uint
    ) -> cython.Py_ssize_t:
        text: cython.p_uint = self._text
        found: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(count):
            end: cython.Py_ssize_t = tokens[i].end
            state: cython.ulonglong = index.state_of(text + tokens[i].start, end - tokens[i].start)
            starts[found] = tokens[i].start
            is_hinted: cython.bint = index.is_checkpoint(text[end - 1], peek(text, end, self._end))
            found += (index.hints_for(self._index, state) | (not is_hinted)) != 0
        return found

    def _list_character_starts(self, starts: cython.p_uint) -> cython.Py_ssize_t:
        text: cython.p_uint = self._text
        table: Index = self._index[0]
        found: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(self._start, self._end - 1):
            is_space: cython.bint = character(text[i + 1]).kind == SPACE
            second: cython.uint = ord(" ") if is_space else text[i + 1]
            opens: cython.int = index.may_open(cython.address(table), text[i], second)
            opens |= index.may_open(cython.address(table), text[i], index.END_OF_ENTRY)
            starts[found] = i
            found += opens
        starts[found] = self._end - 1
        return found + 1

    def _longest(
        self, start: cython.Py_ssize_t, first: cython.pointer[TokenSpan], is_edge: cython.bint
    ) -> TokenSpan:
        """The longest entry to take at ``start``, in ``first``; its label is its value."""
        text: cython.p_uint = self._text
        token: cython.pointer[TokenSpan] = first
        best: TokenSpan = TokenSpan(start, start, 0, 0, 0)
        state: cython.ulonglong = index.EMPTY_STATE
        i: cython.Py_ssize_t = start
        length: cython.Py_ssize_t
        for length in range(1, index.LONGEST_ENTRY + 1):
            state = absorb(state, text[i])
            i += 1
            if i < token.end and not _may_cut(text, i):
                continue
            hints: cython.uint = index.hints_for(self._index, state)
            value: cython.ushort = (
                index.slot_for(self._index, scramble(state))[0] if hints & index.MAY_END else 0
            )
            if value & ~index.FORCED > index.NEVER:
                cuts: cython.bint = not is_edge and self._cuts_known_word(first, start, length)
                cuts = cuts or (i < token.end and self._cuts_known_word(token, i, length))
                if value & index.FORCED or not cuts:
                    best.end, best.label = i, value & ~index.FORCED
            if i == token.end and token == self._last:
                break
            if not hints & index.MAY_GO_ON and index.is_checkpoint(text[i - 1], text[i]):
                break
            if i == token.end:
                token += 1
                if i < token.start:
                    if (
                        token[-1].flags & SENTENCE_END
                        and find_line_break(text, i, token.start) < token.start
                    ):
                        break
                    state, i = absorb(state, ord(" ")), token.start
        return best

    def _cuts_known_word(
        self, token: cython.pointer[TokenSpan], place: cython.Py_ssize_t, length: cython.Py_ssize_t
    ) -> cython.bint:
        """Whether ``token`` is too sure a word for an entry of ``length`` to cut at ``place``."""
        if self._gaps != cython.NULL:
            score: cython.int = self._gaps[place - self._start]
            if score > _FAIRLY_SURE:
                return False
            if length <= _LONGEST_BY_CHANCE and score <= _FAIRLY_SURE * length:
                return True
        return bool(self._frequency(token.start, token.end) >= _COMMON_COUNT)

    def _frequency(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.ulonglong:
        if end - start > _LONGEST_COMMON:
            return 0
        key: cython.ulonglong = hash_text(self._folded + start, end - start)
        return cython.cast(cython.ulonglong, self._lexicon.entry(key).total)

    def _rewrite(self, tokens: TokenBuffer, first: cython.Py_ssize_t) -> cython.int:
        tokens.move_tail(first, self._before)
        tokens.make_room(self._end - self._start)
        match: cython.pointer[TokenSpan] = self._matches.items
        last_match: cython.pointer[TokenSpan] = match + self._matches.count
        done: cython.Py_ssize_t = self._start
        i: cython.Py_ssize_t
        for i in range(self._before.count):
            old: TokenSpan = self._before.items[i]
            is_clear: cython.bint = match == last_match or match.start >= old.end
            if is_clear and done <= old.start and not self._dictionary.has_never:
                tokens.items[tokens.count] = old
                tokens.count += 1
                continue
            done = max(done, old.start)
            while match != last_match and match.start < old.end:
                self._append_piece(tokens, done, match.start)
                append_token(tokens, match.start, match.end)
                _set_tag(tokens.items + (tokens.count - 1), match.label)
                tokens.items[tokens.count - 1].flags |= MATCHED
                done, match = match.end, match + 1
            self._append_piece(tokens, done, old.end)
            if done <= old.end:
                last: cython.pointer[TokenSpan] = tokens.items + (tokens.count - 1)
                last.flags |= old.flags if last.start == old.start else old.flags & ~CONTINUES
        return 0

    def _append_piece(
        self, tokens: TokenBuffer, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        """Append what the entries left of a token, split for as long as it is never one word."""
        while start < end and character(self._text[start]).kind == SPACE:
            start += 1
        while start < end and character(self._text[end - 1]).kind == SPACE:
            end -= 1
        if start >= end:
            return 0
        if (
            self._dictionary.has_never
            and value_of(self._index, self._text + start, end - start) == index.NEVER
        ):
            cut: cython.Py_ssize_t = self._likeliest_gap(start, end)
            if cut > start:
                self._append_piece(tokens, start, cut)
                return self._append_piece(tokens, cut, end)
        append_token(tokens, start, end)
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
            score = min(score, _PUNCTUATION_SCORE // 2)
            if is_alphanumeric(self._text[i - 1]) != is_alphanumeric(self._text[i]):
                score = _PUNCTUATION_SCORE
            if self._gaps != cython.NULL:
                score += 2 * _PUNCTUATION_SCORE * self._gaps[i - self._start]
            if best == start or score > best_score:
                best, best_score = i, score
        return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_tag(token: cython.pointer[TokenSpan], value: cython.uint) -> cython.void:
    if value >= index.FIRST_TAG:
        token.label = value - index.FIRST_TAG
        token.flags |= LISTED


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _may_cut(text: cython.p_uint, place: cython.Py_ssize_t) -> cython.bint:
    """Whether an entry may cut a token here: beside an unspaced script, and between graphemes."""
    after: cython.uint = character(text[place]).flags
    return bool((character(text[place - 1]).flags | after) & UNSPACED and not after & EXTENDS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_unspaced(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    found: cython.uint = 0
    i: cython.Py_ssize_t
    for i in range(start, end):
        found |= text[i]
    if found >= _FIRST_UNSPACED:
        for i in range(start, end):
            if character(text[i]).flags & UNSPACED:
                return True
    return False
