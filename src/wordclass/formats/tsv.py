"""Reads a table with a word a row, in whatever order a spreadsheet has left the rows."""

from __future__ import annotations

import csv
from array import array
from typing import NamedTuple

import numpy as np

from wordclass.formats.builder import Builder, Lines, Numbering, label
from wordclass.formats.escapes import unescape
from wordclass.formats.spreadsheet import unguard
from wordclass.formats.vertical import TAG_HEADINGS, WORD_HEADINGS

__all__ = ["looks_like_tsv", "read_tsv"]


class _Header(NamedTuple):
    delimiter: str
    names: list[str]

    def column(self, *names: str) -> int:
        """The first of ``names`` that there is, or else the empty cell that ends each row."""
        return next((self.names.index(name) for name in names if name in self.names), -1)


def looks_like_tsv(line: str) -> bool:
    return _header(line) is not None


def read_tsv(lines: Lines, builder: Builder) -> None:
    lines = iter(lines)
    # Whatever stands above the header is a title.
    for builder.line, line in lines:
        if header := _header(line):
            break
    else:
        return
    file, sentence, start, upos = map(header.column, ("file", "sentence", "start", "upos"))
    word, tag = header.column(*WORD_HEADINGS), header.column(*TAG_HEADINGS)
    needed = max(file, sentence, start, upos, word, tag) + 1
    places = _Places(builder)
    for builder.line, line in lines:
        cells = _cells(line, header.delimiter, builder)
        if not any(cells):
            continue
        if len(cells) < needed or any(cells[len(header.names) :]):
            raise builder.error(
                f"the header has {len(header.names)} columns, but this row has {len(cells)}"
            )
        cells.append("")
        if cells[sentence].lower() == "sentence":
            places.start_again()
            continue
        if not cells[word]:
            raise builder.error("the row has no word")
        places.add(cells[file], cells[sentence], cells[start] if start >= 0 else None)
        builder.add(unescape(unguard(cells[word])), label(cells[upos]), label(unguard(cells[tag])))
    places.sort_tokens()


def _header(line: str) -> _Header | None:
    for delimiter in "\t,; ":
        parts = line[:1000].split(None if delimiter == " " else delimiter)
        names = [name.strip().strip('"').lower() for name in parts]
        if all(
            {*names} & {*kind} for kind in (["sentence"], WORD_HEADINGS, (*TAG_HEADINGS, "upos"))
        ):
            return _Header(delimiter, names)
    return None


def _cells(line: str, delimiter: str, builder: Builder) -> list[str]:
    if '"' not in line:
        return [cell.strip() for cell in line.split(None if delimiter == " " else delimiter)]
    try:
        # A line at a time, so that a stray quote cannot swallow the rows after it.
        [cells] = csv.reader(
            [line.rstrip(" ")], delimiter=delimiter, skipinitialspace=True, strict=True
        )
    except csv.Error as error:
        raise builder.error(
            f'the row cannot be read ({error}); a cell that is one " is written """"'
        ) from None
    return [cell.strip() for cell in cells]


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
