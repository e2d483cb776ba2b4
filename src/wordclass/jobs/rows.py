"""Reads CSV and JSON Lines in batches that remember their rows exactly as they were written."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from wordclass.errors import DataError
from wordclass.formats.files import MAX_LINE, TextFile

__all__ = ["CsvTable", "Rows", "added_name", "find_column", "json_rows", "json_text"]

_DELIMITERS = {"csv": ",;\t|", "tsv": "\t,;|"}
_MOST_TITLE_LINES = 20
_NAMES_SHOWN = 20


class Rows(NamedTuple):
    """Each row is written as its head, its tagged cell and its tail; a blank one as its tail."""

    cells: list[str | None]
    heads: list[str]
    tails: list[str]
    is_blank: list[bool]

    def add(self, cell: str | None, head: str, tail: str, is_blank: bool = False) -> None:
        self.cells.append(cell)
        self.heads.append(head)
        self.tails.append(tail)
        self.is_blank.append(is_blank)

    def add_object(self, cell: str | None, text: str, name: str) -> None:
        """Add a row that is a JSON object with some key, ready for the value of ``name``."""
        end = text.rindex("}")
        tail = text[end:] if text.endswith(("\n", "\r")) else f"{text[end:]}\n"
        self.add(cell, f"{text[:end]},{json_text(name)}:", tail)


json_text: Callable[[Any], str] = json.JSONEncoder(ensure_ascii=False, default=str).encode


def added_name(column: str) -> str:
    return f"{column}_tagged"


def find_column(names: Sequence[str], column: str, place: str) -> int:
    """Where ``column`` is among ``names``. Failing an exact match, case and spaces are ignored."""
    matches = _matches(names, column)
    if not matches:
        shown = ", ".join(f"{name!r:.40}" for name in names[:_NAMES_SHOWN]) or "none"
        raise DataError(f"{place}: there is no column {column!r}; the columns are {shown}")
    if len(matches) > 1:
        raise DataError(f"{place}: {len(matches)} columns are named {column!r}; rename the others")
    if added_name(column) in names:
        raise DataError(f"{place}: there is a column {added_name(column)!r} already; remove it")
    return matches[0]


def _matches(names: Sequence[str], column: str) -> list[int]:
    loose = column.strip().casefold()
    return [i for i, name in enumerate(names) if name == column] or [
        i for i, name in enumerate(names) if name.strip().casefold() == loose
    ]


class CsvTable:
    """The header is the first line that names the column, and settles the delimiter."""

    def __init__(self, file: TextFile, kind: str, column: str) -> None:
        self._file, self._column = file, column
        self._is_between_blocks = False
        # Only the command reads tables, so no other program's setting is at stake.
        csv.field_size_limit(MAX_LINE)
        lines = self._lines()
        above: list[str] = []
        for line in islice(lines, _MOST_TITLE_LINES):
            if delimiter := _delimiter(line, above, _DELIMITERS[kind], column):
                break
            above.append(line)
        else:
            # Either a name has a line break in it, or the error lists the first row's names.
            delimiter = max(_DELIMITERS[kind], key="".join(above[:1]).count)
            lines, line, above = chain(above, lines), "", []
        self.delimiter, self._line = delimiter, len(above) + 1
        self._records = self._parse(chain([line] if line else [], lines))
        self._names, header = next(((f, text) for f, text in self._records if f), ([], ""))
        self._place = find_column(self._names, column, f"{file.name}, line {self._line}")
        self._ending = header[len(header.rstrip("\r\n")) :] or "\n"
        head, tail = self._split(header)
        self.header = f"{''.join(above)}{head}{delimiter}{self.quoted(added_name(column))}{tail}"

    def quoted(self, cell: str) -> str:
        is_plain = self.delimiter not in cell and '"' not in cell and "\n" not in cell
        return cell if is_plain else '"' + cell.replace('"', '""') + '"'

    def batches(self, as_json: bool) -> Iterator[Rows]:
        """Rows in batches, each as soon as it has arrived."""
        width, name = len(self._names), added_name(self._column)
        if as_json and len(set(self._names)) < width:
            raise DataError(f"{self._file.name}: two columns share a name, which JSON cannot keep")
        rows = Rows([], [], [], [])
        for fields, text in self._records:
            if len(fields) > width:
                raise DataError(
                    f"{self._file.name}, line {self._line}: the row has {len(fields)} fields, but "
                    f"the header has {width}; quote any cell that holds {self.delimiter!r}"
                )
            cell = fields[self._place] if self._place < len(fields) else None
            if not text.strip():
                rows.add(None, "", "" if as_json else text, is_blank=True)
            elif as_json:
                rows.add_object(cell, json_text(dict(zip(self._names, fields, strict=False))), name)
            else:
                head, tail = self._split(text)
                rows.add(cell, head + self.delimiter * (width + 1 - len(fields)), tail)
            if self._is_between_blocks:
                yield rows
                rows = Rows([], [], [], [])
        yield rows

    def _split(self, text: str) -> tuple[str, str]:
        head = text.rstrip("\r\n")
        return head, text[len(head) :] or self._ending

    def _lines(self) -> Iterator[str]:
        # A block may end inside a quoted cell, and then its batch ends with that row.
        for block in self._file.line_blocks():
            *lines, last = io.StringIO(block, newline="")
            yield from lines
            self._is_between_blocks = True
            yield last

    def _parse(self, lines: Iterator[str]) -> Iterator[tuple[list[str], str]]:
        """Each row's fields and its text. Meanwhile ``_line`` is where the row starts."""

        def recorded() -> Iterator[str]:
            for line in lines:
                record.append(line)
                yield line

        record: list[str] = []
        try:
            for fields in csv.reader(recorded(), delimiter=self.delimiter, strict=True):
                yield fields, "".join(record)
                self._line += len(record)
                self._is_between_blocks = False
                record.clear()
        except csv.Error as error:
            raise DataError(
                f"{self._file.name}, line {self._line}: the row cannot be read ({error}); a cell "
                'that starts with " must end with one, and have every " inside it doubled'
            ) from None


