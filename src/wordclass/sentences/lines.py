"""Tells hard-wrapped text from text with one item a line, by the shape of the nearby lines.

A wrapped line is *full*: the first word of the next line would not have fitted on it.
"""

import cython
from cython.cimports.wordclass._native.characters import (
    LOWER,
    PUNCTUATION,
    UNSPACED,
    UPPER,
    character,
)
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass.language.patterns import peek
from cython.cimports.wordclass.language.traits import scan_line
from cython.cimports.wordclass.sentences import lines
from cython.cimports.wordclass.sentences.lines import WIDEST, Layout, Line, is_line_break, is_space
from cython.cimports.wordclass.sentences.stops import ends_with_stop

_REACH = cython.declare(cython.int, 4)  # lines on each side of a break
_NARROWEST = cython.declare(cython.int, 20)
_NARROWEST_PAGE = cython.declare(cython.int, 40)


class Lines(Buffer):  # type: ignore[misc]
    """The lines of one paragraph, each measured once, when it is first needed."""

    def open(
        self, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.void:
        """Turn to the paragraph ``text[start:end]``. Ask about its line breaks in order."""
        self._text, self._next, self._end = text, start, end
        self._count = self._current = 0

    def is_hard_wrap(self, position: cython.Py_ssize_t) -> cython.int:
        """Whether the first line break from ``position`` on only keeps the line short."""
        layout = cython.declare(Layout)
        self.describe(position, cython.address(layout))
        return looks_wrapped(cython.address(layout))

    def describe(self, position: cython.Py_ssize_t, layout: cython.pointer[Layout]) -> cython.int:
        """Fill ``layout`` for the first line break from ``position`` on."""
        lines: cython.pointer[Line] = cython.cast(cython.pointer[Line], self.reserve(0))
        while True:
            while self._current < self._count - 1 and lines[self._current].end < position:
                self._current += 1
            if self._next >= self._end or self._count > self._current + _REACH:
                break
            size: cython.size_t = (self._count + 1) * cython.sizeof(Line)
            lines = cython.cast(cython.pointer[Line], self.reserve(size))
            self._next = _measure(self._text, self._next, self._end, lines + self._count)
            if self._count:
                _add_indent(self._text, lines[self._count - 1].end, lines + self._count)
            self._count += 1
        first: cython.Py_ssize_t = max(0, self._current - _REACH)
        count: cython.Py_ssize_t = min(self._count, self._current + _REACH + 1) - first
        _compare(lines + first, count, self._current - first, layout)
        is_even: cython.bint = layout.is_full and layout.full >= 2 and layout.ragged == 0
        layout.runs_on = (
            self._current < self._count - 1
            and not (layout.is_wide or (is_even and layout.is_prose and layout.lower_starts))
            and _runs_on(self._text, lines + first, count, self._current - first, layout.width)
        )
        layout.is_finished = (
            count > 0 and self._next >= self._end and lines[first + count - 1].ends_sentence
        )
        return 0


def looks_wrapped(layout: cython.pointer[Layout]) -> cython.bint:
    if layout.runs_on:
        return True
    widest: cython.int = WIDEST + layout.is_wide * WIDEST // 2
    if not (layout.is_full and layout.is_prose and _NARROWEST <= layout.width <= widest):
        return False
    if layout.full >= 2:
        return bool(layout.full > 2 * layout.ragged)
    return bool(layout.ragged == 0 and layout.is_finished)


def find_line_break(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """The first line break from ``start`` on, or ``end``."""
    traits = cython.declare(cython.int, 0)
    return cython.cast(cython.Py_ssize_t, scan_line(text, start, end, cython.address(traits)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _measure(
    text: cython.p_uint,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    line: cython.pointer[Line],
) -> cython.Py_ssize_t:
    """Measure the line at ``start``, and return where the next one's first word is."""
    line.end = find_line_break(text, start, end)
    last: cython.Py_ssize_t = line.end
    while last > start and is_space(text[last - 1]):
        last -= 1
    word: cython.Py_ssize_t = start
    while word < last and peek(text, word, last) in "> ":  # the marks of a quoted e-mail
        word += 1
    line.starts_lower = word < last and character(text[word]).kind == LOWER
    line.ends_sentence = word == last or ends_with_stop(text, start, last)
    line.ends_sentence |= peek(text, last - 1, last) in "：；）"  # as Chinese paragraphs often do
    line.ends_in_hyphen = last > start + 1 and text[last - 1] == ord("-") != text[last - 2]
    last = min(last, start + 4 * WIDEST)
    width: cython.int = 0
    stops: cython.int = line.ends_sentence
    i: cython.Py_ssize_t
    for i in range(start, last):
        code: cython.int = text[i]
        width += 1 + (code >= lines.FIRST_WIDE)
        stops |= (code == ord(".")) | (code == ord("。")) | (code == ord("，"))
    line.width, line.length, line.indent, line.has_stop = width, last - start, 0, stops
    line.is_wide = 2 * width > 3 * (last - start)
    i = word
    while i < last and not is_space(text[i]) and not character(text[i]).flags & UNSPACED:
        i += 1
    line.first_word = max(2, i - word + 1)
    i = line.end
    while i < end and is_space(text[i]):
        i += 1
    return cython.cast(cython.Py_ssize_t, i)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_indent(
    text: cython.p_uint, i: cython.Py_ssize_t, line: cython.pointer[Line]
) -> cython.void:
    """``i`` is the end of the line above."""
    while i < line.end and is_space(text[i]):
        line.indent = 0 if is_line_break(text[i]) else min(line.indent + 1, WIDEST)
        i += 1
    line.width += line.indent
    line.length += line.indent


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _compare(
    lines: cython.pointer[Line],
    count: cython.Py_ssize_t,
    current: cython.Py_ssize_t,
    layout: cython.pointer[Layout],
) -> cython.void:
    layout.width = layout.full = layout.ragged = layout.lower_starts = layout.breaks = 0
    layout.is_full = layout.is_wide = layout.is_prose = False
    longest: cython.int = 0
    i: cython.Py_ssize_t
    for i in range(count):
        # One word, such as a URL, may be longer than the lines were meant to be.
        if lines[i].first_word <= lines[i].width - lines[i].indent:
            layout.width = max(layout.width, lines[i].width)
            longest = max(longest, lines[i].length)
        layout.is_prose |= lines[i].has_stop
        layout.is_wide |= lines[i].is_wide
    # The slack allows for proportional type and for wrapping by hand.
    margin: cython.int = layout.width - layout.width // 8
    layout.is_exact = layout.is_sliced = True
    for i in range(count - 1):
        needed: cython.int = _needed(lines + i)
        is_full: cython.bint = needed > max(margin, _NARROWEST)
        if layout.is_wide:  # many programs count characters, and not columns
            is_full |= lines[i].length + lines[i + 1].first_word - 1 > longest - longest // 16
            is_full |= lines[i].ends_in_hyphen and lines[i + 1].is_wide  # a place to break early
        layout.is_exact &= needed > layout.width
        layout.is_sliced &= lines[i].length == longest
        if i == current:
            layout.is_full = is_full
        else:
            layout.breaks += 1
            layout.lower_starts += lines[i + 1].starts_lower
            layout.full += is_full
            layout.ragged += not is_full and not lines[i].ends_sentence


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _needed(line: cython.pointer[Line]) -> cython.int:
    """The line's width if it had the first word of the next."""
    indent: cython.int = max(0, line[1].indent - line.indent)
    return cython.cast(cython.int, line.width + line[1].first_word + indent)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _runs_on(
    text: cython.p_uint,
    lines: cython.pointer[Line],
    count: cython.Py_ssize_t,
    current: cython.Py_ssize_t,
    width: cython.int,
) -> cython.bint:
    """Whether a long line stops in mid-sentence, to judge by where lines begin with small letters.

    On a page they follow the long lines, and any other unfinished line is short, like a heading
    or a number. In a file of posts they follow any line, and lines have any length.
    """
    line: cython.pointer[Line] = lines + current
    margin: cython.int = max(width - width // 5, _NARROWEST_PAGE)
    if width > WIDEST or not _is_long(line, margin) or line[1].first_word > width // 3:
        return False
    lead: cython.int = 0
    is_near: cython.bint = False
    is_cased: cython.bint = False
    i: cython.Py_ssize_t
    for i in range(count - 1):
        is_cased = is_cased or _holds(text, lines + i, UPPER)
        if _is_long(lines + i, margin):
            lead += lines[i + 1].starts_lower
            is_near |= lines[i + 1].starts_lower and current - 1 <= i <= current + 1
        else:
            lead -= lines[i + 1].starts_lower or not (
                lines[i].ends_sentence or 2 * lines[i].width < width
            )
    i = current + 1
    while i < count - 1 and not lines[i].has_stop and _is_long(lines + i, margin):
        i += 1
    is_closed: cython.bint = lines[i].has_stop or (
        i == count - 1 and _holds(text, lines + i, PUNCTUATION)
    )
    if line[1].starts_lower:
        return is_cased and lead >= (0 if is_closed else 2)
    is_open: cython.bint = _needed(line) > width - width // 8 and text[line.end - 1] != ord(":")
    return is_cased and lead > 0 and is_near and is_closed and is_open


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_long(line: cython.pointer[Line], margin: cython.int) -> cython.bint:
    """And unfinished. A centred title is not long."""
    return bool(
        _needed(line) > margin and not line.ends_sentence and line.indent < line.length // 3
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _holds(text: cython.p_uint, line: cython.pointer[Line], kind: cython.int) -> cython.bint:
    i: cython.Py_ssize_t = line.end - line.length + line.indent
    while i < line.end and character(text[i]).kind != kind:
        i += 1
    return bool(i < line.end)
