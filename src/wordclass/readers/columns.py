"""Which column of a corpus table holds what, going by the names in its header."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Sequence

from wordclass.errors import DataError, DataWarning
from wordclass.fields import FIELDS, LEARNT
from wordclass.tables import Header, find_header, split_cells

__all__ = ["Columns", "find_columns", "places_of"]

_ID_ENDINGS = ("_id", "id", "_no", "_num", "_number", "_idx", "_index", "_#", "#", "")
# Of several names for a column, the earlier is taken: beside `sentence_id`, `sentence` is its text.
_HEADINGS = {
    **{name: (name, *field.headings) for name, field in FIELDS.items()},
    "file": ("file", *(name + end for end in _ID_ENDINGS for name in ("doc", "document"))),
    "sentence": tuple(name + end for end in _ID_ENDINGS for name in ("sentence", "sent")),
    "model": ("model",),
}
_NEEDED = ("text", "tag", "upos", "file", "sentence", "start")  # in every row, if in the header


class Columns:
    """``places`` has -1 for a column that the table lacks: an empty cell added to every row."""

    def __init__(self, header: Header) -> None:
        self.header, self.names = header, [name.lower() for name in header.names]
        self.places = places_of(self.names)

    def cells(self, line: str) -> list[str] | None:
        """A row's cells; ``None`` for an empty row. ``ValueError`` says what is wrong with it."""
        cells, width = split_cells(line, self.header.delimiter), len(self.names)
        if not any(cells):
            return None
        if len(cells) != width:
            if len(cells) <= max(map(self.places.__getitem__, _NEEDED)) or any(cells[width:]):
                raise ValueError(f"the header has {width} columns, but this row has {len(cells)}")
            cells += [""] * (width - len(cells))
        if not cells[self.places["text"]]:
            raise ValueError(f"the column {self.names[self.places['text']]!r} is empty")
        cells.append("")
        return cells

    def check_rivals(self, place: str) -> None:
        """``text`` beside ``word`` may be the sentence, and ``POS`` beside ``Tag`` the tags."""
        words = [name for name in self.names if name in (*_HEADINGS["text"], "form")]
        tags = [name for name in self.names if name in _HEADINGS["tag"]]
        if len(words) > 1 and sorted(words) != ["form", "text"]:
            raise DataError(
                f"{place}: the columns {' and '.join(map(repr, words))} could each hold the "
                "words; rename the others"
            )
        if len(tags) > 1:
            warnings.warn(
                f"{place}: the columns {' and '.join(map(repr, tags))} could each hold the tags, "
                f"and {self.names[self.places['tag']]!r} is read; rename it to read another",
                DataWarning,
                stacklevel=2,
            )

    def unknown(self) -> list[int]:
        return [place for place in range(len(self.names)) if place not in self.places.values()]

    def is_header_again(self, cells: list[str]) -> bool:
        """As it is where two tables were joined."""
        word = self.places["text"]
        return cells[word].lower() == self.names[word] and all(
            cell.lower() == name for cell, name in zip(cells, self.names, strict=False)
        )


def find_columns(lines: Iterable[str]) -> Columns | None:
    """Those of a table that starts with these lines, if it names one of words and one to learn."""
    header = find_header(lines, "\t,; ", _names_words_and_tags)
    return None if header is None else Columns(header)


def _names_words_and_tags(cells: Sequence[str], delimiter: str) -> bool:
    names = [cell.lower() for cell in cells]
    places = places_of(names)
    if places["text"] < 0 or max(places[name] for name in ("tag", "upos", *LEARNT)) < 0:
        return False
    if names[0].isdecimal() or (names[0].startswith("#") and "=" in "".join(names)):
        return False  # a row or a comment of CoNLL-U
    if names[0].startswith("<!--"):
        return False  # VRT's names for its columns
    if delimiter == " ":
        # Between spaces, other names may just be words of a title.
        return not set(names).difference(["id"], *_HEADINGS.values())
    return names[:2] != ["id", "form"] or len(names) != 10  # which is CoNLL-U


def places_of(names: Sequence[str]) -> dict[str, int]:
    keys = {re.sub(r"[ .-]+", "_", name): place for place, name in list(enumerate(names))[::-1]}
    places = {
        column: next((keys[name] for name in headings if name in keys), -1)
        for column, headings in _HEADINGS.items()
    }
    # A corpus's word is its form, where the table has that.
    return places | {"text": keys.get("form", places["text"])}