def _delimiter(line: str, above: Sequence[str], delimiters: str, column: str) -> str | None:
    """The one that makes ``line`` a header, and every line ``above`` no more than a title."""
    for delimiter in delimiters:
        try:
            *titles, names = [next(csv.reader([t], delimiter=delimiter)) for t in (*above, line)]
        except csv.Error:
            return None
        is_narrow = (len(row) < len(names) or sum(map(bool, row)) < 2 for row in titles)
        if _matches(names, column) and all(is_narrow):
            return delimiter
    return None


def json_rows(file: TextFile, column: str) -> Iterator[Rows]:
    """A row that lacks the key counts as null, unless all of them do."""
    number, name = 0, added_name(column)
    is_found, complain = False, None
    for block in file.line_blocks():
        rows = Rows([], [], [], [])
        for line in io.StringIO(block, newline=""):
            number += 1
            if not line.strip():
                rows.add(None, "", line, is_blank=True)
                continue
            place = f"{file.name}, line {number}"
            row = _json_object(line, place)
            key = column
            if column not in row or name in row:
                find = partial(find_column, list(row), column, place)
                key = list(row)[find()] if name in row or _matches(list(row), column) else column
                complain = complain or find
            is_found = is_found or key in row
            cell = row.get(key)
            if isinstance(cell, float) and cell != cell:
                cell = None
            if not isinstance(cell, str | None):
                raise DataError(f"{place}: {key!r} should be text or null, not {cell!r:.60}")
            rows.add_object(cell, line if row else "{" + f"{json_text(column)}:null}}", name)
        yield rows
    if complain and not is_found:
        complain()


def _json_object(line: str, place: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise DataError(f"{place}: expected one JSON object on the line ({cause})") from None
    if not isinstance(row, dict):
        raise DataError(f"{place}: expected a JSON object, but found {line.strip()!r:.60}")
    return row
