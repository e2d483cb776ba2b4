"""Reads CommonMark with GitHub's extensions, through pulldown-cmark. Elements have HTML's names."""

from __future__ import annotations

from html import escape
from typing import Any

import cython
import pyromark
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass.markup.elements import key_of
from cython.cimports.wordclass.markup.events import Kind, Spacing
from cython.cimports.wordclass.markup.tags import TagScanner

__all__ = ["MarkdownScanner"]

_EXTENSIONS = """TABLES FOOTNOTES STRIKETHROUGH TASKLISTS GFM HEADING_ATTRIBUTES
    YAML_STYLE_METADATA_BLOCKS PLUSES_DELIMITED_METADATA_BLOCKS"""
_PARSER = pyromark.Markdown(
    options=pyromark.Options(sum(pyromark.Options[f"ENABLE_{x}"] for x in _EXTENSIONS.split()))
)
_NAMES = cython.declare(dict, {
    "Paragraph": "p", "BlockQuote": "blockquote", "CodeBlock": "pre", "Item": "li",
    "FootnoteDefinition": "aside", "Table": "table", "TableHead": "tr", "TableRow": "tr",
    "TableCell": "td", "Emphasis": "em", "Strong": "strong", "Strikethrough": "del", "Link": "a",
    "Image": "img", "MetadataBlock": "head",
})  # fmt: skip


@cython.final
@cython.cclass
class MarkdownScanner(TagScanner):  # type: ignore[misc]
    """Waits for the whole document, whose last line may define a link in its first."""

    _open: list[str]
    _html_end: cython.Py_ssize_t  # of the last line of an HTML block
    _hidden: cython.Py_ssize_t  # how many images and blocks of metadata are open

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def scan(self) -> cython.int:
        if not self.is_last:
            return 0
        memory: Buffer = Buffer()
        places: cython.p_uint = self._places_of_bytes(memory)
        self._open, self._hidden = [], 0
        # Rust has no surrogates, and a question mark takes the place of each.
        source = self.part(self.position, self.end).encode(errors="replace").decode()
        for event, span in _PARSER.events_with_range(source):
            start: cython.Py_ssize_t = places[cython.cast(cython.Py_ssize_t, span["start"])]
            end: cython.Py_ssize_t = places[cython.cast(cython.Py_ssize_t, span["end"])]
            if isinstance(event, dict):
                for kind, value in cython.cast(dict, event).items():
                    self._event(kind, value, start, end)
            elif event == "SoftBreak":
                self.add(Kind.SPACING, start, end, Spacing.WRAP)
            else:
                self._start("hr" if event == "Rule" else "br", start, None)
        self.position: cython.Py_ssize_t = self.end
        return 0

    @cython.cfunc
    def _places_of_bytes(self, memory: Buffer) -> cython.p_uint:
        """The offset of the character that starts at each byte of the UTF-8."""
        size: cython.size_t = 16 * (self.end + 1)
        places = cython.cast(cython.p_uint, memory.reserve(size))
        byte: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(self.position, self.end + 1):
            places[byte] = i
            code: cython.uint = self.text[i]
            byte += 1
            if code >= 0x80 and not 0xD800 <= code < 0xE000:
                byte += 1 + (code >= 0x800) + (code >= 0x10000)
        return places

    @cython.cfunc
    def _event(
        self, kind: str, value: Any, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        if kind == "Start":
            name = _name_of(value)
            if not self._hidden and name:
                self._start(name, start, value)
            self._open.append(name)
            self._hidden += name in ("img", "head")
            self._html_end = start
        elif kind == "End":
            name = self._open.pop()
            self._hidden -= name in ("img", "head")
            if not name:
                self.scan_range(start, self._html_end, True)
                self.add(Kind.SPACING, end, end, Spacing.BREAK)
            elif not self._hidden:
                self.end_element(key_of(name), end)
        elif self._hidden:
            pass
        elif kind == "Text":
            if len(cython.cast(str, value)) == end - start:
                self.add_text(Kind.TEXT, start, end, False)
            else:
                self.add_string(value, start, end)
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
    def _start(self, name: str, start: cython.Py_ssize_t, value: Any) -> cython.int:
        tag = None
        if self.tags is not None:
            tag = f"<{name}>"
            if name in ("a", "img"):
                (link,) = value.values()
                title = f' title="{escape(link["title"])}"' if link["title"] else ""
                key = "href" if name == "a" else "src"
                tag = f'<{name} {key}="{escape(link["dest_url"])}"{title}>'
        self.start_element(key_of(name), 0, start, start, tag)
        return 0

    @cython.cfunc
    def _code(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """A code span, less its backticks."""
        self._start("code", start, None)
        text: cython.p_uint = self.text
        first, last = start, end
        while text[first] == ord("`"):
            first, last = first + 1, last - 1
        quotes: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(first, last):
            if text[i] in (ord("\n"), ord("\r")):
                quotes = self._open.count("blockquote")
            elif quotes and text[i] == ord(">"):
                text[i], quotes = ord(" "), quotes - 1
            elif text[i] > ord(" "):
                quotes = 0
        self.add_text(Kind.TEXT, first, last, False)
        return cython.cast(cython.int, self.end_element(key_of("code"), end))


@cython.cfunc
def _name_of(tag: Any) -> str:
    """The element's name; empty for a block of HTML."""
    if isinstance(tag, dict):
        for kind, details in cython.cast(dict, tag).items():
            if kind == "Heading":
                return cython.cast(str, details["level"].lower())
            if kind == "List":
                return "ul" if details is None else "ol"
            tag = kind
    return cython.cast(str, _NAMES.get(tag, ""))
