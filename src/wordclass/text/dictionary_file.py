"""Reads user dictionaries: jieba's ``word [frequency] [tag]`` lines, or tab-separated ones.

With spaces between the fields, a line's last field may be a tag, a frequency or the end of a
phrase. ``docs/tagging.md`` lists how each kind of line is read. Of a frequency, only zero matters.
"""

from __future__ import annotations

import csv
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import cython
from cython.cimports.wordclass.core.characters import UNSPACED, character

from wordclass.errors import DataError, DataWarning
from wordclass.formats.files import FilePath, TextFile, format_suffix, open_text
from wordclass.tagsets import TITLES, tags_of
from wordclass.text.dictionary import MAX_ENTRY, EntryTag

__all__ = ["parse_dictionary", "read_dictionary"]

Entries = tuple[list[str], list[EntryTag]]

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d+)*|\.\d+)([eE][+-]?\d+)?")
_TAG_SHAPE = re.compile(r"[a-z][a-z_-]*\d?|[A-Z][A-Z_$-]+")
_WRONG_SEPARATOR = re.compile(r".*[^\d,;|，]([,;|，][A-Za-z\d.]*){1,2}")
_JIEBA_TAGS = "eng nrt nrfg ng vg ag dg tg mg rg mq uj ul ud ug uv uz df rr rz vi vq zg"
_COLUMN_ROLES = (
    dict.fromkeys(["word", "words", "term", "entry", "token", "词", "词语", "词条", "单词"], "word")
    | dict.fromkeys(["frequency", "freq", "count", "词频"], "frequency")
    | dict.fromkeys(["tag", "pos", "flag", "词性"], "tag")
)
_MOST_MEANT_ZEROS = 100
_HEADER_WITHIN = cython.declare(cython.Py_ssize_t, 5)  # entries, to allow for a title


def read_dictionary(
    path: FilePath, encoding: str | None = None, model_tags: Iterable[str] = ()
) -> Entries:
    """A file's words and their tags. ``model_tags`` helps to tell a tag from a phrase's end."""
    with open_text(path, encoding) as file:
        return parse_dictionary(file, model_tags, "," if format_suffix(path) == ".csv" else "\t")


def parse_dictionary(
    file: TextFile, model_tags: Iterable[str] = (), delimiter: str = "\t"
) -> Entries:
    reader: _Reader = _Reader(file.name, model_tags, delimiter)
    for line in file:
        reader.read_line(line)
    reader.check_separator()
    reader.settle_phrases()
    reader.settle_zeros()
    return reader.words, reader.tags


