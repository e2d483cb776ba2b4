"""Reads one token a line, in the first column, with or without the structural tags of VRT."""

from __future__ import annotations

import re

import cython
from cython.cimports.wordclass.markup.elements import Role, key_of
from cython.cimports.wordclass.markup.events import Kind, Scanner, Spacing
from cython.cimports.wordclass.sentences.lines import is_space

from wordclass.files import split_lines
from wordclass.readers.vrt import structure_of, unescape_vrt
from wordclass.writers.escaping import unescape

__all__ = ["VerticalScanner"]

_HEAD = 1 << 16  # the characters that show how a file is laid out
_S = cython.declare(cython.ulonglong, key_of("s"))
_TEXT = cython.declare(cython.ulonglong, key_of("text"))
_GAP = re.compile(r"\S[ \t]*(?:\r{0,2}\n|\r(?!\r?\n))[ \t]*[\r\n]\s*[^\s<]")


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

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def scan(self) -> cython.int:
        if not self._is_known and (self.is_last or self.end >= _HEAD):
            self._read_head(self.part(self.position, _HEAD))
        while self._is_known and (after := self.next_line(self.position)) > self.position:
            self._line(self.position, after)
            self.position: cython.Py_ssize_t = after
        return 0

    def _read_head(self, head: str) -> None:
        lines = [line for line in map(str.strip, split_lines(head)[:2000]) if line]
        names = {tag.name for line in lines if line[0] == "<" and (tag := structure_of(line))}
        words = [line for line in lines if line[0] != "<"][:100]
        self._is_known, self._has_tags = True, bool(names)
        self._has_sentences, self.has_own_texts = "s" in names, "text" in names
        self._ends_at_stops = not (self._has_sentences or _GAP.search(head))
        is_spaced = len(words) > 1 and all(" " in line and "\t" not in line for line in words)
        separator = " " if is_spaced else "\t"
        self._separator = ord(separator)
        firsts = [line.partition(separator)[0] for line in words if separator in line]
        self._is_numbered = firsts[:2] in (["1", "2"], ["0", "1"]) and all(map(str.isdigit, firsts))

    @cython.cfunc
    def _line(self, start: cython.Py_ssize_t, after: cython.Py_ssize_t) -> cython.int:
        text: cython.p_uint = self.text
        while start < after and (is_space(text[start]) or text[start] == 0xFEFF):
            start += 1
        if start == after:
            return self.add(Kind.SPACING, start, start, 0 if self._sentence else Spacing.BREAK)  # type: ignore[no-any-return]
        if text[start] == ord("<") and (tag := structure_of(self.part(start, after))):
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
        self._follows_stop = self._ends_at_stops and (
            is_stop or (self._follows_stop and not is_new)
        )
        self.add(Kind.SPACING, start, start, Spacing.BREAK if is_new else Spacing.SPACE)
        if is_escaped:
            word = self.part(start, end)
            form = unescape_vrt(word) if self._has_tags else unescape(word)
            if form != word and form.isprintable():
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
        if opens:
            role: cython.int = self.vocabulary.role_of(key) & (Role.BLOCK | Role.SKIPPED)
            if self._sentence:
                role &= Role.SKIPPED
            elif self._has_sentences:
                role |= Role.BLOCK
            if (key == _S and not closes) or (key == _TEXT and self.has_own_texts):
                role |= Role.OWN
            self.open(key, role | Role.VOID * closes, start, end, None)
            if key == _S and not closes:
                self._sentence = self.depth
        elif closes:
            self._close(key, start)
        return 0

    @cython.cfunc
    def _close(self, key: cython.ulonglong, place: cython.Py_ssize_t) -> cython.int:
        """CWB lets elements overlap. One that ends within a later sentence lasts to its end."""
        depth: cython.int = self.depth
        while depth and (self.frames[depth].key != key or self.frames[depth].is_ended):
            depth -= 1
        if 0 < depth < self._sentence and not self.vocabulary.role_of(key) & Role.BLOCK:
            self.frames[depth].is_ended = True
        elif depth:
            self.close_to(depth - 1, place)
            self._sentence *= self._sentence <= self.depth
        return 0
