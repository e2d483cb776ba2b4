"""Reads SRT and WebVTT. Each cue is an inline element, so that a sentence can run on."""

from __future__ import annotations

import re

import cython
from cython.cimports.wordclass.language.patterns import is_alphanumeric, is_digit, is_lower
from cython.cimports.wordclass.markup.elements import key_of
from cython.cimports.wordclass.markup.events import Kind, Spacing
from cython.cimports.wordclass.markup.tags import TagScanner
from cython.cimports.wordclass.sentences.lines import is_space

from wordclass.writers.escaping import vrt_attribute

__all__ = ["SubtitleScanner"]

_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)").match
_TIME = re.compile(r"\d+:\d\d(?::\d\d)?[.,]\d+").match
_VOICE = re.compile(r"<v[.\w-]*\s+([^<>]*)>").match
_TAG = re.compile(r"<(\w+)((?:\.[^\s.>]*)*)\s*([^=]*)>").fullmatch
_LONGEST_TAG = cython.declare(cython.Py_ssize_t, 200)
_LONG_PAUSE = cython.declare(cython.uint, 5)  # seconds
_CUE = cython.declare(cython.ulonglong, key_of("cue"))


@cython.final
@cython.cclass
class SubtitleScanner(TagScanner):  # type: ignore[misc]
    _follows_blank: cython.bint
    _in_comment: cython.bint
    _id: str
    _voice: object
    _spacing: cython.int  # before the next line of words
    _is_unpunctuated: cython.bint  # the end of the last one
    _time: cython.ulonglong  # at which the last cue ended

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def reset(self) -> cython.int:
        self._follows_blank, self._in_comment, self._id, self._voice = True, False, "", None
        self._spacing, self._is_unpunctuated = Spacing.SPACE, False
        return cython.cast(cython.int, TagScanner.reset(self))

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def scan(self) -> cython.int:
        after: cython.Py_ssize_t = self.next_line(self.position)
        # Only the next line shows whether this one is a cue's number.
        while after > self.position and (after_next := self.next_line(after)):
            self._line(self.position, after, self._arrow(after, after_next) > 0)
            self.position: cython.Py_ssize_t = after
            after = after_next
        return 0

    @cython.cfunc
    def _line(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, precedes_times: cython.bint
    ) -> cython.int:
        text: cython.p_uint = self.text
        while start < end and (is_space(text[start]) or text[start] == 0xFEFF):
            start += 1
        while end > start and is_space(text[end - 1]):
            end -= 1
        digits: cython.Py_ssize_t = start
        while digits < end and is_digit(text[digits]):
            digits += 1
        follows_blank, self._follows_blank = self._follows_blank, start == end
        if start == end:
            self._in_comment = False
        elif arrow := self._arrow(start, end):
            self._cue(start, arrow, end)
        elif follows_blank and ord("N") <= text[start] <= ord("W") and self._is_comment(start, end):
            self._in_comment = True
        elif (digits == end or follows_blank) and (
            precedes_times or (digits == end and follows_blank)
        ):
            self._id, self._follows_blank = self.part(start, end), True
        elif self._in_comment:
            pass
        elif self.depth == 0 or (follows_blank and _TIME(self.part(start, end))):
            raise self.error(
                start,
                "expected a cue's times, such as 00:01:02,500 --> 00:01:04,000, "
                f"but found {self.part(start, end)!r:.80}",
            )
        else:
            self._words(start, end)
        return 0

    @cython.cfunc
    def _is_comment(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
        return _NOT_A_CUE(self.part(start, end)) is not None

    @cython.cfunc
    @cython.exceptval(check=False)
    def _arrow(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Where the --> is, if the line has a cue's times; else 0."""
        text: cython.p_uint = self.text
        colons: cython.int = 0
        while start < end and cython.cast(cython.Py_UCS4, text[start]) in "0123456789:., \t":
            colons += text[start] == ord(":")
            start += 1
        is_arrow = start + 2 < end and text[start] == text[start + 1] == ord("-")
        return start if colons and is_arrow and text[start + 2] == ord(">") else 0

    @cython.cfunc
    def _cue(
        self, start: cython.Py_ssize_t, arrow: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        self.close_to(0, start)
        if self._is_unpunctuated and _seconds(self.text + start) >= self._time + _LONG_PAUSE:
            self.add(Kind.SPACING, start, start, Spacing.BREAK)
        self._spacing, self._time = Spacing.SPACE, _seconds(self.text + arrow + 3)
        tag = None
        if self.tags is not None:
            times = self.part(start, arrow).strip(), *self.part(arrow + 3, end).split()[:1]
            pairs = zip(("n", "start", "end"), (self._id, *times), strict=False)
            tag = f"<cue{''.join([vrt_attribute(key, x) for key, x in pairs if x])}>"
        self._id, self._in_comment = "", False
        return cython.cast(cython.int, self.start_element(_CUE, 0, start, end, tag))

    @cython.cfunc
    def _words(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """A line of a cue. A new speaker starts a sentence, and a [sound] stands alone."""
        text: cython.p_uint = self.text
        first: cython.Py_ssize_t = start
        while first < end and text[first] in (ord("<"), ord("{")):
            closing: cython.uint = text[first] + 2
            while first < end and text[first] != closing:
                first += 1
            first += first < end
        last: cython.Py_ssize_t = end - 1
        while last > first and text[last] == ord(">"):
            while last > first and text[last] != ord("<"):
                last -= 1
            last -= last > first
        is_sound = (text[first] == ord("[") and text[last] == ord("]")) or (
            text[first] == ord("(") and text[last] == ord(")")
        )
        is_new = is_sound or text[first] == ord("♪") or text[first] == ord(">")
        if cython.cast(cython.Py_UCS4, text[first]) in "-–—" and first + 2 < end:
            after: cython.Py_ssize_t = first + 1 + is_space(text[first + 1])
            is_new = not is_lower(text[after]) and text[first + 1] != ord("-")
        if text[start] == ord("<") and (voice := _VOICE(self.part(start, first)[:_LONGEST_TAG])):
            is_new |= voice[1] != self._voice
            self._voice = voice[1]
        self.add(Kind.SPACING, start, start, Spacing.BREAK if is_new else self._spacing)
        self._spacing, self._is_unpunctuated = Spacing.WRAP, is_alphanumeric(text[last])
        self._scan_around_codes(start, end)
        if is_sound:
            self.add(Kind.SPACING, end, end, Spacing.BREAK)
        return 0

    @cython.cfunc
    def _scan_around_codes(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """Leave out SRT's {\\an8} and WebVTT's <00:01.500>."""
        text: cython.p_uint = self.text
        code: cython.Py_ssize_t = -1
        i: cython.Py_ssize_t
        for i in range(start, end):
            if (text[i] == ord("{") and text[i + 1] == ord("\\")) or (
                text[i] == ord("<") and is_digit(text[i + 1]) and is_digit(text[i + 2])
            ):
                code = i
            elif code >= 0 and text[i] == text[code] + 2:
                self.scan_range(start, code, True)
                start, code = i + 1, -1
        self.scan_range(start, end, True)
        return 0

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def start_element(
        self,
        key: cython.ulonglong,
        role: cython.int,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        tag: str | None,
    ) -> cython.int:
        """WebVTT's ``<v.loud Ann>`` is ``<v class="loud" title="Ann">``, as in a browser."""
        is_bare: cython.bint = not 3 < end - start < _LONGEST_TAG or self.text[start] != ord("<")
        if not is_bare and (parts := _TAG(self.part(start, end))):
            key = key_of(parts[1])
            pairs = ("class", parts[2].replace(".", " ").strip()), ("title", parts[3].strip(" /"))
            tag = f"<{parts[1]}{''.join([vrt_attribute(name, x) for name, x in pairs if x])}>"
        return cython.cast(cython.int, TagScanner.start_element(self, key, role, start, end, tag))


@cython.cfunc
@cython.exceptval(check=False)
def _seconds(text: cython.p_uint) -> cython.ulonglong:
    """The whole seconds of the time that ``text`` starts with."""
    total: cython.ulonglong = 0
    part: cython.ulonglong = 0
    while text[0] in (ord(" "), ord("\t")):
        text += 1
    while ord("0") <= text[0] <= ord(":"):
        if text[0] == ord(":"):
            total, part = 60 * (total + part), 0
        else:
            part = 10 * part + text[0] - ord("0")
        text += 1
    return total + part
