"""What the scanners share: a window on the source, the open elements, and the list of events."""

from __future__ import annotations

from collections import deque

import cython
from cython.cimports.libc.string import memmove
from cython.cimports.wordclass._native.characters import copy_text
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass.markup.elements import Role, Vocabulary
from cython.cimports.wordclass.markup.events import MAX_DEPTH, REACH, Event, Frame, Kind, Spacing
from cython.cimports.wordclass.sentences.lines import is_space

from wordclass.errors import DataError
from wordclass.files import count_lines

__all__ = ["Scanner"]


class Scanner:
    """A subclass's ``scan`` reads from ``position`` as far as it can, and adds events.

    Those that start before ``settled`` will not change. With ``keeps_tags``, ``tags`` gets the
    start tag of each OPEN and EMPTY.
    """

    name: str
    is_xml: cython.bint
    is_fragment: cython.bint
    text: cython.p_uint
    events: cython.pointer[Event]
    frames: cython.pointer[Frame]

    def __init__(self, vocabulary: Vocabulary, keeps_tags: bool) -> None:
        self.vocabulary = vocabulary
        self.tags: deque[str] | None = deque() if keeps_tags else None
        self._text_memory, self._event_memory = Buffer(), Buffer()

    def reset(self) -> cython.int:
        """Turn to a new document."""
        self.source, self.line = "", 1
        self.origin = self.end = self.position = self.first = self.count = self.depth = 0
        self.frames[0] = Frame(0, -1, Role.BLOCK | Role.SCOPE, False, False, False)
        return 0

    def feed(
        self, text: str, is_last: cython.bint, origin: cython.Py_ssize_t, first: cython.Py_ssize_t
    ) -> cython.int:
        """Forget the source before ``origin`` and the events before ``first``, and scan on."""
        if origin > self.origin:
            self.line += count_lines(self.part(self.origin, origin))
        self.source = self.part(origin, self.end) + text
        self.origin, self.end, self.is_last = origin, self.end + len(text), is_last
        self.text = cython.cast(cython.p_uint, self._text_memory.reserve(4 * len(self.source) + 4))
        copy_text(self.source, self.text)
        self.text -= origin
        self.text[self.end] = 0
        self.position += self.position == 0 and self.text[0] == 0xFEFF
        kept: cython.size_t = (self.count - first) * cython.sizeof(Event)
        events = cython.cast(cython.pointer[Event], self._event_memory.reserve(kept))
        memmove(events, events + (first - self.first), kept)
        self.events, self.first = events - first, first
        self.scan()
        self.settled = self.end + 1 if is_last else self.position - REACH * self.is_xml
        return self.close_to(0, self.end) if is_last else 0

    def scan(self) -> cython.int:
        raise NotImplementedError

    def part(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> str:
        return self.source[start - self.origin : end - self.origin]

    def next_line(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Where the line after the one at ``start`` begins; 0 if that is not known yet."""
        text: cython.p_uint = self.text
        while start < self.end and text[start] not in (ord("\n"), ord("\r")):
            start += 1
        after: cython.Py_ssize_t = start
        while text[after] == ord("\r") and after < start + 2:
            after += 1
        if after == self.end and not self.is_last:
            return 0
        return after + 1 if text[after] == ord("\n") else min(start + 1, self.end)

    def error(self, place: cython.Py_ssize_t, cause: str) -> DataError:
        line = self.line + count_lines(self.part(self.origin, place))
        return DataError(f"{self.name}, line {line}: {cause}")

    def add(
        self,
        kind: cython.int,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        value: cython.Py_ssize_t,
    ) -> cython.int:
        """Add an event of the innermost element, unless that is skipped."""
        role: cython.int = self.frames[self.depth].role
        if role & Role.SKIPPED:
            return 0
        size: cython.size_t = (self.count - self.first + 1) * cython.sizeof(Event)
        if size >= self._event_memory.capacity:
            self.events = cython.cast(cython.pointer[Event], self._event_memory.reserve(size))
            self.events -= self.first
        self.events[self.count] = Event(start, end, value, role, kind, self.depth)
        self.count += 1
        return 0

    def add_text(
        self,
        kind: cython.int,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        value: cython.Py_ssize_t,
    ) -> cython.int:
        frame: cython.pointer[Frame] = self.frames + self.depth
        is_prolog: cython.bint = self.is_xml and self.depth == 0 and not self.is_fragment
        if start == end or is_prolog or frame.role & Role.CHOICE:
            return 0
        if not frame.has_text:
            first: cython.Py_ssize_t = start
            while first < end and is_space(value if kind == Kind.CHARACTER else self.text[first]):
                first += 1
            frame.has_text = first < end
            if frame.has_text and frame.role & Role.HEAD:
                self.close_to(self.depth - 1, start)
            elif frame.has_text and self.is_xml and not frame.role & Role.SKIPPED:
                self._make_inline(first)
        return self.add(kind, start, end, value)

    def add_string(self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """Add ``text``, for which the source has something else."""
        for letter in text:
            self.add_text(Kind.CHARACTER, start, end, ord(letter))
        return 0

    def open(
        self,
        key: cython.ulonglong,
        role: cython.int,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        tag: str | None,
    ) -> cython.int:
        """A VOID element ends at once. ``tag`` is for one that the source spells in another way."""
        if self.depth == MAX_DEPTH:
            raise self.error(start, f"elements are nested deeper than the limit of {MAX_DEPTH:,}")
        parent: cython.pointer[Frame] = self.frames + self.depth
        role |= parent.role & Role.SKIPPED
        if parent.role & Role.CHOICE:
            is_unread = role & Role.DELETED != 0 if parent.role & Role.EDITED else parent.has_text
            role |= Role.INLINE | Role.SKIPPED * is_unread
            parent.has_text |= not role & Role.SKIPPED
        elif role & Role.BLOCK and not role & Role.ASIDE:
            parent.has_text = False
            if role & Role.SKIPPED:
                self.add(Kind.SPACING, start, end, Spacing.BREAK)
        elif parent.has_text or parent.role & Role.PARAGRAPH or not self.is_xml:
            role |= Role.INLINE
        elif role & (Role.INLINE | Role.VOID | Role.SKIPPED) == Role.INLINE:
            parent.has_text = True
            self._make_inline(start)
        in_paragraph: cython.bint = parent.in_paragraph or role & Role.PARAGRAPH != 0
        self.depth += 1
        self.frames[self.depth] = Frame(key, self.count, role, False, in_paragraph, False)
        self.add(Kind.EMPTY if role & Role.VOID else Kind.OPEN, start, end, self.count)
        if self.tags is not None and not role & Role.SKIPPED:
            self.tags.append(self.part(start, end) if tag is None else tag)
        self.depth -= role & Role.VOID != 0
        return 0

    def close_to(self, depth: cython.int, place: cython.Py_ssize_t) -> cython.int:
        """Close the elements that are deeper than ``depth``."""
        while self.depth > depth or self.frames[self.depth].is_ended:
            self.add(Kind.CLOSE, place, place, self.frames[self.depth].number)
            self.depth -= 1
        return 0

    def _make_inline(self, place: cython.Py_ssize_t) -> cython.int:
        """There is text at ``place``, so the elements just before it stand in running text."""
        i: cython.Py_ssize_t = self.count - 1
        while i > self.frames[self.depth].number and i >= self.first:
            if self.events[i].kind == Kind.CLOSE:
                i = self.events[i].value
            if i < self.first or self.events[i].start < place - REACH:
                break
            if self.events[i].kind >= Kind.EMPTY:
                if self.events[i].role & (Role.BLOCK | Role.ASIDE) == Role.BLOCK:
                    break
                self.events[i].role |= Role.INLINE
            i -= 1
        return 0
