"""Reads one word and its tag a line, perhaps after a number, or among named columns."""

from __future__ import annotations

from array import array
from collections import Counter

from wordclass.errors import DataError
from wordclass.formats.builder import Builder, Lines, label
from wordclass.formats.escapes import unescape
from wordclass.formats.table import Header, find_header, unquote

__all__ = ["read_vertical"]

_FULL_STOPS = (".", "。")
_FEWEST_TAGS_TO_JUDGE = 4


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
        self.header: Header | None = None
        self.first_line, self.first_row = 0, ""
        self.first_number: str | None = None
        self.has_tabs = False

    def parse(self, line: str) -> tuple[int, bool, bool] | None:
        builder = self.builder
        if not builder.tokens and self.header is None:
            self.header = find_header(line)
            if self.header:
                self.header.warn_of_rivals(f"{builder.corpus.name}, line {builder.line}")
        elif len(builder.tokens) == 1 and self.header is None and find_header(line):
            raise self._title_error()
        fields = self._named_fields(self.header, line) if self.header else self._plain_fields(line)
        if fields is None:
            return None
        place, word, upos, tag = fields
        self.tags[tag] += 1
        number = builder.item(unescape(word), label(upos), label(tag))
        row = self.known[line] = number, place == self.first_number, word in _FULL_STOPS
        return row

    def _named_fields(self, header: Header, line: str) -> tuple[str, str, str, str] | None:
        try:
            cells = header.cells(line)
        except ValueError as error:
            raise self.builder.error(str(error)) from None
        if cells is None or header.is_repeated_in(cells):
            return None
        return "", cells[header.word], cells[header.upos], cells[header.tag]

    def _plain_fields(self, line: str) -> tuple[str, str, str, str] | None:
        builder = self.builder
        # Where tabs part the columns, a word may have spaces in it.
        has_tabs = "\t" in line.strip()
        fields = list(filter(None, map(str.strip, line.split("\t" if has_tabs else None))))
        if not fields:
            return None
        starts_numbering = len(fields) == 3 and fields[0] in ("0", "1")
        if not builder.tokens:
            self.first_line, self.first_row = builder.line, line.strip()
            self.first_number = fields[0] if starts_numbering else None
        elif len(builder.tokens) == 1 and self.first_number is None and starts_numbering:
            raise self._title_error()
        self.has_tabs |= has_tabs
        if self.first_number is not None and len(fields) != 3:
            raise builder.error(f"expected a number, a word and a tag, but found {line!r:.80}")
        if self.first_number is None and len(fields) != 2:
            advice = "; if every line has more columns, name 'word' and 'tag' in a first line"
            advice *= len(fields) > 2 and not builder.tokens
            raise builder.error(f"expected a word and a tag, but found {line!r:.80}{advice}")
        word, tag = fields[-2:]
        # As a spreadsheet saves it: with every cell in quotes, or only a cell that is a quote.
        if unquote(tag) != tag or word == '""""':
            word, tag = unquote(word) or word, unquote(tag) or tag
        return fields[0], word, "", tag

    def refuse_title(self) -> None:
        """Two words of title read as a word and a tag, but as a tag unlike all the others."""
        if self.header or "\t" in self.first_row or len(self.tags) < _FEWEST_TAGS_TO_JUDGE:
            return
        tag = self.first_row.split()[-1]
        others = [other for other in self.tags if other != tag]
        if self.tags[tag] > 1 or tag.isupper() or not any(map(str.isalnum, tag)):
            return
        is_long = len(tag) > 1 + max(map(len, others))
        is_unlike = self.has_tabs or is_long or all(other == other.upper() for other in others)
        if is_unlike and self.builder.tokens.count(0) == 1:
            raise self._title_error()

    def _title_error(self) -> DataError:
        self.builder.line = self.first_line
        return self.builder.error(
            f"{self.first_row!r:.80} looks like a title; delete it, or if it is data, part its "
            "columns by tabs"
        )
