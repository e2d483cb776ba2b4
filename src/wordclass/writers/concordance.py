"""A pattern's matches as lines, or as strings to count. ``spans`` come from ``Pattern.spans``."""

import unicodedata
from array import array
from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.libc.string import memset
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenSpan
from cython.cimports.wordclass.columns import Column
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.writers.concordance import Slot
from cython.cimports.wordclass.writers.escaping import MOST_BYTES, Style, write_escaped

from wordclass._native.memory import zeroed
from wordclass.printable import visible
from wordclass.writers.escaping import STYLES

__all__ = ["SLOTS", "Concordance", "joined", "width"]

# What stands for each in a template, which is otherwise UTF-8. "field" is the next of the others.
_NAMES = ["line", "start", "end", "left", "match", "right", "field", "padding", "gap", "stop"]
SLOTS = {name: bytes([Slot.LINE + place]) for place, name in enumerate(_NAMES)}

_WIDTHS = zeroed(0x110000)  # one more than each character's, once it has been met
_HIDDEN = cython.declare(cython.uchar, 4)  # would steer a terminal
_widths = cython.declare(cython.p_uchar, cython.cast(cython.p_uchar, address_of(_WIDTHS)))


def width(text: str) -> int:
    """How many columns of a terminal it takes."""
    spacing = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return sum([1 + (unicodedata.east_asian_width(char) in ("W", "F")) for char in spacing])


