"""Reads XML. Expat checks it and reads its DTD, and nothing outside the document is ever opened.

Expat's own events would take longer than tagging does, so the checked text is scanned like HTML.
"""

from __future__ import annotations

import re
from xml.parsers import expat

import cython
from cython.cimports.wordclass.markup.tags import TagScanner

from wordclass._native.light_typing import Any
from wordclass.errors import DataError

__all__ = ["XmlScanner"]

# Entities may add this many characters, and as many again as the document has.
_MOST_EXPANSION = 1_000_000
_DEEPEST_ENTITY = 40
_MARKUP = re.compile(r"(<!\[CDATA\[.*?\]\]>|<!--.*?-->|<[^<>]*>|&[^&;]*;)", re.DOTALL)
_PROLOG = re.compile(r"<\?xml\s|<!DOCTYPE\s").search
_ONE_ROOT = "a whole document must have one element around all its text"
_CAUSES = {
    expat.errors.XML_ERROR_NO_ELEMENTS: "it ends before its elements do",
    expat.errors.XML_ERROR_ASYNC_ENTITY: "it ends before its elements do, or lacks a start tag",
    expat.errors.XML_ERROR_SYNTAX: f"syntax error; {_ONE_ROOT}",
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: _ONE_ROOT,
}


@cython.final
@cython.cclass
class XmlScanner(TagScanner):  # type: ignore[misc]
    _parser: Any
    _checked: cython.Py_ssize_t
    _expansion: cython.Py_ssize_t
    _declared: dict[str, str | None]
    _expanded: dict[str, str]

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def reset(self) -> cython.int:
        declared: dict[str, str | None] = {}

        def declare(name: str, is_parameter: int, value: str | None, *_: object) -> None:
            if not is_parameter:
                declared.setdefault(name, value)

        self.is_xml, self._checked, self._expansion = True, 0, 0
        self._declared, self._expanded = declared, {}
        self._parser = expat.ParserCreate("utf-8")
        self._parser.EntityDeclHandler = declare
        return cython.cast(cython.int, TagScanner.reset(self))

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def scan(self) -> cython.int:
        data = self.part(self._checked, self.end).encode(errors="surrogatepass")
        is_blank = self._checked == 0 and not data.strip()
        self._checked = self.end
        self.is_fragment: cython.bint = self.is_fragment and not _PROLOG(self.source)
        # Expat has no other way to parse an element's contents than as an entity.
        parser = self._parser.ExternalEntityParserCreate("") if self.is_fragment else self._parser
        try:
            parser.Parse(data, self.is_last and not is_blank)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            cause = _CAUSES.get(cause, cause)
            place = f"{self.name}, line {error.lineno}, column {error.offset + 1}"
            raise DataError(f"{place}: the XML cannot be read: {cause}") from None
        return cython.cast(cython.int, TagScanner.scan(self))

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def add_entity(self, entity: str, start: cython.Py_ssize_t) -> cython.int:
        text = self._expand(entity, start, 0)
        self._expansion += len(text)
        self._check_expansion(self._expansion, start)
        self.add_string(text, start, start + len(entity))
        return len(entity)

    def _expand(self, entity: str, place: int, depth: int) -> str:
        """An entity's text, without the tags in it."""
        name = entity[1:-1]
        if name.startswith("#"):
            return chr(int(name[2:], 16) if name[1] == "x" else int(name[1:].lstrip("0")))
        if name in self._expanded:
            return self._expanded[name]
        if depth > _DEEPEST_ENTITY:
            raise self.error(place, f"entities are nested deeper than the limit of {depth - 1}")
        if (value := self._declared.get(name)) is None:
            from html.entities import html5

            # A DTD that is not read most likely has the same names as HTML.
            if name in self._declared or (value := html5.get(f"{name};")) is None:
                raise self.error(
                    place,
                    f"the entity {entity} is in another file, which is never read; "
                    "put it in first, for example with `xmllint --noent --loaddtd`",
                )
            return self._expanded.setdefault(name, value)
        parts, length = _MARKUP.split(value), 0
        for i, part in enumerate(parts):
            if i % 2 and part.startswith("&"):
                parts[i] = self._expand(part, place, depth + 1)
            elif i % 2:
                parts[i] = part[9:-3] if part.startswith("<![") else ""
            length += len(parts[i])
            self._check_expansion(length, place)
        return self._expanded.setdefault(name, "".join(parts))

    def _check_expansion(self, length: int, place: int) -> None:
        if length > _MOST_EXPANSION + place:
            raise self.error(
                place,
                f"entities add more than the limit of {_MOST_EXPANSION:,} characters "
                "plus the document's own length",
            )
