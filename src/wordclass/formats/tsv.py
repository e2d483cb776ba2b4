"""Reads a table with a word a row, in whatever order a spreadsheet has left the rows."""

from __future__ import annotations

from array import array

import numpy as np

from wordclass.formats.builder import Builder, Lines, Numbering, label
from wordclass.formats.escapes import unescape
from wordclass.formats.spreadsheet import unguard
from wordclass.formats.table import find_header

__all__ = ["read_tsv"]


def read_tsv(lines: Lines, builder: Builder) -> None:
    lines = iter(lines)
    # Whatever stands above the header is a title.
    number, header = next((n, found) for n, line in lines if (found := find_header(line)))
    header.warn_of_rivals(f"{builder.corpus.name}, line {number}")
    _, _, word, tag, upos, file, sentence, start = header
    items: dict[tuple[str, str, str], int] = {}
    places = _Places(builder)
    for builder.line, line in lines:
        try:
            cells = header.cells(line)
        except ValueError as error:
            raise builder.error(str(error)) from None
        if cells is None:
            continue
        if header.is_repeated_in(cells):
            places.start_again()
            continue
        places.add(cells[file], cells[sentence], cells[start] if start >= 0 else None)
        row = cells[word], cells[upos], cells[tag]
        if row not in items:
            xpos = label(row[2])
            text = unguard(unescape(row[0]))
            items[row] = builder.item(text, label(row[1]), xpos and unguard(xpos))
        builder.tokens.append(items[row])
    places.sort_tokens()


class _Places:
    """Where each row belongs: its file, its sentence, and its offset if the table has those."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        # A file's name, after the number of tables that were joined end to end before its own.
        self._files: Numbering[tuple[int, str]] = Numbering()
        self._table = 0
        self._rows = array("q")

    def start_again(self) -> None:
        self._table += 1

    def add(self, file: str, sentence: str, start: str | None) -> None:
        line = self._builder.line
        offset = line if start is None else self._number("start", start)
        file_number = self._files[self._table, file]
        self._rows.extend((file_number, self._number("sentence", sentence), offset, line))

    def _number(self, column: str, cell: str) -> int:
        # Some programs save whole numbers as 12.0.
        digits = cell.removesuffix(".0")
        if not digits.isdecimal() or len(digits) > 18:
            raise self._builder.error(f"{column} should be a whole number, not {cell!r:.40}")
        return int(digits)

    def sort_tokens(self) -> None:
        builder = self._builder
        rows = np.asarray(self._rows).reshape(-1, 4)
        order = np.lexsort(rows[:, 2::-1].T)
        if (order[1:] < order[:-1]).any():
            # The files' first order is lost, and any way of sorting should give one corpus.
            ranks = {file: rank for rank, file in enumerate(sorted(self._files))}
            rows[:, 0] = np.array([ranks[file] for file in self._files])[rows[:, 0]]
            order = np.lexsort(rows[:, 2::-1].T)
        rows = rows[order]
        same = rows[1:, :3] == rows[:-1, :3]
        for twice in np.flatnonzero(same.all(axis=1))[:1]:
            builder.line = rows[twice + 1, 3]
            raise builder.error(
                f"this row has the same file, sentence and start as line {rows[twice, 3]}"
            )
        np.asarray(builder.tokens)[:] = np.asarray(builder.tokens)[order]
        builder.corpus.starts.extend((np.flatnonzero(~same[:, :2].all(axis=1)) + 1).tolist())
