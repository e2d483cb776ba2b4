"""A pattern's matches as columns, and those as lines. ``spans`` come from ``Pattern.spans``."""

from array import array
from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at
from cython.cimports.wordclass._native.tokens import SENTENCE_END
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.writers.escaping import MOST_BYTES, write_escaped

from wordclass.printable import visible
from wordclass.query.scanning import Memo
from wordclass.writers.escaping import STYLES

__all__ = ["aligned", "contexts", "joined", "places", "rows", "width"]


def width(text: str) -> int:
    """How many columns of a terminal it takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


_WIDTHS = Memo(width)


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


def places(doc: Doc, spans: Any, line: cython.Py_ssize_t, offset: cython.Py_ssize_t) -> Any:
    """Each match's line, start and end in a file that has the ``Doc`` at that line and offset."""
    bounds: cython.p_uint = cython.cast(cython.p_uint, address_of(spans))
    text: Characters = characters_of(doc.text)
    lines, starts, ends = [], [], []
    newline: cython.uint = ord("\n") if "\n" in doc.text else ord("\r")
    done: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for _ in range(len(spans) // 2):
        start: cython.Py_ssize_t = doc._tokens[bounds[0]].start
        for i in range(done, start):
            line += code_at(cython.address(text), i) == newline
        done = max(done, start)
        lines.append(line)
        starts.append(offset + start)
        ends.append(offset + doc._tokens[bounds[1] - 1].end)
        bounds += 2
    return lines, starts, ends


def contexts(doc: Doc, spans: Any, room: cython.Py_ssize_t, is_shown: cython.bint) -> Any:
    """The words of its sentence that fit in ``room`` before each match, its own, and those after.

    A fourth column has the width of the first.
    """
    forms: list[str] = doc.forms
    prose: str = " ".join(forms)
    if is_shown and not prose.isprintable():
        forms = list(map(visible, forms))
        prose = " ".join(forms)
    memory = array("q", [0]) * (2 * doc._count + 2)
    # For each word, the characters and the columns that come before it.
    at: cython.p_longlong = cython.cast(cython.p_longlong, address_of(memory))
    cells: cython.p_longlong = at + doc._count + 1
    i: cython.Py_ssize_t
    for i in range(doc._count):
        size: cython.Py_ssize_t = len(forms[i])
        at[i + 1] = at[i] + size + 1
        cells[i + 1] = (
            cells[i] + 1 + (size if characters_of(forms[i]).width == 1 else _WIDTHS[forms[i]])
        )
    bounds: cython.p_uint = cython.cast(cython.p_uint, address_of(spans))
    lefts, matches, rights, widths = [], [], [], []
    for _ in range(len(spans) // 2):
        first: cython.Py_ssize_t = bounds[0]
        stop: cython.Py_ssize_t = bounds[1]
        while first and not doc._tokens[first - 1].flags & SENTENCE_END:
            if cells[bounds[0]] - cells[first - 1] - 1 > room:
                break
            first -= 1
        while not doc._tokens[stop - 1].flags & SENTENCE_END:
            if cells[stop + 1] - cells[bounds[1]] - 1 > room:
                break
            stop += 1
        lefts.append(prose[at[first] : at[bounds[0]] - 1] if first < bounds[0] else "")
        matches.append(prose[at[bounds[0]] : at[bounds[1]] - 1])
        rights.append(prose[at[bounds[1]] : at[stop] - 1])
        widths.append(cells[bounds[0]] - cells[first] - (first < bounds[0]))
        bounds += 2
    return lefts, matches, rights, widths


def aligned(
    file: str, labels: list[Any], context: Any, edge: cython.Py_ssize_t, styles: Sequence[str]
) -> bytes:
    """Lines whose left context ends at the column ``edge``. ``styles`` are a terminal's codes."""
    faint, strong, plain = styles
    edge -= width(file) + 1
    lines = []
    for number, left, match, right, used in zip(labels, *context):  # noqa: B905
        label: str = f"{number}"
        gap: cython.Py_ssize_t = edge - (len(label) if type(number) is int else width(label)) - used
        lines.append(
            f"{faint}{file}:{label}{plain}{' ' * max(gap, 1)}{left}  {strong}{match}{plain}"
            f"{'  ' if right else ''}{right}\n"
        )
    return "".join(lines).encode()


def rows(texts: Sequence[str], columns: list[list[Any]], style: str) -> bytes:
    """Rows in which escaped strings or numbers stand between ``texts``."""
    pieces: list[bytes] = [each.encode() for each in texts]
    escaping: cython.int = STYLES[style]
    memory: Buffer = Buffer()
    size: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    j: cython.Py_ssize_t
    for i in range(len(columns[0])):
        for j in range(len(pieces)):
            piece: bytes = pieces[j]
            value: str = f"{columns[j][i]}" if j < len(columns) else ""
            room: cython.Py_ssize_t = size + len(piece) + MOST_BYTES * (len(value) + 1)
            out: cython.p_uchar = cython.cast(cython.p_uchar, memory.reserve(room))
            memcpy(out + size, cython.cast(cython.p_char, piece), len(piece))
            text: Characters = characters_of(value)
            end = write_escaped(
                out + size + len(piece), cython.address(text), 0, len(value), escaping
            )
            size = end - out
    data: bytes = PyBytes_FromStringAndSize(cython.cast(cython.p_char, memory.reserve(0)), size)
    return data
