"""Batches of a table's rows that remember how they were written, and JSON Lines as such a table."""

from __future__ import annotations

import base64
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from wordclass._native.light_typing import Any, NamedTuple
from wordclass.errors import DataError
from wordclass.files import TextFile, split_lines

__all__ = [
    "RowBatch",
    "added_name",
    "cell_name",
    "find_column",
    "json_rows",
    "json_text",
    "matching_columns",
]

_NAMES_SHOWN = 20


class RowBatch(NamedTuple):
    """A row is written as its head, its new cells and its tail. A blank one has no head."""

    heads: list[str | None]
    texts: list[str | None]  # to be tagged: one for each column of each row that has a head
    tails: list[str]
    lines: list[int]  # on which each row with a head starts; in Parquet, its number

    def add(self, head: str | None, texts: Iterable[str | None], tail: str) -> None:
        self.heads.append(head)
        self.texts.extend(texts)
        self.tails.append(tail)

    def add_object(self, line: str, texts: Iterable[str | None]) -> None:
        """Add a row that is a JSON object with some key, ready for more keys."""
        end = line.rindex("}")
        self.add(
            line[:end], texts, line[end:] if line.endswith(("\n", "\r")) else f"{line[end:]}\n"
        )


def _as_json_string(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_as_json_string).encode


def json_text(value: Any) -> str:
    """``value`` as strict JSON: bytes are base64, and NaN and the infinities are null."""
    try:
        return _encode(value)
    except ValueError:
        return _encode(_finite(value))


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


def added_name(column: str) -> str:
    return f"{column}_tagged"


def cell_name(file: str, column: str, index: int) -> str:
    return f"{file}, the {column!r} of record {index + 1}"


def find_column(names: Sequence[str], column: str, place: str, adds: bool) -> int:
    """Where ``column`` is among ``names``; a ``DataError`` if it is not there just once.

    If a column of tags is to be added, its name must be free.
    """
    matches = matching_columns(names, column)
    if not matches:
        shown = ", ".join(f"{name!r:.40}" for name in names[:_NAMES_SHOWN]) or "none"
        raise DataError(f"{place}: there is no column {column!r}; the columns are {shown}")
    if len(matches) > 1:
        raise DataError(f"{place}: {len(matches)} columns are named {column!r}; rename the others")
    if adds and added_name(column) in names:
        raise DataError(f"{place}: there is a column {added_name(column)!r} already; remove it")
    return matches[0]


def matching_columns(names: Sequence[str], column: str) -> list[int]:
    """Failing an exact match, letter case and outer spaces are ignored."""
    loose = column.strip().casefold()
    return [i for i, name in enumerate(names) if name == column] or [
        i for i, name in enumerate(names) if name.strip().casefold() == loose
    ]


def json_rows(file: TextFile, columns: Sequence[str], adds: bool = True) -> Iterator[RowBatch]:
    """A row that lacks a key counts as null, unless all of them do."""
    number = 0
    keys = [_Key(column, adds) for column in columns]
    for block in file.line_blocks():
        rows = RowBatch([], [], [], [])
        for line in split_lines(block):
            number += 1
            if line.isspace():
                rows.add(None, (), line)
                continue
            place = f"{file.name}, line {number}"
            row = _json_object(line, place)
            texts = [key.text_in(row, place) for key in keys]
            rows.lines.append(number)
            rows.add_object(line if row else json_text(dict.fromkeys(columns)), texts)
        yield rows
    for key in keys:
        if key.complain and not key.is_found:
            key.complain()


class _Key:
    def __init__(self, column: str, adds: bool) -> None:
        self._column, self._added = column, added_name(column) if adds else None
        self.is_found = False
        # Raises the error of the first row that lacked the key.
        self.complain: Callable[[], int] | None = None

    def text_in(self, row: dict[str, Any], place: str) -> str | None:
        key = self._column
        if key not in row or self._added in row:
            names = list(row)
            find = partial(find_column, names, key, place, self._added is not None)
            if self._added not in row and not matching_columns(names, key):
                self.complain = self.complain or find
                return None
            key = names[find()]
        self.is_found = True
        text = row[key]
        if isinstance(text, float) and math.isnan(text):
            return None
        if not isinstance(text, str | None):
            raise DataError(f"{place}: {key!r} should be text or null, not {text!r:.60}")
        return text


def _json_object(line: str, place: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise DataError(f"{place}: expected one JSON object on the line ({cause})") from None
    if not isinstance(row, dict):
        raise DataError(f"{place}: expected a JSON object, but found {line.strip()!r:.60}")
    return row
