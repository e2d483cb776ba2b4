"""Reads a table with a word a row, in whatever order a spreadsheet has left the rows."""

from __future__ import annotations

import csv
from array import array

import numpy as np

from wordclass.formats.builder import Builder, Lines, Numbering, label
from wordclass.formats.escapes import unescape
from wordclass.formats.recognise import TAG_HEADINGS, WORD_HEADINGS, table_header
from wordclass.formats.spreadsheet import unguard

__all__ = ["read_tsv"]


def read_tsv(lines: Lines, builder: Builder) -> None:
    lines = iter(lines)
    # Whatever stands above the header is a title.
    delimiter, names = next(filter(None, (table_header(line) for _, line in lines)))
    # A column that the table lacks is the empty cell that is added to each row.
    file, sentence, start, upos, word, tag = (
        next((names.index(name) for name in headings if name in names), -1)
        for headings in (["file"], ["sentence"], ["start"], ["upos"], WORD_HEADINGS, TAG_HEADINGS)
    )
    needed = max(file, sentence, start, upos, word, tag) + 1
    places = _Places(builder)
    for builder.line, line in lines:
        cells = _cells(line, delimiter, builder)
        if not any(cells):
            continue
        if len(cells) < needed or any(cells[len(names) :]):
            raise builder.error(
                f"the header has {len(names)} columns, but this row has {len(cells)}"
            )
        cells.append("")
        if cells[sentence].lower() == "sentence":
            places.start_again()
            continue
        if not cells[word]:
            raise builder.error("the row has no word")
        places.add(cells[file], cells[sentence], cells[start] if start >= 0 else None)
        xpos = label(cells[tag])
        builder.add(unguard(unescape(cells[word])), label(cells[upos]), xpos and unguard(xpos))
    places.sort_tokens()


def _cells(line: str, delimiter: str, builder: Builder) -> list[str]:
    if delimiter in ",;" and '"' in line:
        try:
            # A line at a time, so that a stray quote cannot swallow the rows after it.
            [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        except csv.Error as error:
            raise builder.error(f"the row cannot be read: {error}") from None
        return [cell.strip() for cell in cells]
    cells = list(map(str.strip, line.split(None if delimiter == " " else delimiter)))
    return list(map(_unquote, cells)) if '"' in line else cells


def _unquote(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if is_quoted else cell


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
