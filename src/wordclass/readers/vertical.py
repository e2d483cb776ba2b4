"""Reads one word and its tag a line, perhaps after the word's number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from wordclass.errors import DataError
from wordclass.readers.builder import Builder, Lines, label
from wordclass.tables import unquote
from wordclass.writers.escaping import unescape

__all__ = ["end_unmarked_sentences", "read_vertical"]

_FULL_STOPS = (".", "。")
_FEWEST_TAGS_TO_JUDGE = 4
_LONGEST_LONE_SENTENCE = 500  # words


def read_vertical(lines: Lines, builder: Builder) -> None:
    reader = _LineParser(builder)
    blanks, line = 0, ""
    for builder.line, line in lines:
        row = reader.known.get(line) or reader.parse(line)
        if row is None:
            blanks += 1
            continue
        number, is_first = row
        if blanks or is_first:
            builder.end_sentence()
            blanks = 0
        builder.tokens.append(number)
    reader.refuse_title()
    if len(builder.corpus) == 0 and reader.first_number is None:
        end_unmarked_sentences(builder, is_closed=blanks == 1 and not line)


def end_unmarked_sentences(builder: Builder, is_closed: bool, ends: Iterable[int] = ()) -> None:
    """With no blank line between words, full stops end sentences, as well as any ``ends``.

    But a file that ``is_closed`` by one empty line is a single sentence, as ``tag`` writes it.
    """
    count = len(builder.tokens)
    stops = [i + 1 for i in builder.places_of(_FULL_STOPS) if i + 1 < count]
    if is_closed and stops and count > _LONGEST_LONE_SENTENCE:
        raise builder.error(
            f"the only blank line makes one sentence of {count:,} words; put one after each "
            "sentence, or delete this one to end a sentence at each full stop"
        )
    builder.corpus.starts.extend(sorted({*ends, *(() if is_closed else stops)}))


class _LineParser:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        # For each distinct line: its item, and whether it starts a sentence.
        self.known: dict[str, tuple[int, bool]] = {}
        self.tags: Counter[str] = Counter()
        self.first_line, self.first_row = 0, ""
        self.first_number: str | None = None
        self.has_tabs = False

    def parse(self, line: str) -> tuple[int, bool] | None:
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
        if self.first_number is not None and (len(fields) != 3 or not fields[0][0].isdecimal()):
            raise builder.error(f"expected a number, a word and a tag, but found {line!r:.80}")
        if self.first_number is None and len(fields) != 2:
            advice = "; if every line has more columns, name 'word' and 'tag' in a first line"
            advice *= len(fields) > 2 and not builder.tokens
            raise builder.error(f"expected a word and a tag, but found {line!r:.80}{advice}")
        word, tag = fields[-2:]
        # As a spreadsheet saves it: with every cell in quotes, or only a cell that is a quote.
        if unquote(tag) != tag or word == '""""':
            word, tag = unquote(word) or word, unquote(tag) or tag
        self.tags[tag] += 1
        number = builder.item(unescape(word), None, label(tag))
        row = self.known[line] = number, fields[0] == self.first_number
        return row

    def refuse_title(self) -> None:
        """Two words of title read as a word and a tag, but as a tag unlike all the others."""
        if "\t" in self.first_row or len(self.tags) < _FEWEST_TAGS_TO_JUDGE:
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
