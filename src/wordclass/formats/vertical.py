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
    after_stops = array("q")
    tags: Counter[str] = Counter()
    first_line, first_row = 0, ""
    numbered = after_blank = False
    for builder.line, line in lines:
        fields = _fields(line)
        if not fields:
            after_blank = True
            continue
        if not tokens:
            if _is_header(fields):
                continue
            numbered = len(fields) == 3 and fields[0] in ("0", "1")
            first_line, first_row, first_number = builder.line, line, fields[0]
        if len(tokens) == 1 and not numbered and len(fields) == 3 and fields[0] in ("0", "1"):
            raise _title_error(builder, first_line, first_row)
        if len(fields) != 2 + numbered:
            expected = "a number, a word and a tag" if numbered else "a word and a tag"
            raise builder.error(f"expected {expected}, but found {line!r:.80}")
        if after_blank or (numbered and fields[0] == first_number):
            builder.end_sentence()
        after_blank = False
        word, tag = fields[-2:]
        tags[tag] += 1
        builder.add(unescape(word), None, label(tag))
        if word in _FULL_STOPS:
            after_stops.append(len(tokens))
    if _is_title(first_row, tags):
        raise _title_error(builder, first_line, first_row)
    if len(starts) == 1 and not numbered:
        starts.extend(after_stops)


def _fields(line: str) -> list[str]:
    # Where tabs part the columns, a word may have spaces in it.
    if "\t" in line.strip():
        return [field for field in map(str.strip, line.split("\t")) if field]
    return line.split()


def _is_header(fields: list[str]) -> bool:
    names = [field.lower() for field in fields[-2:]]
    return len(names) == 2 and names[0] in WORD_HEADINGS and names[1] in (*TAG_HEADINGS, "upos")


def _is_title(row: str, tags: Counter[str]) -> bool:
    """Two words of title read as a word and a tag, but as a tag that is unlike all the others."""
    if "\t" in row or len(tags) <= _FEWEST_TAGS_TO_JUDGE:
        return False
    tag = row.split()[-1]
    others = [other for other in tags if other != tag]
    if tags[tag] > 1 or tag.isupper() or not any(map(str.isalnum, tag)):
        return False
    return all(other == other.upper() for other in others) or len(tag) > 1 + max(map(len, others))


def _title_error(builder: Builder, line: int, row: str) -> DataError:
    builder.line = line
    return builder.error(
        f"{row!r:.80} looks like a title; delete it, or if it is data, part its columns by tabs"
    )
