"""Prints paragraphs and tables: coloured and wrapped on a terminal, otherwise plain."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from wordclass.analysis.display.tables import Cell, Span, Table, spans_of
from wordclass.printable import visible

__all__ = ["plain", "show"]

Line = list[Span]

_GAP = 2
_LONGEST_RULE = 100
_STYLES = {
    "strong": "bold",
    "muted": "dim",
    "for": "green",
    "against": "red",
    "noun": "bright_blue",
    "name": "cyan",
    "verb": "bright_red",
    "adjective": "green",
    "adverb": "magenta",
    "link": "yellow",
}


def plain(blocks: Iterable[Cell | Table]) -> str:
    """Nothing is wrapped, so a row is always one line."""
    lines = _lines(blocks, sys.maxsize)
    return "\n".join("".join([span.text for span in line]).rstrip() for line in lines)


def show(blocks: Iterable[Cell | Table]) -> None:
    """Print to standard output."""
    if not sys.stdout.isatty():
        print(plain(blocks))
        return
    from rich.console import Console
    from rich.text import Text

    # By itself rich keeps bold and dim under NO_COLOR.
    console = Console(color_system=None if os.environ.get("NO_COLOR") else "auto")
    for line in _lines(blocks, console.width):
        # A Text, unlike a str, is never read as markup.
        text = Text.assemble(*((span.text, _STYLES.get(span.style, "")) for span in line))
        console.print(text, soft_wrap=True)


def _lines(blocks: Iterable[Cell | Table], width: int) -> Iterator[Line]:
    for number, block in enumerate(blocks):
        if not isinstance(block, Table):
            yield from _wrapped(_line(block), width)
            continue
        if number:
            yield []
        if block.title:
            yield from _wrapped(_line(Span(block.title, "strong")), width)
        yield from _table_lines(block, width)
        if block.caption:
            yield from _wrapped(_line(Span(block.caption, "muted")), width)


def _table_lines(table: Table, width: int) -> Iterator[Line]:
    header = [Span(name, "strong") for name in table.header]
    rows = [[_line(cell) for cell in row] for row in (header, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    gaps = _GAP * (len(widths) - 1)
    # A column must have room for one wide character.
    while sum(widths) + gaps > width and max(widths) > 2:
        widths[widths.index(max(widths))] -= 1
    for number, row in enumerate(rows):
        for cells in zip_longest(*map(_wrapped, row, widths), fillvalue=_line("")):
            line: Line = []
            for cell, room, side in zip(cells, widths, table.alignment, strict=True):
                padding = Span(" " * (room - _width(cell)))
                line += [Span(" " * _GAP), *([padding, *cell] if side == ">" else [*cell, padding])]
            yield line[1:]
        if number == 0:
            yield [Span("─" * min(sum(widths) + gaps, _LONGEST_RULE))]


def _wrapped(line: Line, width: int) -> list[Line]:
    """Break at spaces, and inside a word only if it is wider than a line."""
    if _width(line) <= width:
        return [line]
    lines: list[Line] = [[]]
    for span in line:
        for word in re.findall(" +|[^ ]+", span.text):
            for piece in chop_cells(word, width):
                if _width(lines[-1]) + cell_len(piece) > width:
                    lines.append([])
                    if piece.isspace():
                        continue
                lines[-1].append(Span(piece, span.style))
    return list(filter(None, lines))


def _line(cell: Cell) -> Line:
    return [Span(visible(span.text), span.style) for span in spans_of(cell)]


def _width(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)
