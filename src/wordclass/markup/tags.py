"""Scans tags, comments and entities: HTML, and the like in XML, Markdown and subtitles.

``html.parser`` takes longer than tagging does, many times longer on a dense page. So this follows
the HTML standard's tokenizer itself, and the tests compare the two.
"""

from __future__ import annotations

import re
from functools import lru_cache

import cython
from cython.cimports.wordclass.markup.elements import Role, extend_key
from cython.cimports.wordclass.markup.events import Frame, Kind, Scanner, Spacing

__all__ = ["TagScanner"]

_LONGEST_ENTITY = cython.declare(cython.Py_ssize_t, 200)
_LONGEST_OPENING = cython.declare(cython.Py_ssize_t, 16)  # enough to tell what follows a <
# Past this depth, a tag that is opened again and again was surely never meant to be closed.
_SUSPECT_DEPTH = cython.declare(cython.int, 100)
_BREAKS_NO_WORD = re.compile(r"""\sbreak\s*=\s*["']no["']""").search
_COMMON = cython.declare(dict, {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"'})


class TagScanner(Scanner):  # type: ignore[misc]
    """Reads HTML as leniently as a browser does."""

    def reset(self) -> cython.int:
        self._in_cdata = False
        return cython.cast(cython.int, Scanner.reset(self))

    def scan(self) -> cython.int:
        self.position: cython.Py_ssize_t = self.scan_range(self.position, self.end, self.is_last)
        return 0

    def scan_range(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, is_whole: cython.bint
    ) -> cython.Py_ssize_t:
        """Returns how far it came, which is short of ``end`` if what follows might matter."""
        text: cython.p_uint = self.text
        self._failures = 0
        while start < end:
            i: cython.Py_ssize_t = start
            if self._in_cdata:
                after: cython.Py_ssize_t = _after(text, start, end, b"]]>")
                i = after - 3 if after else end if is_whole else max(start, end - 2)
                self._in_cdata = not (after or is_whole)
            else:
                while i < end and text[i] not in (ord("<"), ord("&")):
                    i += 1
                after = 0
            self._add_plain(start, i)
            if not (after or i == end or self._in_cdata):
                is_entity: cython.bint = text[i] == ord("&")
                after = (
                    self._entity(i, end, is_whole) if is_entity else self._markup(i, end, is_whole)
                )
            if not after:
                return i
            start = after
        return end

    def add_entity(self, entity: str, start: cython.Py_ssize_t) -> cython.int:
        """Add what the source's ``entity`` starts with, and return the length of that."""
        text, length = _html_entity(entity)
        self.add_string(text, start, start + length)
        return cython.cast(cython.int, length)

    def start_element(
        self,
        key: cython.ulonglong,
        role: cython.int,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        tag: str | None,
    ) -> cython.int:
        role |= self.vocabulary.role_of(key)
        if not self.is_xml:
            self._end_implied(key, role, start)
        elif role & Role.MILESTONE and _BREAKS_NO_WORD(self.part(start, end)):
            self.add(Kind.SPACING, start, start, Spacing.JOIN)
            role |= Role.INLINE
        return cython.cast(cython.int, self.open(key, role, start, end, tag))

    def end_element(self, key: cython.ulonglong, place: cython.Py_ssize_t) -> cython.int:
        depth: cython.int = self.depth
        inner: cython.int = 0  # the roles of what is still open inside it
        while depth and (self.frames[depth].key != key or self.frames[depth].is_ended):
            inner |= self.frames[depth].role
            depth -= 1
        if depth == 0:
            role: cython.int = self.vocabulary.role_of(key)
            if role & (Role.PARAGRAPH | Role.BREAKS_LINE):
                is_block: cython.bint = role & Role.BLOCK
                self.add(Kind.SPACING, place, place, Spacing.BREAK if is_block else Spacing.LINE)
        elif inner & Role.BLOCK and not self.frames[depth].role & (Role.BLOCK | Role.SKIPPED):
            self.frames[depth].is_ended = True
        else:
            self.close_to(depth - 1, place)
        return 0

    def _add_plain(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        # Text that no element divides into paragraphs has only its blank lines for that.
        frame: cython.pointer[Frame] = self.frames + self.depth
        is_outside: cython.bint = self.depth == (frame.role & Role.HEAD != 0)
        is_bare: cython.bint = not frame.in_paragraph and (self.is_xml or is_outside)
        return cython.cast(cython.int, self.add_text(Kind.TEXT, start, end, is_bare))

    def _entity(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, is_whole: cython.bint
    ) -> cython.Py_ssize_t:
        """Add what is at an &. Like ``_markup``, it returns where that ends, or 0 to wait."""
        text: cython.p_uint = self.text
        i: cython.Py_ssize_t = start + 1
        limit: cython.Py_ssize_t = end if self.is_xml else min(end, start + _LONGEST_ENTITY)
        while i < limit and text[i] > ord(" ") and text[i] not in (ord(";"), ord("&"), ord("<")):
            i += 1
        if i == end and not is_whole:
            return 0
        i += i < end and text[i] == ord(";")
        if code := _plain_number(text, start, i):
            self.add_text(Kind.CHARACTER, start, i, code)
        elif (entity := self.part(start, i)) in _COMMON:
            self.add_string(_COMMON[entity], start, i)
        elif not self.frames[self.depth].role & Role.SKIPPED:
            return start + self.add_entity(entity, start)
        return i

    def _markup(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, is_whole: cython.bint
    ) -> cython.Py_ssize_t:
        text: cython.p_uint = self.text
        if start + _LONGEST_OPENING > end and not is_whole:
            return 0
        is_end_tag: cython.bint = text[start + 1] == ord("/")
        i: cython.Py_ssize_t = start + 1 + is_end_tag
        is_tag: cython.bint = ord("a") <= text[i] <= ord("z") or ord("A") <= text[i] <= ord("Z")
        is_tag |= self.is_xml and text[i] not in (ord("!"), ord("?"))
        key: cython.ulonglong = 0
        while is_tag and i < end and text[i] > ord(" ") and text[i] not in (ord("/"), ord(">")):
            # XML's names go without their prefixes.
            key = 0 if text[i] == ord(":") and self.is_xml else extend_key(key, text[i])
            i += 1
            is_tag = text[i] != ord("<")
        frame: cython.pointer[Frame] = self.frames + self.depth
        after: cython.Py_ssize_t = 0
        if (frame.role & Role.RAW and not (is_end_tag and key == frame.key)) or self._failures > 1:
            is_whole = True
        elif is_tag:
            after = self._tag_end(i, end, False)
            if not after and is_whole and self._failures == 1:  # so quotes no longer count
                after = self._tag_end(i, end, False)
            if after and is_end_tag:
                self.end_element(key, start)
            elif after:
                is_empty: cython.bint = after < 0
                self.start_element(key, Role.VOID * is_empty, start, abs(after), None)
        elif _starts(text, start, end, b"<!--"):
            after = _after(text, start + (4 if self.is_xml else 2), end, b"-->") or end * is_whole
        elif _starts(text, start, end, b"<![CDATA["):
            self._in_cdata, after = True, start + 9
        elif self.is_xml:
            is_instruction: cython.bint = text[i] == ord("?")
            after = _after(text, i, end, b"?>") if is_instruction else self._tag_end(i, end, True)
        elif text[start + 1] in (ord("!"), ord("?")):
            after = _after(text, i, end, b">")
            self._failures += 2 * (not after)
        else:
            is_whole = True
        if after or not is_whole:
            return abs(after)
        self._add_plain(start, start + 1)
        return start + 1

    def _tag_end(
        self, i: cython.Py_ssize_t, end: cython.Py_ssize_t, is_declaration: cython.bint
    ) -> cython.Py_ssize_t:
        """Just after the >, and negative for a />; 0 if there is none. A DTD's [ counts as one."""
        text: cython.p_uint = self.text
        while i < end:
            code: cython.uint = text[i]
            i += 1
            if code == ord(">") or (is_declaration and code == ord("[")):
                return -i if text[i - 2] == ord("/") else i
            if code == ord("="):
                while i < end and text[i] <= ord(" "):
                    i += 1
                if text[i] not in (ord('"'), ord("'")) or self._failures:
                    while i < end and text[i] > ord(" ") and text[i] != ord(">"):
                        i += 1
                    if i < end and text[i] == ord(">"):
                        return i + 1
                    continue
                code, i = text[i], i + 1
            elif not (is_declaration and code in (ord('"'), ord("'"))):
                continue
            while i < end and text[i] != code:
                i += 1
            i += 1
        # Searching to the end for every later tag would take quadratic time.
        self._failures += 1
        return 0

    def _end_implied(
        self, key: cython.ulonglong, role: cython.int, place: cython.Py_ssize_t
    ) -> cython.int:
        """Close the elements whose end tags may be left out before this one."""
        top: cython.pointer[Frame] = self.frames + self.depth
        is_repeated: cython.bint = self.depth > _SUSPECT_DEPTH and top.key == key and top.has_text
        if (top.role & Role.HEAD and not role & Role.IN_HEAD) or (
            is_repeated and not role & Role.BLOCK
        ):
            self.close_to(self.depth - 1, place)
        depth: cython.int = self.depth
        if role & Role.BLOCK:
            while not self.frames[depth].role & Role.BLOCK:
                depth -= 1
            if self.frames[depth].role & Role.PARAGRAPH:
                self.close_to(depth - 1, place)
        group: cython.int = role // Role.GROUP
        limit: cython.int = Role.SCOPE if role & Role.BLOCK else Role.SCOPE | Role.BLOCK
        depth = self.depth
        while group and not self.frames[depth].role & limit:
            if self.frames[depth].role // Role.GROUP == group:
                return cython.cast(cython.int, self.close_to(depth - 1, place))
            depth -= 1
        return 0


@lru_cache(maxsize=4096)
def _html_entity(entity: str) -> tuple[str, int]:
    """The text of the entity that ``entity`` starts with, and its length; or else the & itself."""
    from html import unescape
    from html.entities import html5

    if number := re.match("&#(?:[0-9]+|[xX][0-9a-fA-F]+);?", entity):
        return unescape(number[0]), number.end()
    # The oldest names need no semicolon, and are short.
    for length in (len(entity), *range(7, 2, -1)):
        if entity[1:length] in html5:
            return html5[entity[1:length]], min(length, len(entity))
    return "&", 1


@cython.cfunc
@cython.exceptval(check=False)
def _plain_number(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.uint:
    """The character of an entity like ``&#8212;``, unless it is a rare one; else 0."""
    if text[start + 1] != ord("#") or text[end - 1] != ord(";") or end - start > 8:
        return 0
    base: cython.int = 16 if text[start + 2] == ord("x") else 10
    code: cython.int = 0
    i: cython.Py_ssize_t
    for i in range(start + 2 + (base == 16), end - 1):
        letter: cython.int = text[i]
        digit: cython.int = letter - ord("0") if letter <= ord("9") else (letter | 32) - 87
        if not 0 <= digit < base or ord("9") < letter < ord("A") or letter == ord("`"):
            return 0
        code = code * base + digit
    return code if ord(" ") <= code < 0x7F or 0xA0 <= code < 0xD800 else 0


@cython.cfunc
@cython.exceptval(check=False)
def _starts(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t, mark: bytes
) -> cython.Py_ssize_t:
    """Where ``mark`` ends, if it is at ``start``; else 0."""
    letter: cython.p_uchar = cython.cast(cython.p_uchar, mark)
    while letter[0] and start < end and text[start] == letter[0]:
        letter, start = letter + 1, start + 1
    return 0 if letter[0] else start


@cython.cfunc
@cython.exceptval(check=False)
def _after(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t, mark: bytes
) -> cython.Py_ssize_t:
    """Where the first ``mark`` ends; 0 if there is none."""
    i: cython.Py_ssize_t
    for i in range(start, end):
        if after := _starts(text, i, end, mark):
            return after
    return 0
