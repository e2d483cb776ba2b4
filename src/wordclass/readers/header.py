"""Tables as people and spreadsheets save them: a header that names the columns, and cells."""

from __future__ import annotations

import csv
import re
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from wordclass.errors import DataError, DataWarning

__all__ = ["Header", "find_header", "unquote"]

_ID_ENDINGS = ("_id", "id", "_no", "_num", "_number", "_idx", "_index", "_#", "#", "")
# Of several names for a column, the earlier is taken: beside `sentence_id`, `sentence` is its text.
_HEADINGS = {
    "word": ("form", "text", "word", "words", "token", "词", "词语"),
    "tag": ("tag", "tags", "xpos", "pos", "pos_tag", "postag", "label", "词性"),
    "upos": ("upos",),
    "file": ("file", *(name + end for end in _ID_ENDINGS for name in ("doc", "document"))),
    "sentence": tuple(name + end for end in _ID_ENDINGS for name in ("sentence", "sent")),
    "start": ("start",),
}
_UNUSED_HEADINGS = ("lemma", "feats", "confidence", "end", "model")
_LONGEST_HEADER = 1000


class Header(NamedTuple):
    """Each column's place. One that the table lacks is -1: an empty cell added to every row."""

    delimiter: str
    names: Sequence[str]
    word: int
    tag: int
    upos: int
    file: int
    sentence: int
    start: int

    def cells(self, line: str) -> list[str] | None:
        """A row's cells; ``None`` for an empty row. ``ValueError`` says what is wrong with it."""
        cells = _split(line, self.delimiter)
        if not any(cells):
            return None
        if len(cells) != len(self.names) and (
            len(cells) <= max(self[2:]) or any(cells[len(self.names) :])
        ):
            raise ValueError(
                f"the header has {len(self.names)} columns, but this row has {len(cells)}"
            )
        if not cells[self.word]:
            raise ValueError(f"the column {self.names[self.word]!r} is empty")
        cells.append("")
        return cells

    def check_rivals(self, place: str) -> None:
        """``text`` beside ``word`` may be the sentence, and ``POS`` beside ``Tag`` the tags."""
        rivals = [name for name in self.names if name in _HEADINGS["word"]]
        if len(rivals) > 1 and sorted(rivals) != ["form", "text"]:
            raise DataError(
                f"{place}: the columns {' and '.join(map(repr, rivals))} could each hold the "
                "words; rename the others"
            )
        rivals = [name for name in self.names if name in _HEADINGS["tag"]]
        if len(rivals) > 1:
            warnings.warn(
                f"{place}: the columns {' and '.join(map(repr, rivals))} could each hold the tags, "
                f"and {self.names[self.tag]!r} is read; rename it to read another",
                DataWarning,
                stacklevel=2,
            )

    def unknown_columns(self) -> list[int]:
        named = (*self[2:], *map(self.names.index, set(self.names) & set(_UNUSED_HEADINGS)))
        return [place for place in range(len(self.names)) if place not in named]

    def is_repeated_in(self, cells: list[str]) -> bool:
        """As it is where two tables were joined."""
        return cells[self.word].lower() == self.names[self.word] and all(
            cell.lower() == name for cell, name in zip(cells, self.names, strict=False)
        )


def find_header(line: str) -> Header | None:
    """The header that this line is, if it names a column of words and one of tags."""
    for delimiter in "\t,; ":
        cells = line[:_LONGEST_HEADER].split(None if delimiter == " " else delimiter)
        names = [unquote(cell.strip()).strip().lower() for cell in cells]
        keys = [re.sub(r"[ .-]+", "_", name) for name in names]
        places = {
            column: next((keys.index(name) for name in headings if name in keys), -1)
            for column, headings in _HEADINGS.items()
        }
        if places["word"] >= 0 and max(places["tag"], places["upos"]) >= 0:
            unknown = set(names).difference(["id"], _UNUSED_HEADINGS, *_HEADINGS.values())
            # Between spaces, those may just be words of a title.
            return None if unknown and delimiter == " " else Header(delimiter, names, **places)
    return None


def unquote(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter in ",;" and '"' in line:
        try:
            # A line at a time, so that a stray quote cannot swallow the rows after it.
            [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        except csv.Error as error:
            raise ValueError(f"the row cannot be read: {error}") from None
        return list(map(str.strip, cells))
    cells = list(map(str.strip, line.split(None if delimiter == " " else delimiter)))
    return list(map(unquote, cells)) if '"' in line else cells
