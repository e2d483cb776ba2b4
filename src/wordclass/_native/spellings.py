"""Words that are not spelt as their source has them: *ﬁsh*, or the *de* and *le* of *du*."""

from __future__ import annotations

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.tokens import TokenBuffer, TokenSpan


@cython.final
@cython.cclass
class Spellings(Buffer):  # type: ignore[misc]
    """One for each token flagged ``TIDIED``, in their order, and likewise for ``EXPANDED``."""

    entries: cython.p_uint
    length: cython.Py_ssize_t

    def add(self, flag: cython.int, size: cython.Py_ssize_t) -> cython.p_uint:
        """Where to write the ``size`` code points of the next token that has this flag."""
        self.entries = cython.cast(cython.p_uint, self.reserve(4 * (self.length + 2 + size)))
        entry: cython.p_uint = self.entries + self.length
        entry[0], entry[1] = flag, size
        self.length += 2 + size
        return entry + 2

    def extend(self, other: Spellings) -> cython.int:
        if other.length:
            size: cython.size_t = 4 * (self.length + other.length)
            self.entries = cython.cast(cython.p_uint, self.reserve(size))
            memcpy(self.entries + self.length, other.entries, 4 * other.length)
            self.length += other.length
        return 0

    def part(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> bytes:
        data: cython.p_char = cython.cast(cython.p_char, self.entries + start)
        return cython.cast(bytes, PyBytes_FromStringAndSize(data, 4 * (end - start)))


@cython.final
@cython.cclass
class RespeltText(TokenBuffer):  # type: ignore[misc]
    """A copy of some tokens and their text, in which those with one flag have their spellings."""

    codes: cython.p_uint
    length: cython.Py_ssize_t
    count: cython.Py_ssize_t

    def __init__(self) -> None:
        self._text = Buffer()

    def fill(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        flag: cython.int,
        entry: cython.p_uint,
    ) -> cython.int:
        """``entry`` is the first of the tokens' ``Spellings``. There is at least one token."""
        self.count = self.length = 0
        self.make_room(count)
        self.count = count
        memcpy(self.items, tokens, count * cython.sizeof(TokenSpan))
        copied: cython.Py_ssize_t = tokens[0].start  # the text up to here is dealt with
        i: cython.Py_ssize_t
        for i in range(count):
            start: cython.Py_ssize_t = tokens[i].start
            if tokens[i].flags & flag:
                if start > copied:
                    self._append(text + copied, start - copied)
                while entry[0] != cython.cast(cython.uint, flag):
                    entry += 2 + entry[1]
                self.items[i].start = self.length
                self._append(entry + 2, entry[1])
                self.items[i].end = self.length
                entry += 2 + entry[1]
                copied = tokens[i].end
            elif start < copied:  # it shares the span of the word before
                self.items[i].start = self.items[i - 1].start
                self.items[i].end = self.items[i - 1].end
            else:
                self.items[i].start = start - copied + self.length
                self.items[i].end = tokens[i].end - copied + self.length
        self._append(text + copied, tokens[count - 1].end - copied)
        return 0

    def _append(self, codes: cython.p_uint, size: cython.Py_ssize_t) -> cython.int:
        self.codes = cython.cast(cython.p_uint, self._text.reserve(4 * (self.length + size)))
        memcpy(self.codes + self.length, codes, 4 * size)
        self.length += size
        return 0
