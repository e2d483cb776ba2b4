"""Works out the tags that VRT has between the words of a marked-up source.

Blocks stand outside ``<s>`` and inline elements inside it, so the result is well nested. An inline
element is written only when a word comes, and closed whenever a sentence or its parent ends.
"""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from html import unescape
from xml.parsers import expat

import cython
from cython.cimports.wordclass._native.tokens import (
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.columns import Column, new_column
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.markup.elements import Role
from cython.cimports.wordclass.markup.events import Event, Kind, Scanner
from cython.cimports.wordclass.markup.prose import Passage

from wordclass._native.light_typing import Any
from wordclass.writers.escaping import vrt_attribute

__all__ = ["Structure"]

_NAME = re.compile(r"\s*<([^\s/>]*)").match
_ATTRIBUTE = re.compile(r"""([^\s=/>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""").findall
_ENTITY = re.compile(r"&#?\w{1,40};").sub
# Most tags need no change.
_TIDY = re.compile(
    r"<(?!s\b|text\b)([a-z][a-z0-9]*)"
    r'(?: (?!xmlns)([a-z][-a-z]*|xml:id)="[ !#-%\'-;=?-~]{0,4000}"(?![^>]* \2=)){0,9}/?>'
).fullmatch
_MOST_REMEMBERED = 10_000


@cython.final
@cython.cclass
class _Element:
    number: cython.Py_ssize_t
    start_tag: str
    end_tag: str
    has_words: cython.bint


@cython.final
@cython.cclass
class Structure:
    """Takes the passages of one source, in order."""

    _scanner: Scanner
    _keeps_case: cython.bint
    _known: dict[tuple[str, int], tuple[str, str]]
    _blocks: list[str]  # their end tags
    _inlines: list[_Element]
    _written: cython.Py_ssize_t  # how many of those are open in the output
    _in_sentence: cython.bint
    _has_own_sentence: cython.bint
    _pieces: list[str]
    _length: cython.Py_ssize_t

    def __init__(self, scanner: Scanner, keeps_case: bool) -> None:
        self._scanner, self._keeps_case = scanner, keeps_case
        self._known, self._blocks, self._inlines = {}, [], []

    @property
    def has_own_texts(self) -> bool:
        return cython.cast(bool, self._scanner.has_own_texts)

    def unclosed(self) -> str:
        """The end tags that are still due, if the source broke off."""
        return "".join(reversed(self._blocks))

    def around(self, doc: Doc, passage: Passage) -> tuple[Column, str]:
        """What comes before each word of the passage's ``Doc``, and after the last."""
        mark = cython.cast(cython.pointer[Event], cython.cast(cython.p_char, passage.marks))
        stop: cython.pointer[Event] = mark + len(passage.marks) // cython.sizeof(Event)
        gaps: TokenBuffer = TokenBuffer()
        gaps.make_room(doc._count)
        self._pieces, self._length = [], 0
        done: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(doc._count):
            token: cython.pointer[TokenSpan] = doc._tokens + i
            while mark != stop and mark.start <= passage.origin + token.start:
                self._follow(mark)
                mark += 1
            # A tag inside a word moves to its edge.
            inside: cython.pointer[Event] = mark
            while mark != stop and mark.start < passage.origin + token.end:
                mark += 1
            self._start_word()
            place: cython.Py_ssize_t
            for place in range(mark - inside):
                if inside[place].kind != Kind.CLOSE:
                    self._follow(inside + place)
                    self._start_word()
            append_token(gaps, done, self._length)
            done = self._length
            for place in range(mark - inside):
                if inside[place].kind == Kind.CLOSE:
                    self._follow(inside + place)
            if token.flags & SENTENCE_END:
                self._close_written(0)
                self._put("" if self._has_own_sentence else "</s>\n")
                self._in_sentence = False
        while mark != stop:
            self._follow(mark)
            mark += 1
        text = "".join(self._pieces)
        return new_column(text, 0, gaps.items, gaps.count, gaps), text[done:]

    @cython.cfunc
    @cython.inline
    def _put(self, text: str) -> cython.int:
        self._pieces.append(text)
        self._length += len(text)
        return 0

    @cython.cfunc
    def _start_word(self) -> cython.int:
        if not (self._in_sentence or self._has_own_sentence):
            self._put("<s>\n")
        self._in_sentence = True
        while self._written < len(self._inlines):
            element: _Element = self._inlines[self._written]
            self._put(element.start_tag)
            element.has_words = True
            self._written += 1
        return 0

    @cython.cfunc
    def _close_written(self, count: cython.Py_ssize_t) -> cython.int:
        while self._written > count:
            self._written -= 1
            self._put(cython.cast(_Element, self._inlines[self._written]).end_tag)
        return 0

    @cython.cfunc
    def _follow(self, mark: cython.pointer[Event]) -> cython.int:
        element: _Element
        is_block: cython.bint = mark.role & Role.BLOCK
        if is_block:
            self._close_written(0)
            self._in_sentence = False
        if mark.kind == Kind.CLOSE and is_block:
            end_tag = self._blocks.pop()
            self._has_own_sentence &= end_tag != "</s>\n"
            self._put(end_tag)
        elif mark.kind == Kind.CLOSE:
            place: cython.Py_ssize_t = len(self._inlines) - 1
            while cython.cast(_Element, self._inlines[place]).number != mark.value:
                place -= 1
            self._close_written(place)
            element = self._inlines.pop(place)
            if not element.has_words:
                self._put_wordless(element.start_tag + element.end_tag)
        else:
            start_tag, end_tag = self._tags(self._scanner.tags.popleft(), mark.role & Role.OWN)
            if mark.kind == Kind.EMPTY:
                self._put_wordless(start_tag[:-2] + "/>\n")
            elif is_block:
                self._has_own_sentence |= end_tag == "</s>\n"
                self._blocks.append(end_tag)
                self._put(start_tag)
            else:
                element = _Element.__new__(_Element)
                element.number, element.start_tag, element.end_tag = mark.value, start_tag, end_tag
                self._inlines.append(element)
        return 0

    @cython.cfunc
    def _put_wordless(self, element: str) -> cython.int:
        if self._in_sentence or self._has_own_sentence:
            self._start_word()
        return self._put(element)

    @cython.cfunc
    def _tags(self, tag: str, is_own: cython.bint) -> Any:
        if (tags := self._known.get((tag, is_own))) is None:
            tags = _rewritten(tag, self._keeps_case, is_own)
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            if len(tag) < 200:
                self._known[tag, is_own] = tags
        return tags


@cython.cfunc
def _rewritten(tag: str, keeps_case: cython.bint, is_own: cython.bint) -> tuple[str, str]:
    """A start tag as a line of well-formed XML with no namespaces, and its end tag."""
    found: Any = _TIDY(tag)
    if found:
        return tag[: -2 if tag[-2] == "/" else -1] + ">\n", f"</{found[1]}>\n"
    found = _NAME(tag)
    name = _legal(found[1].rpartition(":")[2] if keeps_case else found[1].lower())
    if name.lower() in ("s", "text"):
        name = name.lower() if is_own else f"source_{name}"
    attributes: dict[str, str] = {}
    for key, double, single, bare in _ATTRIBUTE(tag, found.end()):
        if key != "xmlns" and not key.startswith("xmlns:"):
            key = key if keeps_case else key.lower()
            key = key if key in ("xml:id", "xml:lang") else _legal(key)
            value = double or single or bare
            value = _ENTITY(_character, value) if "&" in value else value
            attributes.setdefault(key, vrt_attribute(key, value))
    return f"<{name}{''.join(attributes.values())}>\n", f"</{name}>\n"


@lru_cache(maxsize=1024)
def _legal(name: str) -> str:
    name = name.replace(":", "_")
    with suppress(expat.ExpatError, UnicodeError):
        expat.ParserCreate().Parse(f"<{name}></{name}>", True)
        return name
    return re.sub(r"[^-.\w]|^(?=[-.\d]|$)", "_", name, flags=re.ASCII)


def _character(entity: re.Match[str]) -> str:
    return unescape(entity[0])
