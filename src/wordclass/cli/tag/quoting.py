"""Tells plain TSV, where a quote is text, from TSV that is quoted as pandas and Excel write it."""

from __future__ import annotations

from collections.abc import Iterable

__all__ = ["is_quoted"]

_MOST_READ_AHEAD = 1 << 22  # characters
# Besides a cell with a quote, a tab or a line break, Excel quotes one with its list separator.
_LIST_SEPARATORS = frozenset(",;")


def is_quoted(lines: Iterable[str], width: int) -> bool | None:
    """Read rows of ``width`` columns until one fits only one kind. ``None`` if both kinds fit.

    The rows are plain unless their quotes are just those that a program would have written.
    """
    has_bare_comma = False
    doubtful: list[list[list[str]]] = []  # runs of whole rows that may also be one quoted row
    rows: list[list[str]] = []  # the lines of the row so far, if it is quoted
    is_open, closed, has_doubled, read = False, 0, False, 0
    for line in lines:
        cells = line.rstrip("\r\n").split("\t")
        for cell in cells:
            if is_open or cell.startswith('"'):
                body = cell if is_open else cell[1:]
                single = body.replace('""', "")
                has_doubled |= single != body or (cell == '""' and not is_open)
                is_needless = not (is_open or has_doubled) and _LIST_SEPARATORS.isdisjoint(cell)
                is_open = not single.endswith('"')
                if '"' in single[:-1] or (is_needless and not is_open):
                    return False
            elif '"' in cell:
                return False
            else:
                has_bare_comma |= "," in cell
            closed += not is_open
        if line.strip("\r\n"):
            rows.append(cells)
        read += len(line)
        if not is_open:
            is_split = any(len(row) != closed for row in rows) or len(rows) > 1
            if has_doubled or (is_split and any(len(row) != width for row in rows)):
                return closed == width or has_doubled
            if is_split:
                doubtful.append(rows)
            rows, closed = [], 0
        if read > _MOST_READ_AHEAD:
            if is_open:
                return any(len(row) != width for row in rows)
            break
    if is_open:
        return False
    if doubtful:
        return False if width > 1 and all(map(_are_alike, doubtful)) else None
    return not has_bare_comma


def _are_alike(rows: list[list[str]]) -> bool:
    """Whether each column holds one kind of cell, numbers or text, as separate rows would."""
    kinds = {
        tuple(cell.replace(".", "").isdecimal() if cell else None for cell in row) for row in rows
    }
    return len(kinds) == 1
