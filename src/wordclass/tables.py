"""Tables as people and spreadsheets save them: perhaps a title, a header, and rows of cells.

Corpora, user dictionaries and the tables of ``tag --column`` all find their headers here.
"""

from __future__ import annotations

import csv
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from wordclass._native.light_typing import NamedTuple

__all__ = ["MOST_TITLE_LINES", "Header", "find_header", "split_cells", "unquote"]

MOST_TITLE_LINES = 20
_LONGEST_HEADER = 1 << 16  # characters


class Header(NamedTuple):
    place: int  # how many lines are above it
    delimiter: str  # a space stands for any run of white space
    names: list[str]


def find_header(
    lines: Iterable[str], delimiters: str, is_header: Callable[[Sequence[str], str], object]
) -> Header | None:
    """The first line whose cells and delimiter satisfy ``is_header``, with only a title above it.

    A line of a title has fewer cells than the header, or only one that is filled. No more of
    ``lines`` is read than it takes to find out.
    """
    above: list[str] = []
    for whole_line in islice(lines, MOST_TITLE_LINES + 1):
        line = whole_line[:_LONGEST_HEADER]
        for delimiter in delimiters:
            try:
                names = split_cells(line, delimiter)
                if is_header(names, delimiter):
                    rows = (split_cells(title, delimiter) for title in above)
                    if all(len(row) < len(names) or sum(map(bool, row)) < 2 for row in rows):
                        return Header(len(above), delimiter, names)
            except ValueError:
                continue
        above.append(line)
    return None


def split_cells(line: str, delimiter: str) -> list[str]:
    """One line's cells, without their quotes and outer spaces. ``ValueError`` if it is not CSV."""
    if delimiter in ",;|" and '"' in line:
        try:
            # A line at a time, so that a stray quote cannot swallow the rows after it.
            [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        except csv.Error as error:
            raise ValueError(f"the row cannot be read: {error}") from None
        return list(map(str.strip, cells))
    cells = list(map(str.strip, line.split(None if delimiter == " " else delimiter)))
    return [unquote(cell).strip() for cell in cells] if '"' in line else cells


def unquote(cell: str) -> str:
    """Quotes that close inside a cell, as in ``"a" and "b"``, are part of its text."""
    inside = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inside.replace('""', "")
    return inside.replace('""', '"') if is_quoted else cell
