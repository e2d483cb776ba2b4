"""Tables of styled text, written once and drawn both in the terminal and on a page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from wordclass import tagsets

__all__ = ["Cell", "Span", "Table", "percent", "spans_of", "tag_span"]

# Related classes share a colour, whatever the tag set.
_FAMILIES = {
    "NOUN": "noun",
    "PROPN": "name",
    "PRON": "name",
    "VERB": "verb",
    "AUX": "verb",
    "ADJ": "adjective",
    "NUM": "adjective",
    "ADV": "adverb",
    "INTJ": "adverb",
    "ADP": "link",
    "CCONJ": "link",
    "SCONJ": "link",
    "DET": "link",
    "PART": "link",
}


class Span(NamedTuple):
    """Text in one style: "strong", "muted", "for", "against" or a family of tags."""

    text: str
    style: str = ""
    hint: str = ""  # shown on hover


Cell: TypeAlias = "str | Span | list[Span]"


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    alignment: str  # "<" or ">" for each column
    rows: Sequence[Sequence[Cell]]
    caption: str = ""


def spans_of(cell: Cell) -> list[Span]:
    if isinstance(cell, str):
        return [Span(cell)]
    return [cell] if isinstance(cell, Span) else cell


def tag_span(tag: str, upos: str | None, tagset: str | None) -> Span:
    """A tag in its colour, with its meaning as the hint."""
    upos = upos or tagsets.to_universal(tag, tagset)
    entry = tagsets.describe(tag, tagset)
    if entry is None and upos != "X":
        entry = tagsets.describe(upos, "universal")
    hint = "" if entry is None else entry.meaning if upos == tag else f"{entry.meaning} ({upos})"
    return Span(tag, _FAMILIES.get(upos, "other"), hint)


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.2%}"
