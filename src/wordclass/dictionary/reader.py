"""Reads user dictionaries: ``word [frequency] [tag]``, with spaces as in jieba, tabs or commas.

With spaces, a line's last field may be a tag, a frequency or the end of a phrase. Such a line waits
until the whole file is read, and is refused if the other lines do not settle it.
``docs/tagging.md`` lists the rules. Of a frequency, only zero matters.
"""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from wordclass.dictionary.index import MAX_ENTRY, EntryTag
from wordclass.errors import DataError, DataWarning
from wordclass.files import FilePath, TextFile, format_suffix, open_text
from wordclass.tagsets import TITLES, tags_of

__all__ = ["parse_dictionary", "read_dictionary"]

Entries = tuple[list[str], list[EntryTag]]
# Whether a line's last fields are no part of its word, as in these lines, in order: "New York NNP",
# "Python n", "music CD", "iPhone 15" and "machine learning".
_Certainty = Literal["sure", "likely", "doubtful", "number", "phrase"]

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d+)*|\.\d+)([eE][+-]?\d+)?")
_ZERO = re.compile(r"[+-]?[0０.,]+([eE].*)?")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_OPEN_QUOTE = re.compile(r'"(?!\s)(?:[^"]|"")+')
_WRONG_SEPARATOR = re.compile(r".*[^\d,;|，]([,;|，][A-Za-z\d.]*){1,2}")
_JIEBA_LINES = re.compile(rf"(?:\w{{0,{MAX_ENTRY - 1}}}[一-鿿] [1-9]\d* [a-z]+\r?\n)+")
# Han, kana, Bopomofo, Yi, Thai, Lao, Tibetan, Myanmar and Khmer are written without spaces.
_UNSPACED = re.compile(
    r"[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u2e80-\u2fdf\u3005-\u3007\u3040-\u312f\u3400-\ua4cf"
    r"\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_TAG_SHAPE = re.compile(r"[a-z][a-z_-]*\d?|[A-Z][A-Z_$-]+")
# Many tags are also words or abbreviations. These are not.
_SURE_TAG = re.compile(
    r"NNP?S?|VB[DGNPZ]?|(JJ|RB)[RS]?|PRP\$?|W(DT|RB|P\$)|HYPH|-[LR]RB-"
    r"|NOUN|PROPN|VERB|ADJ|ADV|PRON|[CS]CONJ|INTJ|PUNCT|nr|nrt|nrfg|nx|nz|vn"
)
_LIKELY_TAGS = {"n", "ns", "nt", "v", "eng"}  # what jieba's users also give to Latin words
_JIEBA_TAGS = "eng nrt nrfg ng vg ag dg tg mg rg mq uj ul ud ug uv uz df rr rz vi vq zg"
_HEADINGS = (
    dict.fromkeys(["word", "words", "term", "entry", "token", "词", "词语", "词条", "单词"], "word")
    | dict.fromkeys(["frequency", "freq", "count", "词频"], "frequency")
    | dict.fromkeys(["tag", "pos", "flag", "词性"], "tag")
)
_MAX_TITLE_LINES = 4
_MAX_MEANT_ZEROS = 100
_SEPARATOR_SAMPLE = 100  # entries


def read_dictionary(
    path: FilePath, encoding: str | None = None, model_tags: Iterable[str] = ()
) -> Entries:
    """A file's words and their tags. ``model_tags`` helps to tell a tag from a phrase's end."""
    with open_text(path, encoding) as file:
        return parse_dictionary(file, model_tags)


def parse_dictionary(file: TextFile, model_tags: Iterable[str] = ()) -> Entries:
    return _Reader(file.name, model_tags).read(file)


class _Pending(NamedTuple):
    """A line with spaces, held as one whole entry at ``place``, and its other reading."""

    place: int
    line: int
    ends_in_delimiter: bool
    certainty: _Certainty
    word: str
    frequency: str
    tag: str


class _Reader:
    def __init__(self, name: str, model_tags: Iterable[str]) -> None:
        self.name = name
        self.is_csv = format_suffix(name) == ".csv"
        standard = {entry.name for tagset in TITLES for entry in tags_of(tagset)}
        standard.update(_JIEBA_TAGS.split())
        self.likely_tags = _LIKELY_TAGS | (set(model_tags) - standard)
        self.known_tags = standard | self.likely_tags
        self.header: list[str] = []
        self.columns: dict[str, int] = {}
        self.word_column: int | None = None  # of a table without a header
        self.line = self.first_line = 0
        self._clear()

    def _clear(self) -> None:
        self.words: list[str] = []
        self.tags: list[EntryTag] = []
        self.used_tags: dict[str, str] = {}
        self.pending: list[_Pending] = []
        self.zero_rows: list[int] = []
        self.unseparated: list[tuple[int, str]] = []
        self.counted_rows = 0
        self.has_spaced_fields = self.has_plain_line = self.has_plain_latin_line = False

    def read(self, file: TextFile) -> Entries:
        for block in file.line_blocks():
            if not self._read_jieba_block(block):
                for text in io.StringIO(block, newline=""):
                    self.line += 1
                    self._read_line(text)
        self._check_separator()
        self._settle_zeros()
        self._settle_spaced_lines()
        return self.words, self.tags

    def _read_jieba_block(self, block: str) -> bool:
        """Take lines at once if each is a Han word, a count and a tag, as in jieba's big files."""
        if not self.has_spaced_fields or not _JIEBA_LINES.fullmatch(block):
            return False
        fields = block.split()
        self.words += fields[::3]
        self.tags += map(self.used_tags.setdefault, fields[2::3], fields[2::3])
        self.line += len(fields) // 3
        return True

    def _read_line(self, text: str) -> None:
        # Files that were joined have a byte order mark at each seam.
        text = text.lstrip("\ufeff")
        delimiter = "," if self.is_csv and "," in text else "\t"
        if text.lstrip().startswith("# ") and text.partition(delimiter)[0].strip() != "#":
            return
        cells = self._cells(text, delimiter)
        filled = [cell for cell in cells if cell]
        if not filled:
            return
        self.first_line = self.first_line or self.line
        if self.header:
            self._read_named_cells(cells)
        elif len(filled) > 1:
            if self.word_column is None:
                # The first row shows whether a .csv file has tabs after all.
                self.is_csv = delimiter == ","
            if not self._read_header(cells):
                self._read_cells(filled, cells.index(filled[0]))
        elif self.word_column is not None and len(cells) > 1 and not cells[0]:
            self._read_cells(filled, cells.index(filled[0]))
        elif '"' in text and _QUOTED.fullmatch(text.strip().strip(delimiter).strip()):
            self._add(filled[0])
        else:
            self._read_spaced(filled[0], ends_in_delimiter=not cells[-1])

    def _cells(self, text: str, delimiter: str) -> list[str]:
        cells = [" ".join(cell.split()) for cell in text.split(delimiter)]
        if '"' not in text:
            return cells
        if delimiter == ",":
            with suppress(csv.Error):
                row = next(csv.reader([text], skipinitialspace=True, strict=True))
                return [" ".join(cell.split()) for cell in row]
        # Plain TSV has no quoting, so there only a cell that may run on to the next line is bad.
        if any(map(_OPEN_QUOTE.fullmatch, cells if delimiter == "," else cells[-1:])):
            raise self._error(
                'a quote is not closed; keep each entry on one line, and write "a as """a"'
            )
        return [
            cell[1:-1].replace('""', '"').strip() if _QUOTED.fullmatch(cell) else cell
            for cell in cells
        ]

    def _read_header(self, cells: list[str]) -> bool:
        roles = [_HEADINGS.get(cell.lower()) for cell in cells]
        if "word" not in roles or not ("tag" in roles or "frequency" in roles):
            return False
        self.columns = {role: i for i, role in enumerate(roles) if role}
        if len(self.columns) < len(roles) - roles.count(None):
            raise self._error("two headings mean the same; rename the column that is not needed")
        if self.word_column is not None or len(self.words) > _MAX_TITLE_LINES:
            raise self._error(
                "this looks like a header, but there are entries above it; start the file with a "
                "header, or put '# ' before each line that is no entry"
            )
        if self.words:
            self._warn(
                self.first_line,
                f"what is above the header on line {self.line} is skipped as a title; move any "
                "entries below the header, and put '# ' before a title",
            )
        self.header = [cell.lower() for cell in cells]
        while not self.header[-1]:
            self.header.pop()
        self._clear()
        return True

    def _read_named_cells(self, cells: list[str]) -> None:
        width = len(self.header)
        if any(cells[width:]):
            raise self._error(
                "the row has more cells than the header; name every column, and in a .csv file "
                "put quotes around a word that has a comma"
            )
        row = {role: cells[i] for role, i in self.columns.items() if i < len(cells)}
        word, frequency = row.get("word", ""), row.get("frequency", "")
        if not word:
            raise self._error("the word is missing; fill it in, or delete the line")
        if word.lower() in self.header and [cell.lower() for cell in cells[:width]] == self.header:
            raise self._error("the header is repeated; delete this line")
        if len(cells) == 1 and " " in word and _SURE_TAG.fullmatch(word.rpartition(" ")[2]):
            raise self._error("below a header, separate the fields as the header does")
        if frequency and not _is_number(frequency):
            raise self._error(f"the frequency {frequency!r} is not a number; correct or delete it")
        self._add_row(word, frequency, row.get("tag", ""))

    def _read_cells(self, cells: list[str], word_column: int) -> None:
        if self.word_column not in (None, word_column):
            raise self._error("the word is missing, or is not in the same column as those above")
        self.word_column = word_column
        frequency = tag = ""
        for field in " ".join(cells[1:]).split():
            is_number = _is_number(field)
            if frequency if is_number else tag:
                raise self._error(
                    f"expected a word, a frequency and a tag at most; found {field!r} too; "
                    "delete it, or add a header that names the columns"
                )
            frequency, tag = (field, tag) if is_number else (frequency, field)
        if tag[:1].isdecimal() and not frequency and self.counted_rows and not self.used_tags:
            self._warn(self.line, f"{tag!r} is read as a count; to give such tags, add a header")
            tag = ""
        self._add_row(cells[0], frequency, tag)

    def _read_spaced(self, text: str, ends_in_delimiter: bool) -> None:
        if len(self.words) < _SEPARATOR_SAMPLE and _WRONG_SEPARATOR.fullmatch(text):
            self.unseparated.append((self.line, text))
        certainty, word, frequency, tag = self._split(text.split())
        if certainty == "phrase":
            self.has_plain_line = True
            self.has_plain_latin_line = self.has_plain_latin_line or not _ends_unspaced(text)
        elif _QUOTED.fullmatch(word) or (len(word) > 1 and word[-1] in ",;|"):
            certainty = "doubtful"
        if " " in word and _ends_unspaced(first := word.partition(" ")[0]):
            rest = text.split()[1:]
            if any(map(_is_number, rest)) and not self.known_tags.isdisjoint(word.split()[1:]):
                raise self._error(
                    f"{first!r} has more than one tag or frequency; keep one of each, or put a "
                    "tab after the word"
                )
        if certainty == "sure" and (not ends_in_delimiter or tag in self.known_tags):
            self.has_spaced_fields = True
            self._add(word, frequency, tag)
            return
        if " " in text:
            self.pending.append(
                _Pending(
                    len(self.words), self.line, ends_in_delimiter, certainty, word, frequency, tag
                )
            )
        self._add(text)

    def _split(self, fields: list[str]) -> tuple[_Certainty, str, str, str]:
        """A line's word, frequency and tag, if its last fields can be read as such."""
        if len(fields) == 1:
            return "phrase", fields[0], "", ""
        *head, last = fields
        certainty: _Certainty
        if _is_number(last):
            if len(head) > 1 and (certainty := self._as_tag(head[-1], head[-2])) != "phrase":
                return certainty, " ".join(head[:-1]), last, head[-1]
            if _ends_unspaced(head[-1]):
                return "sure", " ".join(head), last, ""
            return "likely" if _ZERO.fullmatch(last) else "number", " ".join(head), last, ""
        if len(head) > 1 and _is_number(head[-1]):
            is_tag = last in self.known_tags or _TAG_SHAPE.fullmatch(last)
            if _ends_unspaced(head[-2]):
                certainty = "sure" if is_tag or not last.isascii() else "doubtful"
            elif last in self.likely_tags or _SURE_TAG.fullmatch(last):
                certainty = "sure"
            else:
                certainty = "likely" if is_tag else "phrase"
            if certainty != "phrase":
                return certainty, " ".join(head[:-1]), head[-1], last
        elif (certainty := self._as_tag(last, head[-1])) != "phrase":
            return certainty, " ".join(head), "", last
        return "phrase", " ".join(fields), "", ""

    def _as_tag(self, field: str, before: str) -> _Certainty:
        if _ends_unspaced(before):
            return "sure" if field in self.known_tags or _TAG_SHAPE.fullmatch(field) else "phrase"
        if _SURE_TAG.fullmatch(field):
            return "sure"
        if field in self.likely_tags:
            return "likely"
        return "doubtful" if field in self.known_tags and len(field) > 1 else "phrase"

    def _settle_spaced_lines(self) -> None:
        is_table = self.word_column is not None
        if is_table and not self.has_spaced_fields:
            # These are rows whose other cells are empty.
            self.pending = [entry for entry in self.pending if not entry.ends_in_delimiter]
        certainties = {entry.certainty for entry in self.pending}
        self.has_spaced_fields |= "sure" in certainties
        has_fields = self.has_spaced_fields or self.counted_rows or self.used_tags
        is_glossary = self.has_plain_line and not has_fields and "likely" not in certainties
        is_jieba = self.has_spaced_fields or not (self.has_plain_latin_line or is_table)
        stems = []
        for place, line, ends_in_delimiter, certainty, word, frequency, tag in self.pending:
            self.line = line
            if certainty == "sure" or (
                certainty == "likely" and (is_jieba or tag in self.used_tags)
            ):
                self.has_spaced_fields = True
                self.words[place], self.tags[place] = word, self._value(frequency, tag)
            elif certainty == "number":
                # Both readings of "iPhone 15" can hold at once, because the longer entry wins.
                if not (is_glossary and self.has_plain_latin_line):
                    stems.append(word)
            elif certainty == "likely" or (
                certainty == "doubtful" and not (is_glossary or ends_in_delimiter)
            ):
                raise self._ambiguity(self.words[place], word, frequency, tag)
        self._check_phrases()
        # They go first, so that a line of their own overrules them.
        self.words[:0], self.tags[:0] = stems, [None] * len(stems)

    def _check_phrases(self) -> None:
        phrases = [entry for entry in self.pending if entry.certainty == "phrase"]
        has_spaced_tags = self.has_spaced_fields and self.used_tags
        for entry in phrases:
            word, _, last = entry.word.rpartition(" ")
            if last in self.used_tags or (has_spaced_tags and last in self.known_tags):
                self.line = entry.line
                raise self._ambiguity(entry.word, word, "", last)
        if phrases and has_spaced_tags:
            more = f", as are {len(phrases) - 1:,} more lines" if len(phrases) > 1 else ""
            self._warn(
                phrases[0].line,
                f"{phrases[0].word!r} is read as one entry{more}; put a tab before a tag",
            )

    def _settle_zeros(self) -> None:
        """In a table of corpus counts, such as THUOCL's, a zero only says that a word is rare."""
        is_counts = not self.used_tags and 2 * self.counted_rows > len(self.words)
        if is_counts and len(self.zero_rows) > _MAX_MEANT_ZEROS:
            for place in self.zero_rows:
                self.tags[place] = None
            self._warn(
                self.first_line,
                f"{len(self.zero_rows):,} frequencies of 0 are read as counts; to say 'never one "
                "word' of so many, put a space before each 0 in place of the tab",
            )

    def _check_separator(self) -> None:
        if 2 * len(self.unseparated) > min(len(self.words), _SEPARATOR_SAMPLE):
            self.line, text = self.unseparated[0]
            raise self._error(
                f"{text!r} would be one word; put tabs or spaces between the fields, or commas "
                "in a file whose name ends in .csv"
            )

    def _add_row(self, word: str, frequency: str, tag: str) -> None:
        self._add(word, frequency, tag)
        self.counted_rows += bool(frequency)
        if self.tags[-1] is False:
            self.zero_rows.append(len(self.tags) - 1)

    def _add(self, word: str, frequency: str = "", tag: str = "") -> None:
        if len(word) > MAX_ENTRY:
            raise self._error(
                f"the entry has {len(word):,} characters; the limit is {MAX_ENTRY}, and each "
                "entry needs a line of its own"
            )
        self.words.append(word)
        self.tags.append(self._value(frequency, tag))

    def _value(self, frequency: str, tag: str) -> EntryTag:
        shared = None if tag in ("", "_") else self.used_tags.setdefault(tag, tag)
        return False if frequency and _ZERO.fullmatch(frequency) else shared

    def _ambiguity(self, text: str, word: str, frequency: str, tag: str) -> DataError:
        return self._error(
            f"{text!r} may be one entry, or {word!r} and its {'tag' if tag else 'frequency'}; use "
            f"tabs: '{text}<tab>_' or '{'<tab>'.join(filter(None, (word, frequency, tag)))}'"
        )

    def _warn(self, line: int, message: str) -> None:
        warnings.warn(f"{self.name}, line {line}: {message}", DataWarning, stacklevel=2)

    def _error(self, cause: str) -> DataError:
        return DataError(f"{self.name}, line {self.line}: {cause}")


def _is_number(field: str) -> bool:
    return field.isdecimal() or _NUMBER.fullmatch(field) is not None


def _ends_unspaced(text: str) -> bool:
    return _UNSPACED.match(text[-1]) is not None
