"""Reads one token a line, with any other columns and any structural tags of VRT."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

import cython
from cython.cimports.wordclass.markup.elements import Role, key_of
from cython.cimports.wordclass.markup.events import Kind, Scanner, Spacing
from cython.cimports.wordclass.sentences.lines import is_space

from wordclass.errors import DataError
from wordclass.readers.recognise import looks_tagged
from wordclass.readers.roles import NEW_DOCUMENT, cells_of, find_roles, is_token
from wordclass.readers.tag_checks import refuse_swapped_columns
from wordclass.readers.vrt import structure_of, unescape_vrt
from wordclass.writers.escaping import unescape

__all__ = ["VerticalScanner"]

# The first sentences show how a file is laid out. If this many lines end none, stops do.
_HEAD_LINES = 500
_ENOUGH_ROWS = 300  # to tell columns apart
_OTHER_FORMATS = {
    "tsv": "a table with a header",
    "slash": "word/tag",
    "underscore": "word_tag",
}
_ADVICE = "expected one word a line, with a blank line or <s> between sentences"
_S = cython.declare(cython.ulonglong, key_of("s"))
_TEXT = cython.declare(cython.ulonglong, key_of("text"))


@cython.final
@cython.cclass
class VerticalScanner(Scanner):  # type: ignore[misc]
    """``<s>`` or a blank line ends a sentence. In a file with neither, a stop does."""

    _is_known: cython.bint
    _has_tags: cython.bint
    _has_sentences: cython.bint
    _ends_at_stops: cython.bint
    _column: cython.int  # of the words
    _width: cython.int  # how many columns there are, if spaces part them; else 0
    _separator: cython.uint
    _sentence: cython.int  # the depth of the open <s>, or 0
    _follows_stop: cython.bint
    _start_tags: dict[int, str]  # of the inline elements, by depth
    _cut_off: dict[int, str]  # by key, those that go on past the end of their parent

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def scan(self) -> cython.int:
        if not self._is_known:
            self._read_head()
        while self._is_known and (after := self.next_line(self.position)) > self.position:
            self._line(self.position, after)
            self.position: cython.Py_ssize_t = after
        return 0

    @cython.cfunc
    def _read_head(self) -> cython.int:
        names: set[str] = set()
        lines: list[str] = []
        rows: list[list[str]] = []
        start: cython.Py_ssize_t = self.position
        self._ends_at_stops = True
        for _ in range(_HEAD_LINES):
            after: cython.Py_ssize_t = self.next_line(start)
            if after == 0 and not self.is_last:
                return 0
            if after <= start:
                break
            line, start = self.part(start, after).strip(), after
            lines.append(line)
            if is_token(line):
                rows.append(cells_of(line))
                continue
            if tag := structure_of(line):
                names.add(tag.name)
            if rows and (not tag or tag.name in ("s", "sentence")):
                self._ends_at_stops = False
                if len(rows) >= _ENOUGH_ROWS or max(map(len, rows)) == 1:
                    break
        self._start_tags, self._cut_off, self._is_known = {}, {}, True
        self._has_sentences, self.has_own_texts = "s" in names, "text" in names
        return self._find_words(lines, rows)

    @cython.cfunc
    def _find_words(self, lines: list[str], rows: list[list[str]]) -> cython.int:
        """Choose their column, or refuse a file that is laid out in another way."""
        first = [*map(is_token, lines), True].index(True)
        place = f"{self.name}, line {first + 1}"
        if kind := _OTHER_FORMATS.get(looks_tagged("\n".join(lines)) or ""):
            raise DataError(f"{place}: {_ADVICE}, but this is {kind}")
        wide = [row for row in rows if len(row) > 1]
        has_tabs = "\t" in "".join(filter(is_token, lines))
        # A word may have a space in it, but few do.
        is_spaced = not has_tabs and 3 * len(wide) > 2 * len(rows) and sum(map(len, wide)) > 2
        self._width = Counter(map(len, wide)).most_common(1)[0][0] if is_spaced else 0
        self._separator = ord(" ") if is_spaced else ord("\t")
        if has_tabs or is_spaced:
            firsts = [row[0] for row in wide]
            is_numbered = firsts[:2] in (["1", "2"], ["0", "1"]) and all(map(str.isdigit, firsts))
            self._column = max(find_roles(lines, wide).places["text"], is_numbered)
            words = {row[self._column] for row in wide if len(row) > self._column}
            refuse_swapped_columns(place, words, {row[-1] for row in wide} - words)
        return 0

    @cython.cfunc
    def _line(self, start: cython.Py_ssize_t, after: cython.Py_ssize_t) -> cython.int:
        text: cython.p_uint = self.text
        line: cython.Py_ssize_t = start
        while start < after and (is_space(text[start]) or text[start] == 0xFEFF):
            start += 1
        is_dashed: cython.bint = text[start] == ord("-")
        if start == after or (is_dashed and NEW_DOCUMENT.fullmatch(self.part(start, after))):
            self.add(Kind.SPACING, start, start, Spacing.NONE if self._sentence else Spacing.BREAK)
            return 0
        if text[start] == ord("<") and (tag := _tag_of(self.part(start, after))):
            self._has_tags = True
            return self._tag(tag[0], tag[1], tag[2], start, after)
        if self._width or self._column:
            start = self._word_in(start if self._width else line, after)
        end: cython.Py_ssize_t = start
        is_escaped: cython.bint = False
        while end < after and text[end] != self._separator:
            is_escaped |= text[end] in (ord("&"), ord("\\"))
            end += 1
        while end > start and is_space(text[end - 1]):
            end -= 1
        first: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, text[start])
        is_stop: cython.bint = end - start == 1 and first in ".!?。！？"
        is_new = self._follows_stop and not (
            is_stop or (end - start == 1 and first in ")]”’»」』）")
        )
        self._follows_stop = (
            self._ends_at_stops
            and not self._sentence
            and (is_stop or (self._follows_stop and not is_new))
        )
        self.add(Kind.SPACING, start, start, Spacing.BREAK if is_new else Spacing.SPACE)
        if self._cut_off:
            self._reopen(start)
        if is_escaped:
            word = self.part(start, end)
            form = unescape_vrt(word) if self._has_tags else unescape(word)
            if form != word and {"\0", "\t", "\n"}.isdisjoint(form):
                for letter in form:
                    self.add(Kind.WORD, start, end, ord(letter))
                return 0
        return cython.cast(cython.int, self.add(Kind.WORD, start, end, 0))

    @cython.cfunc
    def _word_in(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Where the word of a row starts."""
        text: cython.p_uint = self.text
        word: cython.Py_ssize_t = -1
        column: cython.int = 0
        i: cython.Py_ssize_t
        for i in range(start, end):
            if text[i] == self._separator:
                column += not (self._width and (i + 1 == end or is_space(text[i + 1])))
            elif word < 0 and column == self._column and not is_space(text[i]):
                word = i
        if word < 0 or (self._width and column + 1 != self._width):
            among = f" of {self._width} that spaces part" if self._width else ""
            raise self.error(
                start,
                f"expected one word a line, in column {self._column + 1}{among}, "
                f"but found {self.part(start, end).strip()!r:.80}",
            )
        return word

    @cython.cfunc
    def _tag(
        self,
        key: cython.ulonglong,
        opens: cython.bint,
        closes: cython.bint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
    ) -> cython.int:
        if opens and key == _S and self._sentence:
            self._close(_S, start)
        was_cut_off: cython.bint = bool(self._cut_off and self._cut_off.pop(key, None))
        if opens:
            role: cython.int = self.vocabulary.role_of(key) & (Role.BLOCK | Role.SKIPPED)
            if self._sentence:
                role &= Role.SKIPPED
            elif self._has_sentences:
                role |= Role.BLOCK
            if (key == _S and not closes) or (key == _TEXT and self.has_own_texts):
                role |= Role.OWN
            if not role & Role.BLOCK and not closes:
                self._start_tags[self.depth + 1] = self.part(start, end)
            self.open(key, role | Role.VOID * closes, start, end, None)
            if key == _S and not closes:
                self._sentence = self.depth
        elif closes and not was_cut_off:
            self._close(key, start)
        return 0

    @cython.cfunc
    def _close(self, key: cython.ulonglong, place: cython.Py_ssize_t) -> cython.int:
        """CWB lets elements overlap. One around sentences lasts to the end of the last."""
        depth: cython.int = self.depth
        while depth and (self.frames[depth].key != key or self.frames[depth].is_ended):
            depth -= 1
        if 0 < depth < self._sentence and not self.vocabulary.role_of(key) & Role.BLOCK:
            self.frames[depth].is_ended = True
        elif depth:
            inner: cython.int
            for inner in range(depth + 1, self.depth + 1):
                if not self.frames[inner].role & Role.BLOCK:
                    self._cut_off[self.frames[inner].key] = self._start_tags[inner]
            if key == _TEXT:
                self._cut_off.clear()
            self.close_to(depth - 1, place)
            self._sentence *= self._sentence <= self.depth
        return 0

    @cython.cfunc
    def _reopen(self, place: cython.Py_ssize_t) -> cython.int:
        for key, tag in self._cut_off.items():
            self._start_tags[self.depth + 1] = tag
            self.open(key, self.vocabulary.role_of(key) & Role.SKIPPED, place, place, tag)
        self._cut_off.clear()
        return 0


@lru_cache(maxsize=16)  # most are <s> and </s>
def _tag_of(line: str) -> tuple[int, bool, bool] | None:
    """The key of a line's tag, and whether it opens and closes."""
    tag = structure_of(line)
    return (key_of(tag.name), tag.opens, tag.closes) if tag else None
