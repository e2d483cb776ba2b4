"""Paragraphs and tables as aligned text: coloured on a terminal, otherwise plain."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from wordclass.analysis.tables import Cell, Table, spans_of, visible

__all__ = ["plain", "show"]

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
# Text that is not for a terminal is never wrapped.
_ENDLESS = 1_000_000


def plain(blocks: Iterable[Cell | Table]) -> str:
    output = io.StringIO()
    _print(Console(file=output, width=_ENDLESS, color_system=None, force_jupyter=False), blocks)
    return "\n".join(line.rstrip() for line in output.getvalue().splitlines())


def show(blocks: Iterable[Cell | Table]) -> None:
    """Print to standard output."""
    if not sys.stdout.isatty():
        print(plain(blocks))
    else:
        # By itself rich keeps bold and dim under NO_COLOR.
        _print(Console(color_system=None if os.environ.get("NO_COLOR") else "auto"), blocks)


def _print(console: Console, blocks: Iterable[Cell | Table]) -> None:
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
