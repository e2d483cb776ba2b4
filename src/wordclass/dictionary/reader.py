"""Reads user dictionaries: ``word [frequency] [tag]``, with spaces as in jieba, tabs or commas."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from wordclass._native.light_typing import NamedTuple
from wordclass.dictionary import ambiguity
from wordclass.dictionary.ambiguity import QUOTED, ZERO, Fields, is_number
from wordclass.dictionary.index import MAX_ENTRY, Entries, EntryTag
from wordclass.errors import DataError, DataWarning
from wordclass.files import FilePath, TextFile, format_suffix, open_text
from wordclass.tables import find_header, split_cells

__all__ = ["parse_dictionary", "read_dictionary"]

_JIEBA_LINES = re.compile(rf"(?:\w{{0,{MAX_ENTRY - 1}}}[一-鿿] [1-9]\d* [a-z]+\r?\n)+")
_WRONG_SEPARATOR = re.compile(r".*[^\d,;|，]([,;|，][A-Za-z\d.]*){1,2}")
_CSV_ROWS = {
    mark: re.compile(rf'(\s*({QUOTED}\s*|[^"\s{mark}][^{mark}]*)?({mark}|\Z))*') for mark in ",;"
}
# Plain TSV has no quoting: a quote is bad only if it may run on, or would be taken off in error.
_BAD_TSV_QUOTE = re.compile(rf'(^|\t)(?!{QUOTED}\s*(\t|$))"([^\t]*"\s*(\t|$)|[^\s"][^\t"]*$)')

_HEADINGS = {
    "word": ("word", "words", "term", "entry", "token", "词", "词语", "词条", "单词"),
    "frequency": ("frequency", "freq", "count", "词频"),
    "lemma": ("lemma", "lemmas"),
    "tag": ("tag", "tags", "pos", "flag", "词性"),
}
# The first of these serves if there is no heading from above.
_OTHER_HEADINGS = {"word": ("form", "text"), "tag": ("xpos", "label", "upos")}
_ALL_HEADINGS = frozenset(chain(*_HEADINGS.values(), *_OTHER_HEADINGS.values()))
_MAX_TITLE_LINES = 4
_MAX_MEANT_ZEROS = 100


def read_dictionary(
    path: FilePath, encoding: str | None = None, model_tags: Iterable[str] = ()
) -> Entries:
    """A file's words and their tags. ``model_tags`` helps to tell a tag from a phrase's end."""
    with open_text(path, encoding) as file:
        return parse_dictionary(file, model_tags)


def parse_dictionary(file: TextFile, model_tags: Iterable[str] = ()) -> Entries:
    return _Reader(file.name, model_tags).read(file)


class _Unsettled(NamedTuple):
    """A line that is held as one entry, at ``place``, until the whole file is known."""

    place: int
    line: int
    is_padded: bool  # with empty cells, as a spreadsheet saves it
    fields: Fields


class _Reader:
    def __init__(self, name: str, model_tags: Iterable[str]) -> None:
        self.name, self.line = name, 0
        self.is_csv = format_suffix(name) == ".csv"
        self.known = ambiguity.KnownTags(model_tags)
        self.words: list[str] = []
        self.tags: list[EntryTag] = []
        self.lemmas: dict[str, str] = {}
        self.used_tags: dict[str, str] = {}
        self.delimiter = ""  # none until a row has several cells
        self.word_column = self.counted_rows = self.first_zero = 0
        self.zero_rows: list[int] = []
        self.layouts: set[ambiguity.Layout] = set()  # of the sure fields after spaces
        self.unsettled: list[_Unsettled] = []

    def read(self, file: TextFile) -> Entries:
        lines = self._lines(file)
        head = list(islice(lines, _MAX_TITLE_LINES + 1))
        delimiters = "\t,;" if self.is_csv else "\t"
        header = find_header([text for _, text in head], delimiters, _is_header)
        if header is None:
            for self.line, text in chain(head, lines):
                self._read_line(text)
        else:
            self.line, self.delimiter = head[header.place][0], header.delimiter
            if header.place:
                self._warn(
                    head[0][0],
                    f"what is above the header on line {self.line} is skipped as a title; move any "
                    "entries below the header, and put '# ' before a title",
                )
            self._read_table(header.names, chain(head[header.place + 1 :], lines))
        self._check_whole_lines()
        self._settle_zeros()
        self._settle_lines()
        return Entries(self.words, self.tags, self.lemmas)

    def _lines(self, file: TextFile) -> Iterator[tuple[int, str]]:
        """The numbered lines, without comments. Blocks like jieba's big files are added at once."""
        number, delimiters = 0, "\t," if self.is_csv else "\t"
        for block in file.line_blocks():
            if self.layouts and _JIEBA_LINES.fullmatch(block):
                fields = block.split()
                self.words += fields[::3]
                self.tags += map(self.used_tags.setdefault, fields[2::3], fields[2::3])
                number += len(fields) // 3
                continue
            for line in io.StringIO(block, newline=""):
                # Files that were joined have a byte order mark at each seam.
                number, text = number + 1, line.lstrip("\ufeff").rstrip("\r\n")
                if "\0" in text:
                    raise self._error("found a NUL; name the encoding, such as utf-16-le", number)
                if text.lstrip().startswith("# ") and not re.match(rf"\s*# +[{delimiters}]", text):
                    last = re.search(rf"[{delimiters}](\w\S*?)[\s,]*$", text)
                    if last and last[1].lower() not in _ALL_HEADINGS:
                        cause = f"{text!r} may be a comment or an entry; put a space before "
                        raise self._error(f"{cause}{last[1]!r}, or quotes around the word", number)
                elif text.strip().strip(delimiters):
                    yield number, text

    def _cells(self, text: str, delimiter: str) -> list[str]:
        if '"' in text and (
            _BAD_TSV_QUOTE.search(text)
            if delimiter == "\t"
            else not _CSV_ROWS[delimiter].fullmatch(text)
        ):
            raise self._error(
                "a quote is not closed at its cell's end; keep each entry on one line, and write "
                '"a as """a"'
            )
        try:
            return [" ".join(cell.split()) for cell in split_cells(text, delimiter)]
        except ValueError as error:
            raise self._error(str(error)) from None

    def _read_table(self, headings: list[str], lines: Iterable[tuple[int, str]]) -> None:
        names = [name.lower() for name in headings]
        while not names[-1]:
            names.pop()
        if any(sum(name in same for name in names) > 1 for same in _HEADINGS.values()):
            raise self._error("two headings mean the same; rename the column that is not needed")
        columns = [_column(names, role) for role in _HEADINGS]
        # Without a column of tags, one that is not understood may hold them.
        others = [i for i in range(len(names)) if i not in columns and columns[-1] is None]
        for self.line, text in lines:
            cells = self._cells(text, self.delimiter)
            row = cells + [""] * len(names)
            word, frequency, lemma, tag = ["" if i is None else row[i] for i in columns]
            if any(cells[len(names) :]):
                raise self._error(
                    "the row has more cells than the header; name every column, and in a .csv file "
                    "put quotes around a word that has a comma"
                )
            if not word and any(cells):
                raise self._error("the word is missing; fill it in, or delete the line")
            if word.lower() in names and [cell.lower() for cell in row[: len(names)]] == names:
                raise self._error("the header is repeated; delete this line")
            if (
                len(cells) == 1
                and " " in word
                and ambiguity.SURE_TAG.fullmatch(word.rpartition(" ")[2])
            ):
                raise self._error("below a header, separate the fields as the header does")
            if frequency and not is_number(frequency):
                raise self._error(f"the frequency {frequency!r} is not a number; correct it")
            for i in others:
                if row[i] and not is_number(row[i]):
                    cause = f"the column {headings[i]!r} may hold tags"
                    raise self._error(f"{cause}; rename it 'tag', or add an empty column 'tag'")
            if word:
                self._add_row(word, frequency, tag)
            if lemma not in ("", "_") and self.lemmas.setdefault(word, lemma) != lemma:
                cause = f"{word!r} already has the lemma {self.lemmas[word]!r}"
                raise self._error(f"{cause}; a word has one entry, so delete one of the rows")

    def _read_line(self, text: str) -> None:
        delimiter = self.delimiter or ("," if self.is_csv and "\t" not in text else "\t")
        cells = self._cells(text, delimiter)
        filled = [cell for cell in cells if cell]
        if len(filled) > 1 or (filled and self.delimiter and not cells[0]):
            self._read_row(filled, cells.index(filled[0]))
            self.delimiter = delimiter
        elif filled and '"' in text and re.fullmatch(QUOTED, text.strip(f" {delimiter}")):
            self._add(filled[0])
        elif filled:
            try:
                fields, is_padded = self.known.split(filled[0]), not cells[-1]
            except ValueError as error:
                raise self._error(str(error)) from None
            if fields.kind == "sure" and (not is_padded or fields.tag in self.known.all):
                self.layouts.add(fields.layout())
                self._add(*fields[1:])
            else:
                self.unsettled.append(_Unsettled(len(self.words), self.line, is_padded, fields))
                self._add(filled[0])

    def _read_row(self, cells: list[str], word_column: int) -> None:
        """A row of a table that has no header."""
        rest = " ".join(cells[1:]).split()
        if cells[0].lower() in _ALL_HEADINGS or not self.delimiter:
            has_value = any(is_number(f) or f in self.known.all or f == "_" for f in rest)
            has_heading = not _ALL_HEADINGS.isdisjoint(map(str.lower, cells))
            if _is_header(cells) or (has_heading and not has_value and not self.delimiter):
                raise self._error(
                    "this looks like a header, but cannot be read as one; start the file with the "
                    "headings 'word' and 'tag' or 'frequency', and put '# ' before any title"
                )
        if self.delimiter and word_column != self.word_column:
            raise self._error("the word is missing, or is not in the same column as those above")
        self.word_column = word_column
        frequency = tag = ""
        for field in rest:
            is_count = is_number(field)
            if frequency if is_count else tag:
                raise self._error(
                    f"expected a word, a frequency and a tag at most; found {field!r} too; "
                    "delete it, or add a header that names the columns"
                )
            frequency, tag = (field, tag) if is_count else (frequency, field)
        if tag[:1].isdecimal() and not frequency and self.counted_rows and not self.used_tags:
            self._warn(self.line, f"{tag!r} is read as a count; to give such tags, add a header")
            tag = ""
        self._add_row(cells[0], frequency, tag)

    def _check_whole_lines(self) -> None:
        """Refuse fields in a form that is not read, since their entries would match nothing."""
        lines = {each.line: self.words[each.place] for each in self.unsettled if not each.is_padded}
        joined = [line for line in islice(lines, 100) if _WRONG_SEPARATOR.fullmatch(lines[line])]
        if 2 * len(joined) > min(len(self.words), 100):
            raise self._error(
                f"{lines[joined[0]]!r} would be one word; put tabs or spaces between the fields, "
                "or commas in a file whose name ends in .csv",
                joined[0],
            )
        is_tagged = len(lines) == len(self.words) > 1
        is_tagged = is_tagged and all(map(ambiguity.ends_in_capitals, lines.values()))
        for each in self.unsettled:
            place, self.line, is_padded, fields = each
            is_plain = fields.kind == "plain" and not is_padded
            if is_plain and (is_tagged or ambiguity.has_miswritten_tag(fields.word)):
                raise self._ambiguous(self.words[place])

    def _settle_lines(self) -> None:
        lines = self.unsettled
        if self.delimiter and not self.layouts:
            lines = [each for each in lines if not each.is_padded]  # the others are whole cells
        self.layouts.update(each.fields.layout() for each in lines if each.fields.kind == "sure")
        has_fields = bool(self.layouts or self.counted_rows or self.used_tags)
        fields = [each.fields for each in lines]
        readings = ambiguity.readings(fields, self.layouts, set(self.used_tags), has_fields)
        stems = []
        for each, reading in zip(lines, readings, strict=True):
            place, self.line, is_padded, (kind, word, frequency, tag) = each
            if reading == "fields":
                self.words[place], self.tags[place] = word, self._value(frequency, tag)
                self.layouts.add(each.fields.layout())
            elif reading == "both":
                stems.append(word)
            elif reading == "error" and not (is_padded and kind == "wordlike"):
                raise self._ambiguous(self.words[place], each.fields)
        self._check_phrases([each for each in lines if each.fields.kind == "plain"])
        # "iPhone" goes first, so that a line of its own overrules it.
        self.words[:0], self.tags[:0] = stems, [None] * len(stems)

    def _check_phrases(self, lines: list[_Unsettled]) -> None:
        """Among lines with tags, a phrase's last word may be meant as one."""
        phrases = [(each.line, each.fields.word) for each in lines if " " in each.fields.word]
        has_tags = self.layouts and self.used_tags
        for self.line, text in phrases:
            last = text.rpartition(" ")[2]
            if last in self.used_tags or (has_tags and last in self.known.all):
                raise self._ambiguous(text)
        if phrases and has_tags:
            line, text = phrases[0]
            more = f", as are {len(phrases) - 1:,} more lines" if len(phrases) > 1 else ""
            self._warn(line, f"{text!r} is read as one entry{more}; put a tab before a tag")

    def _settle_zeros(self) -> None:
        """In a table of corpus counts, such as THUOCL's, a zero only says that a word is rare."""
        is_counts = not self.used_tags and 2 * self.counted_rows > len(self.words)
        if is_counts and len(self.zero_rows) > _MAX_MEANT_ZEROS:
            for place in self.zero_rows:
                self.tags[place] = None
            self._warn(
                self.first_zero,
                f"{len(self.zero_rows):,} frequencies of 0 are read as counts; to say 'never one "
                "word' of so many, put a space before each 0 in place of the tab",
            )

    def _add_row(self, word: str, frequency: str, tag: str) -> None:
        self._add(word, frequency, tag)
        self.counted_rows += bool(frequency)
        if self.tags[-1] is False:
            self.zero_rows.append(len(self.tags) - 1)
            self.first_zero = self.first_zero or self.line

    def _add(self, word: str, frequency: str = "", tag: str = "") -> None:
        if len(word) > MAX_ENTRY:
            cause = f"the entry has {len(word):,} characters; the limit is {MAX_ENTRY}"
            raise self._error(f"{cause}, and each entry needs a line of its own")
        self.words.append(word)
        self.tags.append(self._value(frequency, tag))

    def _value(self, frequency: str, tag: str) -> EntryTag:
        shared = None if tag in ("", "_") else self.used_tags.setdefault(tag, tag)
        return False if frequency and ZERO.fullmatch(frequency) else shared

    def _ambiguous(self, text: str, fields: Fields | None = None) -> DataError:
        cut = max(text.rfind(" "), text.rfind("/"))
        word, frequency, tag = fields[1:] if fields else (text[:cut], "", text[cut + 1 :])
        return self._error(
            f"{text!r} may be one entry, or {word!r} and its {'tag' if tag else 'frequency'}; use "
            f"tabs: '{text}<tab>_' or '{'<tab>'.join(filter(None, (word, frequency, tag)))}'"
        )

    def _warn(self, line: int, message: str) -> None:
        warnings.warn(f"{self.name}, line {line}: {message}", DataWarning, stacklevel=2)

    def _error(self, cause: str, line: int | None = None) -> DataError:
        return DataError(f"{self.name}, line {line or self.line}: {cause}")


def _is_header(cells: Sequence[str], delimiter: str = "") -> bool:
    word, *others = (_column([cell.lower() for cell in cells], role) for role in _HEADINGS)
    return word is not None and any(column is not None for column in others)


def _column(names: list[str], role: str) -> int | None:
    headings = (*_HEADINGS[role], *_OTHER_HEADINGS.get(role, ()))
    return next((names.index(name) for name in headings if name in names), None)