def joined(column: list[Any], spans: Any) -> list[str]:
    """Each match's values, with spaces between them and ``_`` for an empty one."""
    bounds: cython.p_uint = cython.cast(cython.p_uint, address_of(spans))
    found = []
    for _ in range(len(spans) // 2):
        if bounds[1] == bounds[0] + 1:
            found.append(column[bounds[0]] or "_")
        else:
            found.append(" ".join([value or "_" for value in column[bounds[0] : bounds[1]]]))
        bounds += 2
    return found


@cython.final
@cython.cclass
class Concordance:
    """A ``Doc``'s forms with a space after each, so that a match or its context is one stretch."""

    _doc: Doc
    _style: cython.int
    _room: cython.Py_ssize_t
    _memory: Buffer
    _prose: Characters
    _fields: cython.Py_ssize_t
    _at: cython.p_longlong  # for each word of each field, the characters that come before it
    _cells: cython.p_longlong  # and the columns

    def __init__(self, doc: Doc, fields: Sequence[Column], style: str, room: int) -> None:
        """Other ``fields`` follow the forms. ``room`` is the columns of context on each side."""
        self._doc, self._fields, self._style, self._room = doc, len(fields), STYLES[style], room
        columns, count = [doc._column("form"), *fields], (len(fields) + 1) * doc._count
        size: cython.Py_ssize_t = 2 * count
        column: Column
        i: cython.Py_ssize_t
        for column in columns:
            for i in range(doc._count):
                size += column.spans[i].end - column.spans[i].start
        self._memory = Buffer()
        self._at = cython.cast(cython.p_longlong, self._memory.reserve(16 * (count + 1) + 4 * size))
        self._cells = self._at + cython.cast(cython.Py_ssize_t, count + 1)
        self._prose.data, self._prose.width = self._cells + (self._cells - self._at), 4
        self._at[0] = self._cells[0] = 0
        for i, column in enumerate(columns):
            with cython.nogil:
                self._join(column, self._at + i * doc._count, self._cells + i * doc._count)

    def lines(
        self,
        spans: Any,
        templates: Sequence[bytes],
        edge: cython.Py_ssize_t,
        origins: Sequence[int],
        lines: Sequence[int],
        is_table: cython.bint,
    ) -> bytes:
        """A line for each match. The line's number, padding and left context fill ``edge`` columns.

        Offsets count from the last of the ``origins`` before them. In a table those are the cells,
        whose rows start on ``lines``, and each column has its own template.
        """
        longest: cython.Py_ssize_t = max(map(len, templates)) + 1
        kinds: cython.Py_ssize_t = len(templates)
        held = (
            b"".join([each.ljust(longest, SLOTS["stop"]) for each in templates]),
            array("q", [*origins, 1 << 62]),
            array("q", lines),
        )
        layouts = cython.cast(cython.p_uchar, address_of(held[0]))
        starts = cython.cast(cython.p_longlong, address_of(held[1]))
        numbers = cython.cast(cython.p_longlong, address_of(held[2]))
        bounds = cython.cast(cython.p_uint, address_of(spans))
        source: Characters = characters_of(self._doc.text)
        newline: cython.uint = ord("\n") if "\n" in self._doc.text else ord("\r")
        tokens: cython.pointer[TokenSpan] = self._doc._tokens
        count: cython.Py_ssize_t = len(spans) // 2
        output: Buffer = Buffer()
        size: cython.Py_ssize_t = 0
        cell: cython.Py_ssize_t = 0
        counted: cython.Py_ssize_t = 0
        match: cython.Py_ssize_t
        with cython.nogil:
            for match in range(count):
                first: cython.Py_ssize_t = bounds[2 * match]
                stop: cython.Py_ssize_t = bounds[2 * match + 1]
                while starts[cell + 1] <= tokens[first].start:
                    cell += 1
                while counted < tokens[first].start and not is_table:
                    numbers[0] += code_at(cython.address(source), counted) == newline
                    counted += 1
                left: cython.Py_ssize_t = self._reach(first, -1)
                right: cython.Py_ssize_t = self._reach(stop, 1)
                used: cython.Py_ssize_t = self._cells[first] - self._cells[left] - (left < first)
                most: cython.Py_ssize_t = longest + edge + 64  # with three numbers
                field: cython.Py_ssize_t
                for field in range(self._fields + 1):
                    at: cython.p_longlong = self._at + field * self._doc._count
                    most += MOST_BYTES * (at[right] - at[left] + 3)
                out = cython.cast(cython.p_uchar, output.reserve(size + most)) + size
                slot: cython.p_uchar = layouts + longest * (cell % kinds)
                field = 0
                while slot[0] != Slot.STOP:
                    before: cython.p_uchar = out
                    if slot[0] < Slot.LINE:
                        out[0] = slot[0]
                        out += 1
                    elif slot[0] == Slot.LINE:
                        out = _number(out, numbers[cell // kinds])
                        used += out - before
                    elif slot[0] == Slot.START:
                        out = _number(out, tokens[first].start - starts[cell])
                    elif slot[0] == Slot.END:
                        out = _number(out, tokens[stop - 1].end - starts[cell])
                    elif slot[0] == Slot.LEFT:
                        out = self._words(out, left, first)
                    elif slot[0] == Slot.MATCH:
                        out = self._words(out, first, stop)
                    elif slot[0] == Slot.RIGHT:
                        out = self._words(out, stop, right)
                    elif slot[0] == Slot.FIELD:
                        field += self._doc._count
                        out = self._words(out, field + first, field + stop)
                    else:
                        spaces: cython.Py_ssize_t = 2 * (right > stop)
                        if slot[0] == Slot.PADDING:
                            spaces = edge - used if edge > used else 1
                        memset(out, ord(" "), spaces)
                        out += spaces
                    slot += 1
                size = out - cython.cast(cython.p_uchar, output.data)
        data: bytes = PyBytes_FromStringAndSize(cython.cast(cython.p_char, output.data), size)
        return data

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _join(self, column: Column, at: cython.p_longlong, cells: cython.p_longlong) -> cython.int:
        prose = cython.cast(cython.p_uint, self._prose.data)
        text: Characters = column.characters
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(column.count):
            out: cython.p_uint = prose + at[i]
            used: cython.Py_ssize_t = 1
            out[0] = ord("_")
            for j in range(
                column.spans[i].start - column.origin, column.spans[i].end - column.origin
            ):
                code: cython.uint = code_at(cython.address(text), j)
                if not _widths[code]:
                    with cython.gil:
                        char = chr(code)
                        _widths[code] = 1 + width(char) if visible(char) == char else _HIDDEN
                is_hidden: cython.bint = _widths[code] == _HIDDEN
                out[0] = 0xFFFD if is_hidden and self._style == Style.VERBATIM else code
                used += 1 if is_hidden else _widths[code] - 1
                out += 1
            is_empty: cython.bint = out == prose + at[i]
            out[is_empty] = ord(" ")
            at[i + 1], cells[i + 1] = out + is_empty + 1 - prose, cells[i] + used + is_empty
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _reach(self, edge: cython.Py_ssize_t, step: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """How far the context goes from one edge of a match, within its sentence and its room."""
        i: cython.Py_ssize_t = edge
        while i and not self._doc._tokens[i - 1].flags & SENTENCE_END:
            if step * (self._cells[i + step] - self._cells[edge]) - 1 > self._room:
                break
            i += step
        return i

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _words(
        self, out: cython.p_uchar, first: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> cython.p_uchar:
        end: cython.Py_ssize_t = self._at[stop] - (first < stop)
        return write_escaped(out, cython.address(self._prose), self._at[first], end, self._style)  # type: ignore[no-any-return]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _number(out: cython.p_uchar, value: cython.longlong) -> cython.p_uchar:
    if value >= 10:
        out = _number(out, value // 10)
    out[0] = ord("0") + value % 10
    return out + 1
