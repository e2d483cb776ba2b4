"""Reads one word and its tag a line, perhaps after the word's number in its sentence."""

from __future__ import annotations

from array import array
from collections import Counter

from wordclass.errors import DataError
from wordclass.formats.builder import Builder, Lines, label
from wordclass.formats.escapes import unescape
from wordclass.formats.recognise import TAG_HEADINGS, WORD_HEADINGS

__all__ = ["read_vertical"]

_FULL_STOPS = (".", "。")
_FEWEST_TAGS_TO_JUDGE = 3


def read_vertical(lines: Lines, builder: Builder) -> None:
    """A blank line ends a sentence; where none lies between words, a full stop does."""
    tokens, starts = builder.tokens, builder.corpus.starts
    reader = _Rows(builder)
    after_stops = array("q")
    after_blank = False
    for builder.line, line in lines:
        row = reader.known.get(line) or reader.parse(line)
        if row is None:
            after_blank = True
            continue
        number, is_first, is_stop = row
        if after_blank or is_first:
            builder.end_sentence()
            after_blank = False
        tokens.append(number)
        if is_stop:
            after_stops.append(len(tokens))
    reader.refuse_title()
    if len(starts) == 1 and reader.first_number is None:
        starts.extend(after_stops)


class _Rows:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        # For each distinct line: its item, whether it starts a sentence, and whether it is a stop.
        self.known: dict[str, tuple[int, bool, bool]] = {}
        self.tags: Counter[str] = Counter()
        self.header: list[str] = []
        self.first_line, self.first_row = 0, ""
        self.first_number: str | None = None

    def parse(self, line: str) -> tuple[int, bool, bool] | None:
        builder, fields = self.builder, _fields(line)
        if not builder.tokens and _is_header(fields):
            self.header = fields
        if not fields or fields == self.header:
            return None
        starts_numbering = len(fields) == 3 and fields[0] in ("0", "1")
        if not builder.tokens:
            self.first_line, self.first_row = builder.line, line
            self.first_number = fields[0] if starts_numbering else None
        elif starts_numbering and len(builder.tokens) == 1 and self.first_number is None:
            raise self._title_error()
        numbered = self.first_number is not None
        if len(fields) != 2 + numbered:
            expected = "a number, a word and a tag" if numbered else "a word and a tag"
            raise builder.error(f"expected {expected}, but found {line!r:.80}")
        word, tag = fields[-2:]
        self.tags[tag] += 1
        number = builder.item(unescape(word), None, label(tag))
        row = self.known[line] = number, fields[0] == self.first_number, word in _FULL_STOPS
        return row

    def refuse_title(self) -> None:
        """Two words of title read as a word and a tag, but as a tag unlike all the others."""
        if "\t" in self.first_row or len(self.tags) <= _FEWEST_TAGS_TO_JUDGE:
            return
        tag = self.first_row.split()[-1]
        others = [other for other in self.tags if other != tag]
        if self.tags[tag] > 1 or tag.isupper() or not any(map(str.isalnum, tag)):
            return
        is_long = len(tag) > 1 + max(map(len, others))
        is_unlike = is_long or all(other == other.upper() for other in others)
        if is_unlike and self.builder.tokens.count(0) == 1:
            raise self._title_error()

    def _title_error(self) -> DataError:
        self.builder.line = self.first_line
        return self.builder.error(
            f"{self.first_row!r:.80} looks like a title; delete it, or if it is data, part its "
            "columns by tabs"
        )


def _fields(line: str) -> list[str]:
    # Where tabs part the columns, a word may have spaces in it.
    if "\t" in line.strip():
        return [field for field in map(str.strip, line.split("\t")) if field]
    return line.split()


def _is_header(fields: list[str]) -> bool:
    names = [field.lower() for field in fields[-2:]]
    return len(names) == 2 and names[0] in WORD_HEADINGS and names[1] in (*TAG_HEADINGS, "upos")
