"""Paragraphs and tables as aligned text: coloured on a terminal, otherwise plain."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from wordclass.analysis.display.tables import Cell, Table, spans_of, visible

__all__ = ["plain", "show"]

_LONGEST_RULE = 100


def show(blocks: Iterable[Cell | Table]) -> None:
    """Print to standard output."""
    if sys.stdout.isatty():
        from wordclass.analysis.display.colours import print_in_colour

        print_in_colour(blocks)
    else:
        print(plain(blocks))


def plain(blocks: Iterable[Cell | Table]) -> str:
    """A row is always one line. With no wrapping to do, padding is many times quicker than rich."""
    lines: list[str] = []
    for block in blocks:
        if isinstance(block, Table):
            lines += [""] * bool(lines)
            lines += filter(None, [_text(block.title), *_lines(block), _text(block.caption)])
        else:
            lines.append(_text(block).rstrip())
    return "\n".join(lines)


def _lines(table: Table) -> Iterator[str]:
    rows = [[_text(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        yield "  ".join(map(_padded, row, widths, table.alignment)).rstrip()
        if number == 0:
            yield "─" * min(sum(widths) + 2 * (len(widths) - 1), _LONGEST_RULE)


def _padded(text: str, width: int, side: str) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if side == ">" else text + padding


def _text(cell: Cell) -> str:
    return visible("".join([span.text for span in spans_of(cell)]))
