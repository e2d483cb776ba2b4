"""Cuts text into pieces, running the rules once for each distinct chunk.

A chunk is what lies between two stretches of white space. The rules see nothing outside it, so
the cache cannot change a result.
"""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.wordclass._native.hashing import hash_text
from cython.cimports.wordclass._native.marks import list_marked
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass.language import shapes
from cython.cimports.wordclass.language.patterns import is_alphanumeric, peek
from cython.cimports.wordclass.language.shapes import Match, Piece, match
from cython.cimports.wordclass.language.word_roles import (
    ANY_FUSED,
    KEEPS_DOT,
    WHOLE,
    Rules,
    outline_of,
)
from cython.cimports.wordclass.sentences.lines import is_line_break, is_space
from cython.cimports.wordclass.tokenizer import chunks
from cython.cimports.wordclass.tokenizer.chunks import CACHED_PIECES, MARGIN, SMALL_BIT, CachedChunk
from cython.cimports.wordclass.tokenizer.punctuation import match_punctuation
from cython.cimports.wordclass.tokenizer.words import dot_shape, match_word

from wordclass._native.memory import zeroed


class PieceCutter(Buffer):  # type: ignore[misc]
    pieces: cython.pointer[Piece]
    count: cython.Py_ssize_t

    def __init__(self, rules: Rules) -> None:
        self._rules, self._non_letters = rules, Buffer()
        self._memory = zeroed(cython.sizeof(CachedChunk) << chunks.CACHE_BITS)
        self._cache = cython.cast(cython.pointer[CachedChunk], address_of(self._memory))
        self._grow()
        memset(self.data, 0, MARGIN * cython.sizeof(Piece))

    def cut(
        self, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        """Fill ``pieces[:count]`` from ``text[start:end]``."""
        non_letters: cython.p_uint = self._find_non_letters(text, start, end)
        roles: cython.p_uint = self._rules.outline_roles
        self.count = 0
        i: cython.Py_ssize_t = start
        while True:
            spacing: cython.int = shapes.SPACED
            while i < end and is_space(text[i]):
                if is_line_break(text[i]):
                    spacing = shapes.LINE_BREAK
                i += 1
            if i == end:
                break
            while non_letters[0] < i:
                non_letters += 1
            first: cython.Py_ssize_t = self.count
            if first >= self._room:
                self._grow()
            piece: cython.pointer[Piece] = self.pieces + first
            full: cython.pointer[Piece] = self.pieces + self._room
            # Most chunks are a bare word, which is quicker to see than to look up.
            stop: cython.Py_ssize_t = non_letters[0]
            while i < stop < end - 1 and piece < full:
                has_comma: cython.Py_ssize_t = text[stop] == ord(",")
                if (
                    text[stop + has_comma] != ord(" ")
                    or roles[outline_of(text + i, stop - i)] & ANY_FUSED
                ):
                    break
                _set_word(piece, text, i, stop)
                _set(piece + 1, stop, stop + 1, shapes.COMMA)
                piece += 1 + has_comma
                non_letters += 1 + has_comma
                i, stop = stop + 1 + has_comma, non_letters[0]
            self.count = piece - self.pieces
            if piece < full and _is_last_word(roles, text + i, stop - i, end - i):
                _set_word(piece, text, i, stop)
                _set(piece + 1, stop, stop + 1, shapes.FULL_STOP)
                self.count, i = self.count + 2, stop + 1
            elif self.count == first:
                start, i = i, stop
                while i < end and not is_space(text[i]):
                    i += 1
                self._cut_chunk(text, start, i)
            i += i < end and text[i] == ord(" ")
            self.pieces[first].spacing = spacing
        memset(self.pieces + self.count, 0, MARGIN * cython.sizeof(Piece))
        return 0

    def _find_non_letters(
        self, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.p_uint:
        """List where the characters other than ASCII letters are, then ``end``."""
        room: cython.Py_ssize_t = end - start + 8
        places: cython.p_uint = cython.cast(cython.p_uint, self._non_letters.reserve(5 * room))
        marks: cython.p_uchar = cython.cast(cython.p_uchar, places + room)
        first: cython.uint = ord("a")
        i: cython.Py_ssize_t
        for i in range(end - start):
            marks[i] = cython.cast(cython.uint, (text[start + i] | SMALL_BIT) - first) >= 26
        places[list_marked(marks, end - start, start, places)] = end
        return places

    def _cut_chunk(
        self, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        key: cython.ulonglong = hash_text(text + start, end - start)
        entry: cython.pointer[CachedChunk] = self._cache + (key >> (64 - chunks.CACHE_BITS))
        first: cython.Py_ssize_t = self.count
        if entry.key == key and entry.ends[0]:
            self.count += _load(entry, start, end, self.pieces + first)
        else:
            self._apply_rules(text, start, end)
            self._store(entry, key, first)
        return 0

    def _grow(self) -> cython.int:
        self._room = 2 * self.count + 256
        size: cython.size_t = (self._room + CACHED_PIECES + 2 * MARGIN) * cython.sizeof(Piece)
        self.pieces = cython.cast(cython.pointer[Piece], self.reserve(size)) + MARGIN
        return 0

    def _apply_rules(
        self, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        chunk: cython.p_uint = text + start
        length: cython.Py_ssize_t = end - start
        i: cython.Py_ssize_t = 0
        dot: cython.int = shapes.FULL_STOP
        found: Match
        while i < length:
            if dot != shapes.FULL_STOP:
                found, dot = match(i + 1, dot), shapes.FULL_STOP
            elif is_alphanumeric(chunk[i]):
                found = match_word(self._rules, chunk, i, length)
                if found.shape <= shapes.UPPERCASE and _is_one_dot(chunk, found.end, length):
                    dot = dot_shape(self._rules, chunk + i, found.end - i)
            else:
                found = match_punctuation(self._rules, chunk, i, length)
            if self.count >= self._room:
                self._grow()
            _set(self.pieces + self.count, start + i, start + found.end, found.shape)
            self.count += 1
            i = found.end
        return 0

    def _store(
        self, entry: cython.pointer[CachedChunk], key: cython.ulonglong, first: cython.Py_ssize_t
    ) -> cython.void:
        start: cython.Py_ssize_t = self.pieces[first].start
        i: cython.Py_ssize_t
        length: cython.Py_ssize_t = self.pieces[self.count - 1].end - start
        if self.count - first <= CACHED_PIECES and length <= chunks.CACHED_LENGTH:
            entry.key = key
            for i in range(self.count - first):
                entry.ends[i] = self.pieces[first + i].end - start
                entry.shapes[i] = self.pieces[first + i].shape


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_last_word(
    roles: cython.p_uint, word: cython.p_uint, length: cython.Py_ssize_t, rest: cython.Py_ssize_t
) -> cython.bint:
    """Whether these letters are one token, before a full stop that ends its chunk."""
    if not 1 < length < rest or word[length] != ord("."):
        return False
    if length + 1 < rest and word[length + 1] != ord(" "):
        return False
    is_listed: cython.bint = roles[outline_of(word, length)] & (ANY_FUSED | KEEPS_DOT)
    return not is_listed and not roles[outline_of(word, length + 1)] & WHOLE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_word(
    piece: cython.pointer[Piece],
    text: cython.p_uint,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
) -> cython.void:
    """A word of ASCII letters after a space. Its shape is what ``case_of`` would say."""
    first: cython.uint = ~text[start] & SMALL_BIT
    last: cython.uint = (~text[end - 1] & first) * (end > start + 1)
    _set(piece, start, end, shapes.LOWERCASE + (first + last) // SMALL_BIT)
    piece.spacing = shapes.SPACED


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _load(
    entry: cython.pointer[CachedChunk],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    pieces: cython.pointer[Piece],
) -> cython.Py_ssize_t:
    """Write the chunk's pieces and return their number."""
    count: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t = start
    while i < end and count < CACHED_PIECES:
        _set(pieces + count, i, min(end, start + entry.ends[count]), entry.shapes[count])
        i = pieces[count].end
        count += 1
    return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set(
    piece: cython.pointer[Piece],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    shape: cython.int,
) -> cython.void:
    piece.start, piece.end, piece.shape = start, end, shape
    piece.spacing, piece.ends_sentence = shapes.JOINED, False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_one_dot(chunk: cython.p_uint, i: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    """Whether there is a dot at ``i`` that does not begin an ellipsis."""
    return bool(
        peek(chunk, i, end) == "."
        and not (peek(chunk, i + 1, end) == "." and peek(chunk, i + 2, end) == ".")
    )
