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
    is_open = spans_lines = is_ragged = has_doubled = has_bare_comma = False
    read = 0
    for line in lines:
        cells = line.rstrip("\r\n").split("\t")
        was_split = is_open
        for cell in cells:
            if not (is_open or cell.startswith('"')):
                if '"' in cell:
                    return False
                has_bare_comma |= "," in cell
                continue
            body = cell if is_open else cell[1:]
            single = body.replace('""', "")
            if '"' in single[:-1]:
                return False
            has_doubled |= single != body
            is_whole, is_open = not is_open, not single.endswith('"')
            was_split |= is_open
            if not is_open and (has_doubled or cell == '""'):
                return True
            if is_whole and not is_open and _LIST_SEPARATORS.isdisjoint(cell):
                return False
        spans_lines |= was_split
        is_ragged |= was_split and len(cells) != width and not line.isspace()
        read += len(line)
        if is_ragged and (not is_open or read > _MOST_READ_AHEAD):
            return True
        if read > _MOST_READ_AHEAD:
            break
    else:
        if is_open:
            return False
    if spans_lines:
        # Every line is a whole row, which says nothing where a row is any line at all.
        return False if width > 1 else None
    return not has_bare_comma