@cython.final
@cython.cclass
class _Reader:
    name: str
    delimiter: str
    line_number: cython.Py_ssize_t
    has_rows: cython.bint
    columns: dict[str, Any]  # the places that a header gave
    counted_rows: cython.Py_ssize_t  # delimited rows with a frequency
    words: list[str]
    tags: list[Any]
    known_tags: set[str]
    used_tags: dict[str, str]
    # Phrases whose last word might be a tag: the entry's place and the line's number.
    doubtful: list[tuple[Any, Any]]

    def __init__(self, name: str, model_tags: Iterable[str], delimiter: str) -> None:
        self.name, self.delimiter = name, delimiter
        self.line_number = self.counted_rows = 0
        self.columns = {}
        self.words, self.tags, self.used_tags, self.doubtful = [], [], {}, []
        self.known_tags = {entry.name for tagset in TITLES for entry in tags_of(tagset)}
        self.known_tags.update(_JIEBA_TAGS.split(), model_tags)

    @cython.cfunc
    def read_line(self, line: str) -> cython.void:
        self.line_number += 1
        bare = line.strip()
        if not bare or bare.startswith("# "):
            return
        is_row: cython.bint = (
            self.delimiter in bare or bool(self.columns) or bare[0] == bare[-1] == '"'
        )
        fields: list[str] = self._cells(line) if is_row else bare.split()
        if len(self.words) < _HEADER_WITHIN and self._read_header(fields, is_row):
            return
        if self.columns:
            self._read_named_cells(fields)
        elif is_row:
            self._read_cells([field for field in fields if field])
        elif len(fields) == 1:
            self._add(fields[0], None, None)
        else:
            self._read_spaced(fields)

    @cython.cfunc
    def _cells(self, line: str) -> list[str]:
        self.has_rows = True
        cells = line.split(self.delimiter)
        if '"' in line:
            # A quote that CSV does not allow belongs to the word.
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=self.delimiter, strict=True))
        return [cell if cell.isalnum() else " ".join(cell.split()) for cell in cells]

    @cython.cfunc
    def _read_header(self, fields: list[str], is_row: cython.bint) -> cython.bint:
        roles = [_COLUMN_ROLES.get(field.lower()) for field in fields]
        if "word" not in roles or len(set(roles) - {None}) < 2 or (None in roles and not is_row):
            return False
        if is_row:
            self.columns = {role: i for i, role in reversed(list(enumerate(roles))) if role}
        elif roles[0] != "word":
            raise self._error("the word must come first, or tabs must separate the columns")
        # Whatever came before was a title.
        self.words, self.tags, self.used_tags, self.doubtful = [], [], {}, []
        return True

    @cython.cfunc
    def _read_named_cells(self, cells: list[str]) -> cython.void:
        row = {role: cells[i] for role, i in self.columns.items() if i < len(cells) and cells[i]}
        if "word" not in row:
            if row:
                raise self._error("the word is missing")
            return
        frequency = row.get("frequency")
        if frequency is not None and not _is_number(frequency):
            raise self._error(f"the frequency {frequency!r} is not a number")
        self.counted_rows += frequency is not None
        self._add(row["word"], frequency, row.get("tag"))

    @cython.cfunc
    def _read_cells(self, cells: list[str]) -> cython.void:
        frequency = tag = None
        for cell in cells[1:]:
            for field in cell.split() if " " in cell else (cell,):
                if frequency is None and (_is_number(field) or self._is_mistyped_number(field)):
                    frequency = field
                elif tag is None:
                    tag = field
                else:
                    raise self._error(
                        f"expected a word, a frequency and a tag at most; found {field!r} too"
                    )
        self.counted_rows += frequency is not None
        if cells:
            self._add(cells[0], frequency, tag)

    @cython.cfunc
    def _is_mistyped_number(self, field: str) -> cython.bint:
        """Such as ``3?`` in a list that has had counts and no tags so far."""
        return field[0].isdecimal() and self.counted_rows > 0 and not self.used_tags

    @cython.cfunc
    def _read_spaced(self, fields: list[str]) -> cython.void:
        last, before = fields[-1], fields[-2]
        if _is_number(last):
            if len(fields) > 2 and self._is_tag(before, fields[-3]):
                self._add_phrase(fields[:-2], last, before)
                return
            self._add_phrase(fields[:-1], last, None)
            # Both readings of "iPhone 15" can hold at once, because the longer entry wins.
            if not _ends_unspaced(before) and not _is_zero(last):
                self._add_phrase(fields, None, None)
        elif len(fields) > 2 and _is_number(before) and self._is_tag_after_number(last, fields[-3]):
            self._add_phrase(fields[:-2], before, last)
        elif self._is_tag(last, before):
            self._add_phrase(fields[:-1], None, last)
        else:
            if last.isascii():
                self.doubtful.append((len(self.words), self.line_number))
            self._add_phrase(fields, None, None)

    @cython.cfunc
    def _is_tag(self, field: str, before: str) -> cython.bint:
        if _ends_unspaced(before):
            return field in self.known_tags or _TAG_SHAPE.fullmatch(field) is not None
        # After a Latin word most single letters belong to the entry: "vitamin d", "Malcolm X".
        return field in self.known_tags and (
            field in ("n", "v") or (len(field) > 1 and field[1].isalpha())
        )

    @cython.cfunc
    def _is_tag_after_number(self, field: str, word: str) -> cython.bint:
        return field in self.known_tags or _ends_unspaced(word) or bool(_TAG_SHAPE.fullmatch(field))

    @cython.cfunc
    def _add_phrase(self, parts: list[str], frequency: Any, tag: Any) -> cython.void:
        if len(parts) == 1:
            self._add(parts[0], frequency, tag)
            return
        if frequency is not None and parts[1] in self.known_tags and _ends_unspaced(parts[0]):
            raise self._error(f"{parts[0]!r} has more than one tag or frequency")
        self._add(" ".join(parts), frequency, tag)

    @cython.cfunc
    def _add(self, word: str, frequency: Any, tag: Any) -> cython.void:
        if len(word) > MAX_ENTRY:
            raise self._error(f"the entry has {len(word):,} characters; the limit is {MAX_ENTRY}")
        self.words.append(word)
        if frequency is not None and _is_zero(frequency):
            self.tags.append(False)
        else:
            self.tags.append(
                None if tag is None or tag == "_" else self.used_tags.setdefault(tag, tag)
            )

    def check_separator(self) -> None:
        sample = self.words[:100]
        wrong = [word for word in sample if _WRONG_SEPARATOR.fullmatch(word)]
        if not self.has_rows and 2 * len(wrong) > len(sample):
            raise DataError(
                f"{self.name}: {wrong[0]!r} would be one word; put tabs or spaces between the "
                "fields, or commas in a file whose name ends in .csv"
            )

    def settle_phrases(self) -> None:
        """A phrase's last word is a tag after all if another line has that tag."""
        unsettled = []
        for place, line_number in self.doubtful:
            word, _, last = self.words[place].rpartition(" ")
            if last in self.used_tags and len(last) > 1:
                self.words[place], self.tags[place] = word, self.used_tags[last]
            elif self.used_tags:
                unsettled.append(f"line {line_number}: {self.words[place]!r}")
        if unsettled:
            more = f", as are {len(unsettled) - 1:,} more lines" if len(unsettled) > 1 else ""
            self._warn(f"{unsettled[0]} is read as one entry{more}; put a tab before a tag")

    def settle_zeros(self) -> None:
        """In a table of corpus counts, such as THUOCL's, a zero only says that a word is rare."""
        if self.used_tags or 2 * self.counted_rows <= len(self.words):
            return
        if (zeros := self.tags.count(False)) > _MOST_MEANT_ZEROS:
            self.tags = [None] * len(self.words)
            self._warn(
                f"{zeros:,} frequencies of 0 are read as counts; to say 'never one word' of so "
                "many, put a space before each 0"
            )

    def _warn(self, message: str) -> None:
        warnings.warn(f"{self.name}, {message}", DataWarning, stacklevel=2)

    def _error(self, cause: str) -> DataError:
        return DataError(f"{self.name}, line {self.line_number}: {cause}")


@cython.cfunc
def _is_number(field: str) -> cython.bint:
    return field.isdecimal() or (field[-1].isdecimal() and _NUMBER.fullmatch(field) is not None)


@cython.cfunc
def _is_zero(number: str) -> cython.bint:
    return number[0] in "0０.+-" and not number.lower().partition("e")[0].strip("0０.,+-")


@cython.cfunc
def _ends_unspaced(field: str) -> cython.bint:
    return bool(character(ord(field[-1])).flags & UNSPACED)
