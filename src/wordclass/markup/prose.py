"""Makes plain text of a scanner's events, and finds that text's tokens in the source.

White space collapses as in a browser, and a block becomes a paragraph.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator
from itertools import chain

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.libc.string import memcpy, memmove
from cython.cimports.wordclass._native.characters import LETTER, UNSPACED, UPPER, character
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.language.patterns import is_alphanumeric, is_digit, is_lower
from cython.cimports.wordclass.markup.elements import Role
from cython.cimports.wordclass.markup.events import MAX_DEPTH, Event, Kind, Scanner, Spacing
from cython.cimports.wordclass.markup.prose import Run
from cython.cimports.wordclass.sentences.lines import is_space

from wordclass._native.light_typing import Any
from wordclass.doc import relocated
from wordclass.files import TextFile

__all__ = ["Passage", "ProseReader"]

# Characters of source that cannot be divided: a tag, a comment, a sentence or a Markdown file.
MOST_HELD = 100_000_000
_PASSAGE = cython.declare(cython.Py_ssize_t, 1 << 18)  # characters of prose
_ONE_OFFSET = cython.declare(object, array("I", [0]))
_ALL = cython.declare(cython.Py_ssize_t, 1 << 62)


@cython.final
@cython.cclass
class Passage:
    """A stretch of source, and its prose."""

    source: str
    prose: str
    origin: cython.Py_ssize_t
    prose_origin: cython.Py_ssize_t
    runs: bytes
    marks: bytes

    def locate(self, doc: Doc) -> Doc:
        """The ``Doc`` of the prose as one of the source."""
        return relocated(doc, self.source, *self.offsets(doc, 0, doc._count, 0))

    def offsets(
        self, doc: Doc, first: cython.Py_ssize_t, stop: cython.Py_ssize_t, shift: cython.Py_ssize_t
    ) -> tuple[Any, Any]:
        """The starts and ends in the source of some tokens, whose prose begins at ``shift``."""
        count: cython.Py_ssize_t = stop - first
        arrays = _ONE_OFFSET * count, _ONE_OFFSET * count
        starts: cython.p_uint = cython.cast(cython.p_uint, address_of(arrays[0]))
        ends: cython.p_uint = cython.cast(cython.p_uint, address_of(arrays[1]))
        tokens: cython.pointer[TokenSpan] = doc._tokens + first
        run = cython.cast(cython.pointer[Run], cython.cast(cython.p_char, self.runs))
        shift -= self.prose_origin
        length: cython.size_t = len(self.source)
        i: cython.Py_ssize_t
        for i in range(count):
            at: cython.Py_ssize_t = tokens[i].start - shift
            while run[1].at <= at:
                run += 1
            starts[i] = run.start - self.origin + (0 if run.end else at - run.at)
            at = tokens[i].end - shift
            last: cython.pointer[Run] = run
            while last[1].at < at:
                last += 1
            ends[i] = (last.end or last.start + at - last.at) - self.origin
            if not starts[i] <= ends[i] <= length:
                raise ValueError("a word of the prose lies outside its source")
        return arrays


@cython.final
@cython.cclass
class _Queue(Buffer):  # type: ignore[misc]
    """Structs that are added at one end and taken from the other."""

    size: cython.size_t

    @cython.cfunc
    @cython.inline
    def add(self, size: cython.size_t) -> cython.p_void:
        self.size += size
        if self.size >= self.capacity:
            self.reserve(self.size)
        return cython.cast(cython.p_char, self.data) + (self.size - size)

    @cython.cfunc
    def take(self, copied: cython.size_t, dropped: cython.size_t) -> bytes:
        data = cython.cast(cython.p_char, self.reserve(0))
        taken: bytes = PyBytes_FromStringAndSize(data, copied)
        self.size -= dropped
        memmove(data, data + dropped, self.size)
        return taken


@cython.final
@cython.cclass
class ProseReader:
    """Reads one document after another. It belongs to one thread at a time."""

    scanner = cython.declare(Scanner, visibility="readonly")
    _has_words: cython.bint
    _codes: _Queue
    _runs: _Queue
    _marks: _Queue  # the events of elements, if the scanner keeps tags
    _next: cython.Py_ssize_t  # event
    _origin: cython.Py_ssize_t  # how much of the source has been taken
    _taken: cython.Py_ssize_t  # how much of the prose
    _length: cython.Py_ssize_t  # of the prose, with what has been taken
    _paragraph: cython.Py_ssize_t  # where the last one starts
    _spacing: cython.int  # since the last character
    _newlines: cython.int
    _opened: cython.int  # the roles of the elements that have, since the last character
    _closed: cython.int
    _is_inline: bytearray  # for each depth, whether the element there is

    def __init__(self, scanner: Scanner, has_words: bool = False) -> None:
        """With ``has_words``, the prose has a sentence a line and tabs between its words."""
        self.scanner, self._has_words = scanner, has_words
        self._codes, self._runs, self._marks = _Queue(), _Queue(), _Queue()
        self._is_inline = bytearray(MAX_DEPTH + 1)

    def read(self, source: str, name: str) -> Passage:
        """``name`` is what errors call the source."""
        self.scanner.name = name
        self._reset(True)
        self.scanner.feed(source, True, 0, 0)
        self._extend(_ALL)
        return self._take(self._length, self.scanner.end)

    def passages(self, file: TextFile, last_cut: Callable[[str], int]) -> Iterator[Passage]:
        """Whole paragraphs, as they arrive. ``last_cut`` divides the prose of a long block."""
        self._reset(False)
        scanner: Scanner = self.scanner
        scanner.name = file.name
        held: list[str] = []
        length = searched = 0
        piece: Any
        for piece in chain(file.blocks(), [None]):
            held.append(piece or "")
            length += len(piece or "")
            rest = scanner.end - self._origin
            if rest + length > MOST_HELD:
                raise scanner.error(
                    self._origin,
                    f"no paragraph ends within the limit of {MOST_HELD:,} characters, "
                    "which in Markdown is that of the whole file",
                )
            # A CRLF stays whole. Going through a long rest for every piece would be quadratic.
            if piece is not None and (piece[-1] == "\r" or 2 * length < rest > _PASSAGE):
                continue
            scanner.feed("".join(held), piece is None, self._origin, self._next)
            held, length = [], 0
            while True:
                is_done = self._extend(self._length + _PASSAGE)
                cut, size = self._paragraph, self._length - self._taken
                if is_done and piece is None:
                    yield self._take(self._length, scanner.end)
                elif self._spacing == Spacing.BREAK:
                    if (reached := self._reached()) > self._origin:
                        yield self._take(self._length, reached)
                elif cut > self._taken:
                    yield self._take(cut, self._source_at(cut))
                elif size > max(_PASSAGE, 1.5 * searched) and not self._has_words:
                    cut = self._taken + last_cut(self._prose(self._length))
                    searched = self._length - cut
                    if self._taken < cut < self._length:
                        yield self._take(cut, self._source_at(cut))
                if is_done:
                    break

    @cython.cfunc
    def _reset(self, may_be_fragment: cython.bint) -> cython.int:
        self.scanner.reset()
        self.scanner.is_fragment = may_be_fragment
        self._codes.size = self._runs.size = self._marks.size = 0
        self._next = self._origin = self._taken = self._length = self._paragraph = 0
        self._spacing, self._newlines = Spacing.BREAK, 0
        return 0

    @cython.cfunc
    def _extend(self, limit: cython.Py_ssize_t) -> cython.bint:
        """Go through events until the prose is that long. Returns whether none is left."""
        scanner: Scanner = self.scanner
        while self._next < scanner.count and scanner.events[self._next].start < scanner.settled:
            if self._length >= limit:
                return False
            event: cython.pointer[Event] = scanner.events + self._next
            self._next += 1
            if event.kind == Kind.TEXT:
                self._text(event.start, event.end, event.value)
                continue
            self._newlines = 0
            code: cython.uint = event.value
            if event.kind == Kind.SPACING:
                self._space(event.value)
            elif event.kind >= Kind.EMPTY:
                self._element(event)
            elif event.kind == Kind.CHARACTER and is_space(code):
                self._space(Spacing.WRAP if code in (ord("\n"), ord("\r")) else Spacing.SPACE)
            elif code == ord("<") and not self._has_words:
                self._append_less_than(event.start, event.end)
            elif code:
                self._append(cython.address(code), 1, event.start, event.end)
            elif event.kind == Kind.WORD and event.end > event.start:
                self._append(scanner.text + event.start, event.end - event.start, event.start, 0)
        return True

    @cython.cfunc
    def _element(self, event: cython.pointer[Event]) -> cython.int:
        if event.kind == Kind.CLOSE:
            self._closed |= event.role
        else:
            self._opened |= event.role
            self._is_inline[event.depth] = not event.role & Role.BLOCK and (
                event.role & Role.INLINE != 0 or self._is_inline[event.depth - 1]
            )
        event.role &= ~(Role.BLOCK | Role.INLINE)
        if not self._is_inline[event.depth]:
            event.role |= Role.BLOCK
            self._space(Spacing.BREAK)
        elif event.role & Role.BREAKS_LINE and event.kind != Kind.CLOSE:
            self._space(Spacing.LINE)
        elif event.role & (Role.SPACED | Role.WRAPS):
            self._space(Spacing.WRAP if event.role & Role.WRAPS else Spacing.SPACE)
        if self.scanner.tags is not None:
            memcpy(self._marks.add(cython.sizeof(Event)), event, cython.sizeof(Event))
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _space(self, spacing: cython.int) -> cython.void:
        is_joined: cython.bint = (spacing == Spacing.JOIN) | (self._spacing == Spacing.JOIN)
        if spacing == Spacing.LINE and self._spacing == Spacing.LINE:
            spacing = Spacing.BREAK
        self._spacing = max(spacing, self._spacing)
        if is_joined and self._spacing < Spacing.LINE:
            self._spacing = Spacing.JOIN

    @cython.cfunc
    def _text(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, has_paragraphs: cython.bint
    ) -> cython.int:
        text: cython.p_uint = self.scanner.text
        # Bare text has a < only in CDATA, where feeds keep their HTML. That is left as plain text.
        special: cython.uint = ord("\n") if has_paragraphs else ord("<")
        while start < end:
            if is_space(text[start]):
                # A CR counts unless it is one of the two that an LF may have before it.
                after: cython.uint = text[start + 1 + (text[start + 1] == ord("\r"))]
                self._newlines += text[start] == ord("\n") or (
                    text[start] == ord("\r") and after != ord("\n")
                )
                if has_paragraphs and self._newlines > 1:
                    self._space(Spacing.BREAK)
                is_newline: cython.bint = text[start] in (ord("\n"), ord("\r"))
                self._space(Spacing.WRAP if is_newline else Spacing.SPACE)
                start += 1
                continue
            if text[start] == special:
                self._append_less_than(start, start + 1)
                self._newlines, start = 0, start + 1
                continue
            # Single spaces are copied along with the words, by a branch that is easy to predict.
            i: cython.Py_ssize_t = start + 1
            while (
                i < end
                and text[i] != special
                and (_is_plain(text[i], text[i + 1]) or not is_space(text[i]))
            ):
                i += 1
            i -= text[i - 1] == ord(" ")
            self._append(text + start, i - start, start, 0)
            self._newlines, start = 0, i
        return 0

    @cython.cfunc
    def _append_less_than(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """A soft hyphen after it keeps the engine from seeing a tag, and is then tidied away."""
        codes = cython.declare(cython.uint[2])  # type: ignore[misc, valid-type]
        codes[0], codes[1] = ord("<"), ord("\N{SOFT HYPHEN}")
        return self._append(codes, 2, start, end)

    @cython.cfunc
    def _append(
        self,
        codes: cython.p_uint,
        count: cython.Py_ssize_t,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
    ) -> cython.int:
        """Add characters that the source has from ``start``, or has an entity for up to ``end``."""
        held: cython.Py_ssize_t = self._length - self._taken
        out = cython.cast(cython.p_uint, self._codes.add(4 * (count + 2)))
        gap: cython.Py_ssize_t = 0
        if held and not self._spacing and self._parts_words(out, held, codes[0]):
            self._spacing = Spacing.SPACE
        if held and self._spacing:
            gap = self._write_gap(out, held, codes[0])
        memcpy(out + gap, codes, 4 * count)
        self._length += gap
        if self._spacing == Spacing.BREAK:
            self._paragraph = self._length
        run = cython.cast(cython.pointer[Run], self._runs.add(cython.sizeof(Run)))
        run[0] = Run(self._length, start, end)
        self._length += count
        self._codes.size -= 4 * (2 - gap)
        self._spacing, self._opened, self._closed = Spacing.NONE, 0, 0
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _parts_words(
        self, out: cython.p_uint, held: cython.Py_ssize_t, after: cython.uint
    ) -> cython.bint:
        """Whether the tags between ``out[-1]`` and ``after`` plainly stand between two words."""
        opened, closed = self._opened, self._closed
        before: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, out[-1])
        if (opened | closed) & Role.WORDS or opened & closed & Role.FIELD:
            # These marks are cut off anyway, and their side shows which sentence is theirs.
            return not (before in '([“‘"' or cython.cast(cython.Py_UCS4, after) in '.,;:!?)]”’"')
        mark: cython.int = Role.LINK | Role.RAISED  # of a footnote
        if mark in (opened & mark, closed & mark) or (opened & Role.LINK and is_digit(after)):
            # The tokenizer knows one that follows a word's stop.
            follows_word = is_alphanumeric(before) or (held > 1 and is_digit(out[-2]))
            return bool(follows_word and is_alphanumeric(after))
        return False

    @cython.cfunc
    @cython.exceptval(check=False)
    def _write_gap(
        self, out: cython.p_uint, held: cython.Py_ssize_t, after: cython.uint
    ) -> cython.int:
        """Write the white space between ``out[-1]`` and ``after``, and return its length."""
        out[0] = out[1] = ord("\n")
        if self._spacing == Spacing.BREAK:
            return 1 if self._has_words else 2
        if self._spacing == Spacing.LINE and not is_lower(after):
            return 1
        before: cython.uint = out[-1]
        if self._spacing != Spacing.SPACE:
            # The tokenizer knows which words keep their hyphen at the end of a line.
            is_hyphen: cython.bint = cython.cast(cython.Py_UCS4, before) in "-\u2010\u2011\xad¬"
            if is_hyphen and held > 1 and _is_letter(out[-2]) and _is_letter(after):
                return not (is_lower(out[-2]) and character(after).kind == UPPER)
            is_unspaced: cython.bint = _is_unspaced(before) or _is_unspaced(after)
            if self._spacing == Spacing.JOIN or (is_unspaced and before > 0x7F and after > 0x7F):
                return 0
        out[0] = ord("\t") if self._has_words else ord(" ")
        return 1

    @cython.cfunc
    def _reached(self) -> cython.Py_ssize_t:
        """How much of the source is done with."""
        scanner: Scanner = self.scanner
        is_done: cython.bint = self._next == scanner.count
        return scanner.position if is_done else scanner.events[self._next].start  # type: ignore[no-any-return]

    @cython.cfunc
    def _run_at(self, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The place of the last run that starts by ``at``."""
        runs = cython.cast(cython.pointer[Run], self._runs.data)
        i: cython.Py_ssize_t = self._runs.size // cython.sizeof(Run) - 1
        while i > 0 and runs[i].at > at:
            i -= 1
        return i

    @cython.cfunc
    def _source_at(self, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Where the source has the first character from ``at`` on that is no white space."""
        codes: cython.p_uint = cython.cast(cython.p_uint, self._codes.data) - self._taken
        while self._paragraph != at < self._length - 1 and is_space(codes[at]):
            at += 1
        run: Run = cython.cast(cython.pointer[Run], self._runs.data)[self._run_at(at)]
        return run.start + (0 if run.end else at - run.at)  # type: ignore[no-any-return]

    @cython.cfunc
    def _prose(self, cut: cython.Py_ssize_t) -> str:
        return PyUnicode_FromKindAndData(4, self._codes.reserve(0), cut - self._taken)  # type: ignore[no-any-return]

    @cython.cfunc
    def _take(self, cut: cython.Py_ssize_t, source_cut: cython.Py_ssize_t) -> Passage:
        passage: Passage = Passage.__new__(Passage)
        passage.origin, passage.prose_origin = self._origin, self._taken
        passage.source, passage.prose = (
            self.scanner.part(self._origin, source_cut),
            self._prose(cut),
        )
        self._codes.take(0, 4 * (cut - self._taken))
        size: cython.size_t = cython.sizeof(Run)
        done: cython.size_t = self._runs.size if cut == self._length else self._run_at(cut) * size
        cython.cast(cython.pointer[Run], self._runs.add(size))[0] = Run(_ALL, 0, 0)
        passage.runs = self._runs.take(self._runs.size, done)
        self._runs.size -= size
        marks = cython.cast(cython.pointer[Event], self._marks.data)
        count: cython.size_t = self._marks.size // cython.sizeof(Event)
        while cut < self._length and count and marks[count - 1].start > source_cut:
            count -= 1
        passage.marks = self._marks.take(count * cython.sizeof(Event), count * cython.sizeof(Event))
        self._origin, self._taken = source_cut, cut
        return passage


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_plain(code: cython.uint, after: cython.uint) -> cython.bint:
    """Whether it is visible ASCII, or a single space."""
    return (cython.cast(cython.uint, code - 32) < 96) & (max(code, after) > 32)


@cython.cfunc
@cython.exceptval(check=False)
def _is_letter(code: cython.uint) -> cython.bint:
    return bool(UPPER <= character(code).kind <= LETTER)


@cython.cfunc
@cython.exceptval(check=False)
def _is_unspaced(code: cython.uint) -> cython.bint:
    """Of a script without spaces, or its punctuation."""
    return character(code).flags & UNSPACED != 0 or 0x3000 < code < 0x3040 or 0xFF00 < code < 0xFF66
