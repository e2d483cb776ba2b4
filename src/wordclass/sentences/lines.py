"""Tells hard-wrapped text from text with one item a line, by the shape of the nearby lines.

A wrapped line is *full*: the first word of the next line would not have fitted on it.
"""

import cython
from cython.cimports.wordclass._native.characters import LOWER, UNSPACED, character
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass.language.patterns import peek
from cython.cimports.wordclass.sentences import lines
from cython.cimports.wordclass.sentences.lines import Layout, Line, is_line_break, is_space
from cython.cimports.wordclass.sentences.stops import ends_with_stop

_REACH = cython.declare(cython.int, 4)  # lines on each side of a break
_NARROWEST = cython.declare(cython.int, 20)
_WIDEST = cython.declare(cython.int, 136)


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
        layout.is_finished = (
            count > 0 and self._next >= self._end and lines[first + count - 1].ends_sentence
        )
        return 0


def looks_wrapped(layout: cython.pointer[Layout]) -> cython.bint:
    widest: cython.int = _WIDEST + layout.is_wide * _WIDEST // 2
    if not (layout.is_full and layout.is_prose and _NARROWEST <= layout.width <= widest):
        return False
    if layout.full >= 2:
        return bool(layout.full > 2 * layout.ragged)
    return bool(layout.ragged == 0 and layout.is_finished)


def find_line_break(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """The first line break from ``start`` on, or ``end``."""
    i: cython.int
    while start < end:
        # Without a branch for each character, the compiler tests several at once.
        suspects: cython.int = start + 32 > end
        if not suspects:
            for i in range(32):
                suspects |= _may_break(text[start + i])
        if suspects:
            for i in range(min(32, end - start)):
                if _may_break(text[start + i]) and is_line_break(text[start + i]):
                    return start + i
        start += 32
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _may_break(code: cython.int) -> cython.int:
    """All ones, as a comparison of vectors gives, for a control, U+0085, U+2028 or U+2029."""
    is_separator: cython.int = -((code | 1) == lines.PARAGRAPH_SEPARATOR)
    return -(code <= ord("\r")) | cython.cast(cython.int, -(code == lines.NEXT_LINE)) | is_separator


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
    last = min(last, start + 4 * _WIDEST)
    width: cython.int = 0
    stops: cython.int = line.ends_sentence
    i: cython.Py_ssize_t
    for i in range(start, last):
        code: cython.int = text[i]
        width += 1 + (code >= lines.FIRST_WIDE)
        stops |= (code == ord(".")) | (code == ord("。")) | (code == ord("，"))
    line.width, line.indent, line.has_stop = width, 0, stops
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
        line.indent = 0 if is_line_break(text[i]) else min(line.indent + 1, _WIDEST)
        i += 1
    line.width += line.indent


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
    i: cython.Py_ssize_t
    for i in range(count):
        # One word, such as a URL, may be longer than the lines were meant to be.
        if lines[i].first_word <= lines[i].width - lines[i].indent:
            layout.width = max(layout.width, lines[i].width)
        layout.is_prose |= lines[i].has_stop
    # The slack allows for proportional type and for wrapping by hand.
    margin: cython.int = layout.width - layout.width // 8
    layout.is_exact = True
    for i in range(count - 1):
        needed: cython.int = lines[i].width + lines[i + 1].first_word
        needed += max(0, lines[i + 1].indent - lines[i].indent)
        is_full: cython.bint = needed > max(margin, _NARROWEST)
        layout.is_exact &= needed > layout.width
        if i == current:
            layout.is_full, layout.is_wide = is_full, lines[i].is_wide
        else:
            layout.breaks += 1
            layout.lower_starts += lines[i + 1].starts_lower
            layout.full += is_full
            layout.ragged += not is_full and not lines[i].ends_sentence
