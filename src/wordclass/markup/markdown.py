"""Reads CommonMark with GitHub's extensions, through pulldown-cmark. Elements have HTML's names."""

from __future__ import annotations

import re

import cython
import pyromark
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass.markup.elements import key_of
from cython.cimports.wordclass.markup.events import Kind, Spacing
from cython.cimports.wordclass.markup.tags import TagScanner

from wordclass._native.light_typing import Any
from wordclass.writers.escaping import vrt_attribute

__all__ = ["MarkdownScanner"]

# The parser's own rule for front matter also takes what lies between two rules further down.
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t\r]*\n[^\r\n].*?^(?:\1|\.\.\.)[ \t\r]*$", re.M | re.S)
_EXTENSIONS = "TABLES FOOTNOTES STRIKETHROUGH TASKLISTS GFM HEADING_ATTRIBUTES"
_PARSER = pyromark.Markdown(
    options=pyromark.Options(sum(pyromark.Options[f"ENABLE_{x}"] for x in _EXTENSIONS.split()))
)
_NAMES = {
    "Paragraph": "p", "BlockQuote": "blockquote", "CodeBlock": "pre", "Item": "li", "List": "ul",
    "NumberedList": "ol", "FootnoteDefinition": "aside", "Table": "table", "TableHead": "tr",
    "TableRow": "tr", "TableCell": "td", "Emphasis": "em", "Strong": "strong", "Code": "code",
    "Strikethrough": "del", "Link": "a", "Image": "img", "Rule": "hr",
    "HardBreak": "br", "HtmlBlock": "", **{f"H{level}": f"h{level}" for level in range(1, 7)},
}  # fmt: skip


@cython.final
@cython.cclass
class _Element:
    key: cython.ulonglong
    tag: str
    address: str  # the attribute for one
    hides: cython.bint  # whether its text is no prose

    def __init__(self, name: str) -> None:
        self.key, self.tag, self.hides = key_of(name), f"<{name}>", name == "img"
        self.address = {"a": "href", "img": "src"}.get(name, "")


_ELEMENTS = cython.declare(dict, {kind: _Element(name) for kind, name in _NAMES.items()})


@cython.final
@cython.cclass
class MarkdownScanner(TagScanner):  # type: ignore[misc]
    """Waits for the whole document, whose last line may define a link in its first."""

    _open: list[_Element]
    _html_end: cython.Py_ssize_t  # of the last line of an HTML block
    _hidden: cython.Py_ssize_t  # how many open elements hide their text

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def scan(self) -> cython.int:
        if not self.is_last:
            return 0
        first: cython.Py_ssize_t = self.position
        source: str = self.part(first, self.end)
        self.position: cython.Py_ssize_t = self.end
        if "\r" in source:
            source = re.sub("\r(?!\n)", "\n", source.replace("\r\r\n", " \r\n"))
        if source.startswith(("---", "+++")) and (front := _FRONT_MATTER.match(source)):
            source = source[front.end() :]
            first += front.end()
        memory: Buffer = Buffer()
        places: cython.p_uint = cython.NULL
        if first or not source.isascii():
            places = cython.cast(cython.p_uint, memory.reserve(16 * (self.end + 1)))
            if self._place_bytes(first, places):
                source = source.encode(errors="replace").decode()
        self._open, self._hidden = [], 0
        for event, span in _PARSER.events_with_range(source):
            start: cython.Py_ssize_t = cython.cast(dict, span)["start"]
            end: cython.Py_ssize_t = cython.cast(dict, span)["end"]
            if places != cython.NULL:
                start, end = places[start], places[end]
            if isinstance(event, dict):
                for kind, value in cython.cast(dict, event).items():
                    self._event(kind, value, start, end)
            elif event == "SoftBreak":
                self.add(Kind.SPACING, start, end, Spacing.WRAP)
            elif not self._hidden:
                self._start(_ELEMENTS[event], start, None)
        return 0

    @cython.cfunc
    def _place_bytes(self, first: cython.Py_ssize_t, places: cython.p_uint) -> cython.bint:
        """Find the character at each byte of UTF-8. Returns whether any, a surrogate, must be ?."""
        text: cython.p_uint = self.text
        has_surrogate: cython.bint = False
        i: cython.Py_ssize_t
        places -= first
        for i in range(first, self.end + 1):
            places[i] = i
            if text[i] >= 0x80:
                is_surrogate: cython.bint = 0xD800 <= text[i] < 0xE000
                places += 0 if is_surrogate else 1 + (text[i] >= 0x800) + (text[i] >= 0x10000)
                has_surrogate |= is_surrogate
        return has_surrogate

    @cython.cfunc
    def _event(
        self, kind: str, value: Any, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        element: _Element
        if kind == "Text":
            if self._hidden:
                pass
            elif len(cython.cast(str, value)) == end - start:
                self.add_text(Kind.TEXT, start, end, False)
            else:
                self.add_string(value, start, end)
        elif kind == "Start":
            details = None
            if isinstance(value, dict):
                for name, details in cython.cast(dict, value).items():
                    value = details["level"] if name == "Heading" else name
                value = "NumberedList" if value == "List" and details is not None else value
            element = _ELEMENTS[value]
            if element.key and not self._hidden:
                self._start(element, start, details)
            self._open.append(element)
            self._hidden += element.hides
            self._html_end = start
        elif kind == "End":
            element = self._open.pop()
            self._hidden -= element.hides
            if not element.key:
                self.scan_range(start, self._html_end, True)
                self.add(Kind.SPACING, end, end, Spacing.BREAK)
            elif not self._hidden:
                self.end_element(element.key, end)
        elif self._hidden:
            pass
        elif kind == "Code":
            self._code(start, end)
        elif kind == "InlineHtml":
            self.scan_range(start, end, True)
        elif kind == "Html":
            # Between its lines are the marks of the quotations that it stands in.
            i: cython.Py_ssize_t
            for i in range(self._html_end, start):
                self.text[i] = ord(" ")
            self._html_end = end
        return 0

    @cython.cfunc
    def _start(self, element: _Element, start: cython.Py_ssize_t, details: Any) -> cython.int:
        tag: str = element.tag
        if self.tags is not None and element.address:
            title = vrt_attribute("title", details["title"]) if details["title"] else ""
            tag = f"{tag[:-1]}{vrt_attribute(element.address, details['dest_url'])}{title}>"
        return cython.cast(cython.int, self.start_element(element.key, 0, start, start, tag))

    @cython.cfunc
    def _code(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """A code span, less its backticks, the marks of a quotation and a table's escapes."""
        element: _Element = _ELEMENTS["Code"]
        self._start(element, start, None)
        text: cython.p_uint = self.text
        last: cython.Py_ssize_t = end
        while text[start] == ord("`"):
            start, last = start + 1, last - 1
        quotes: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(start, last):
            is_escape: cython.bint = text[i] == ord("\\") and text[i + 1] == ord("|")
            if (quotes and text[i] == ord(">")) or (is_escape and _ELEMENTS["Table"] in self._open):
                self.add_text(Kind.TEXT, start, i, False)
                start, quotes = i + 1, quotes - (not is_escape)
            elif text[i] in (ord("\n"), ord("\r")):
                quotes = self._open.count(_ELEMENTS["BlockQuote"])
            elif text[i] > ord(" "):
                quotes = 0
        self.add_text(Kind.TEXT, start, last, False)
        return cython.cast(cython.int, self.end_element(element.key, end))
