"""A pattern's matches as lines, or as strings to count. ``spans`` come from ``Pattern.spans``."""

import unicodedata
from array import array
from collections.abc import Sequence

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.libc.string import memset
from cython.cimports.wordclass._native.line_ends import lines_in
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenSpan
from cython.cimports.wordclass.columns import Column
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.writers.escaping import MOST_BYTES, Style, write_escaped
from cython.cimports.wordclass.writers.rendering import write_number

from wordclass._native.light_typing import Any
from wordclass._native.memory import zeroed
from wordclass.columns import column_of
from wordclass.printable import visible
from wordclass.writers.escaping import STYLES

__all__ = ["Concordance", "width"]

_WIDTHS = zeroed(0x110000)  # one more than each character's, once it has been met
_HIDDEN = cython.declare(cython.uchar, 4)  # would steer a terminal
_widths = cython.declare(cython.p_uchar, cython.cast(cython.p_uchar, address_of(_WIDTHS)))


def width(text: str) -> int:
    """How many columns of a terminal it takes."""
    spacing = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return sum([1 + (unicodedata.east_asian_width(char) in ("W", "F")) for char in spacing])


@cython.final
@cython.cclass
class Concordance:
    """A ``Doc``'s fields in turn, with a space after each value, so that a match is one stretch."""

    _doc: Doc
    _style: cython.int
    _memory: Buffer
    _prose: Characters
    _size: cython.Py_ssize_t  # how many values there are
    _at: cython.p_longlong  # for each value, the characters that come before it
    _cells: cython.p_longlong  # and the columns
    _template: cython.p_uchar  # what is left of it

    def __init__(self, doc: Doc, fields: Sequence[str], style: str) -> None:
        self._doc, self._size, self._style = doc, len(fields) * doc._count, STYLES[style]
        columns = [
            column_of(doc._labelled(name)) if name in ("tag", "upos") else doc._column(name)
            for name in fields
        ]
        size: cython.Py_ssize_t = 24 * self._size + 16
        column: Column
        i: cython.Py_ssize_t
        for column in columns:
            for i in range(doc._count):
                size += 4 * cython.cast(cython.size_t, column.spans[i].end - column.spans[i].start)
        self._memory = Buffer()
        self._at = cython.cast(cython.p_longlong, self._memory.reserve(size))
        self._cells = self._at + self._size + 1
        self._prose.data, self._prose.width = self._cells + self._size + 1, 4
        self._at[0] = self._cells[0] = 0
        for i, column in enumerate(columns):
            is_shared: cython.bint = fields[i] in ("text", "multiword")
            with cython.nogil:
                self._join(column, i * doc._count, is_shared)

    def matches(self, spans: Any) -> list[str]:
        """Each match's values of the first field."""
        bounds, found = cython.cast(cython.p_uint, address_of(spans)), []
        i: cython.Py_ssize_t
        for i in range(len(spans) // 2):
            start: cython.Py_ssize_t = self._start(bounds[2 * i])
            letters = cython.cast(cython.p_uint, self._prose.data) + start
            length: cython.Py_ssize_t = self._at[bounds[2 * i + 1]] - 1 - start
            found.append(PyUnicode_FromKindAndData(4, letters, length))
        return found

    def lines(
        self, spans: Any, origin: Any, templates: Any, room: cython.int, edge: cython.int
    ) -> bytes:
        """A line for each match, with ``room`` columns of context, from its column's template.

        That has a NUL for the line's number, the start, the end, the left context, the match, the
        right context and each further field. In verbatim text, spaces take the place of the
        offsets, so that the number, the spaces and the left context fill ``edge`` columns.
        """
        longest: cython.Py_ssize_t = max(map(len, templates)) + 1
        kinds: cython.Py_ssize_t = len(templates)
        is_table: cython.bint = bool(origin.columns)
        padded = b"".join([each.ljust(longest, b"\0") for each in templates])
        held = array("q", [*origin.zeros, 1 << 62]), array("q", origin.lines)
        layouts = cython.cast(cython.p_uchar, address_of(padded))
        zeros = cython.cast(cython.p_longlong, address_of(held[0]))
        numbers = cython.cast(cython.p_longlong, address_of(held[1]))
        bounds = cython.cast(cython.p_uint, address_of(spans))
        source: Characters = characters_of(self._doc.text)
        tokens: cython.pointer[TokenSpan] = self._doc._tokens
        count: cython.Py_ssize_t = len(spans) // 2
        output: Buffer = Buffer()
        size: cython.Py_ssize_t = 0
        cell: cython.Py_ssize_t = 0
        counted: cython.Py_ssize_t = 0
        match: cython.Py_ssize_t
        field: cython.Py_ssize_t
        with cython.nogil:
            for match in range(count):
                first: cython.Py_ssize_t = bounds[2 * match]
                stop: cython.Py_ssize_t = bounds[2 * match + 1]
                while zeros[cell + 1] <= tokens[first].start:
                    cell += 1
                if counted < tokens[first].start and not is_table:
                    numbers[0] += lines_in(cython.address(source), counted, tokens[first].start)
                    counted = tokens[first].start
                left: cython.Py_ssize_t = self._reach(first, -1, room)
                right: cython.Py_ssize_t = self._reach(stop, 1, room)
                most: cython.Py_ssize_t = size + longest + edge + 64  # with three numbers
                for field in range(self._size // self._doc._count):
                    at: cython.Py_ssize_t = field * self._doc._count
                    most += MOST_BYTES * (self._at[at + right] - self._start(at + left) + 3)
                self._template = layouts + longest * (cell % kinds)
                number = self._literal(cython.cast(cython.p_uchar, output.reserve(most)) + size)
                out: cython.p_uchar = write_number(number, numbers[cell // kinds])
                if self._style == Style.VERBATIM:
                    spaces: cython.Py_ssize_t = edge - (out - number) + (left < first)
                    spaces -= self._cells[first] - self._cells[left]
                    spaces = spaces if spaces > 0 else 1
                    out = self._literal(out) + spaces
                    memset(out - spaces, ord(" "), spaces)
                else:
                    out = write_number(self._literal(out), tokens[first].start - zeros[cell])
                    out = write_number(self._literal(out), tokens[stop - 1].end - zeros[cell])
                out = self._words(self._words(out, left, first), first, stop)
                out = self._words(out, stop, right)
                for field in range(1, self._size // self._doc._count):
                    at = field * self._doc._count
                    out = self._words(out, at + first, at + stop)
                out = self._literal(out)
                if self._style == Style.VERBATIM and right == stop:
                    out -= 2  # the gap before the right context
                    out[-1] = ord("\n")
                size = out - cython.cast(cython.p_uchar, output.data)
        data: bytes = PyBytes_FromStringAndSize(cython.cast(cython.p_char, output.data), size)
        return data

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _join(self, column: Column, first: cython.Py_ssize_t, is_shared: cython.bint) -> cython.int:
        """If the words of one token share a value, as those of *au* do, it is written once."""
        prose = cython.cast(cython.p_uint, self._prose.data)
        text: Characters = column.characters
        at, cells, spans = self._at + first, self._cells + first, column.spans
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(column.count):
            end: cython.Py_ssize_t = at[i]
            used: cython.Py_ssize_t = cells[i]
            if not (is_shared and i and spans[i].start == spans[i - 1].start):
                for j in range(spans[i].start - column.origin, spans[i].end - column.origin):
                    code: cython.uint = code_at(cython.address(text), j)
                    if not _widths[code]:
                        with cython.gil:
                            char = chr(code)
                            _widths[code] = 1 + width(char) if visible(char) == char else _HIDDEN
                    is_hidden: cython.bint = _widths[code] == _HIDDEN
                    prose[end] = 0xFFFD if is_hidden and self._style == Style.VERBATIM else code
                    end, used = end + 1, used + (1 if is_hidden else _widths[code] - 1)
                if end == at[i]:
                    prose[end], end, used = ord("_"), end + 1, used + 1
                prose[end], end, used = ord(" "), end + 1, used + 1
            at[i + 1], cells[i + 1] = end, used
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _start(self, i: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Where a value starts, even if it was written for an earlier word of its token."""
        while i < self._size and self._at[i] == self._at[i + 1]:
            i -= 1
        return self._at[i]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _reach(
        self, edge: cython.Py_ssize_t, step: cython.int, room: cython.int
    ) -> cython.Py_ssize_t:
        """How far the context goes from one edge of a match, within its sentence and its room."""
        i: cython.Py_ssize_t = edge
        while i and not self._doc._tokens[i - 1].flags & SENTENCE_END:
            if step * (self._cells[i + step] - self._cells[edge]) - 1 > room:
                break
            i += step
        return i

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _literal(self, out: cython.p_uchar) -> cython.p_uchar:
        """Copy the template up to its next NUL."""
        rest: cython.p_uchar = self._template
        while rest[0]:
            out[0], out, rest = rest[0], out + 1, rest + 1
        self._template = rest + 1
        return out

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _words(
        self, out: cython.p_uchar, first: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> cython.p_uchar:
        start: cython.Py_ssize_t = self._start(first)
        end: cython.Py_ssize_t = self._at[stop] - 1 if first < stop else start
        out = self._literal(out)
        return write_escaped(out, cython.address(self._prose), start, end, self._style)  # type: ignore[no-any-return]
