"""Paragraphs and tables in colour, wrapped to the terminal's width."""

from __future__ import annotations

import os
from collections.abc import Iterable

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from wordclass.analysis.display.tables import Cell, Table, spans_of, visible

__all__ = ["print_in_colour"]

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


def print_in_colour(blocks: Iterable[Cell | Table]) -> None:
    # By itself rich keeps bold and dim under NO_COLOR.
    console = Console(color_system=None if os.environ.get("NO_COLOR") else "auto")
    for number, block in enumerate(blocks):
        if not isinstance(block, Table):
            console.print(_text(block))
            continue
        if number:
            console.line()
        if block.title:
            console.print(Text(visible(block.title), "bold"))
        console.print(_table(block))
        if block.caption:
            console.print(Text(visible(block.caption), "dim"))


def _table(table: Table) -> rich.table.Table:
    drawn = rich.table.Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    for name, side in zip(table.header, table.alignment, strict=True):
        drawn.add_column(_text(name), justify="right" if side == ">" else "left", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(_text, row))
    return drawn


def _text(cell: Cell) -> Text:
    """A ``Text``, unlike a ``str``, is never read as markup."""
    return Text.assemble(
        *((visible(span.text), _STYLES.get(span.style, "")) for span in spans_of(cell))
    )
