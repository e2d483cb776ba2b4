"""Reads one token a line, in the first column, with or without the structural tags of VRT."""

from __future__ import annotations

import cython
from cython.cimports.wordclass.markup.elements import Role, key_of
from cython.cimports.wordclass.markup.events import Kind, Scanner, Spacing
from cython.cimports.wordclass.sentences.lines import is_space

from wordclass.readers.vrt import structure_of, unescape_vrt
from wordclass.writers.escaping import unescape

__all__ = ["VerticalScanner"]

# The first sentence shows how a file is laid out. If this many lines end none, stops do.
_HEAD_LINES = 500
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
    _is_numbered: cython.bint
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
        words: list[str] = []
        start: cython.Py_ssize_t = self.position
        self._ends_at_stops = True
        for _ in range(_HEAD_LINES):
            after: cython.Py_ssize_t = self.next_line(start)
            if after == 0 and not self.is_last:
                return 0
            if after <= start:
                break
            line, start = self.part(start, after).strip(), after
            if tag := structure_of(line):
                names.add(tag.name)
            elif line:
                words.append(line)
            if words and (not line or (tag and tag.name == "s")):
                self._ends_at_stops = False
                break
        self._start_tags, self._cut_off, self._is_known = {}, {}, True
        self._has_sentences, self.has_own_texts = "s" in names, "text" in names
        is_spaced = len(words) > 1 and all(" " in line and "\t" not in line for line in words)
        separator = " " if is_spaced else "\t"
        self._separator = ord(separator)
        firsts = [line.partition(separator)[0] for line in words if separator in line]
        self._is_numbered = firsts[:2] in (["1", "2"], ["0", "1"]) and all(map(str.isdigit, firsts))
        return 0

    @cython.cfunc
    def _line(self, start: cython.Py_ssize_t, after: cython.Py_ssize_t) -> cython.int:
        text: cython.p_uint = self.text
        while start < after and (is_space(text[start]) or text[start] == 0xFEFF):
            start += 1
        if start == after:
            self.add(Kind.SPACING, start, start, Spacing.NONE if self._sentence else Spacing.BREAK)
            return 0
        if text[start] == ord("<") and (tag := structure_of(self.part(start, after))):
            self._has_tags = True
            return self._tag(key_of(tag.name), tag.opens, tag.closes, start, after)
        while self._is_numbered and start < after and not is_space(text[start]):
            start += 1
        while start < after and is_space(text[start]):
            start += 1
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
