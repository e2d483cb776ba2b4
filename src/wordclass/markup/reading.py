"""Puts together a reader for a kind of markup, and tags through it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from importlib import import_module
from itertools import count, tee

from wordclass._native.exact_types import is_sequence, plain
from wordclass._native.light_typing import TYPE_CHECKING, Any, NamedTuple
from wordclass.errors import UsageError
from wordclass.markup import MARKUPS
from wordclass.markup.elements import HTML, XML, Vocabulary
from wordclass.markup.prose import Passage, ProseReader

if TYPE_CHECKING:
    from wordclass.doc import Doc

__all__ = ["Markup", "chosen_markup", "skipped_names", "unmatched"]

_SCANNERS = {
    "xml": "xml.XmlScanner",
    "html": "tags.TagScanner",
    "markdown": "markdown.MarkdownScanner",
    "srt": "subtitles.SubtitleScanner",
    "vtt": "subtitles.SubtitleScanner",
    "vertical": "vertical.VerticalScanner",
}
_MOST_KEPT = 1 << 16  # characters; a reader holds on to its memory


class Markup(NamedTuple):
    kind: str
    skip: tuple[str, ...] = ()

    def reader(self, keeps_tags: bool = False) -> ProseReader:
        scanner, vocabulary, _ = _parts(self)
        return ProseReader(scanner(vocabulary, keeps_tags), self.kind == "vertical")

    def tag(self, source: str, tag: Callable[[str], Doc]) -> Doc:
        if not isinstance(source, str):
            raise TypeError(f"a text must be a str, not {type(source).__name__}")
        # Making a reader takes longer than tagging a sentence does.
        idle = _parts(self)[2]
        try:
            reader = idle.pop()
        except IndexError:
            reader = self.reader()
        passage = reader.read(plain(source), "the text")
        if len(source) < _MOST_KEPT:
            idle.append(reader)
        doc: Doc = passage.locate(tag(passage.prose))
        return doc

    def tag_many(
        self,
        items: Iterable[Any],
        tag_many: Callable[[Iterable[Any]], Iterator[Doc | None]],
        names: Iterable[str] | None = None,
    ) -> Iterator[Doc | None]:
        """``names`` are what errors call the items."""
        reader = self.reader()

        def read(item: Any, name: str) -> Any:
            if isinstance(item, str):
                return reader.read(plain(item), name)
            if is_sequence(item):
                raise TypeError(f"with markup, a text must be a str, not {type(item).__name__}")
            return item

        ahead, behind = tee(map(read, items, names or map("item {}".format, count())))
        docs = tag_many(item.prose if type(item) is Passage else item for item in ahead)
        for doc, passage in zip(docs, behind, strict=True):
            yield None if doc is None else passage.locate(doc)


def chosen_markup(kind: object, skip: Iterable[str] | None) -> Markup:
    """A user's choice, checked."""
    if kind not in MARKUPS:
        if kind is None:
            raise UsageError("skip names elements, so it needs markup too")
        raise UsageError(f"unknown markup {kind!r:.40}; choose from {', '.join(MARKUPS)}")
    return Markup(str(kind), () if skip is None else skipped_names(skip))


def skipped_names(skip: Iterable[str]) -> tuple[str, ...]:
    """Names may be parted by commas too."""
    given = ",".join([skip] if isinstance(skip, str) else skip)
    names = tuple(given.replace(",", " ").split())
    for name in names:
        if not re.fullmatch(r"[^\W\d][-.:\w]*", name):
            raise UsageError(
                f"an element is skipped by its name, such as note, not by {name!r:.40}"
            )
    return names


def unmatched(skip: Iterable[str], kinds: Iterable[str]) -> list[str]:
    """The names in ``skip`` that no reader of these kinds has met since the last call."""
    names = skipped_names(skip)
    met = {
        name
        for kind in kinds
        for name in names
        if _parts(Markup(kind, names))[1].has_met(_as_scanned(name, kind))
    }
    _parts.cache_clear()
    return [name for name in names if name not in met]


def _as_scanned(name: str, kind: str) -> str:
    return name.rpartition(":")[2] if kind == "xml" else name


@lru_cache(maxsize=32)
def _parts(markup: Markup) -> tuple[Any, Vocabulary, list[ProseReader]]:
    """The scanner's class, its vocabulary, and the readers that are idle."""
    module, scanner = _SCANNERS[markup.kind].split(".")
    skip = [_as_scanned(name, markup.kind) for name in markup.skip]
    roles = XML if markup.kind in ("xml", "vertical") else HTML
    kind = getattr(import_module(f"wordclass.markup.{module}"), scanner)
    return kind, Vocabulary(roles, skip), []
