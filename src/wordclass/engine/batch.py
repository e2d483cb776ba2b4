"""Texts and word lists laid end to end as code points, to be tagged without the GIL."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.wordclass._native.characters import copy_text
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.spellings import Spellings
from cython.cimports.wordclass._native.strings import cut_words
from cython.cimports.wordclass._native.tokens import CONTINUES, EXPANDED, TokenBuffer, TokenSpan
from cython.cimports.wordclass.columns import Column, LabelTable
from cython.cimports.wordclass.doc import Doc, new_doc
from cython.cimports.wordclass.engine.batch import LINES, MISSING, TEXT, TOKENS, WORDS, Item

from wordclass._native.exact_types import is_sequence, plain
from wordclass._native.light_typing import Any
from wordclass.errors import DataError, UsageError

__all__ = ["MAX_TEXT", "Batch", "batches", "block"]

MAX_TEXT = 250_000_000  # characters in one text or word list
_max_text = cython.declare(cython.Py_ssize_t, MAX_TEXT)
# Large enough to hide the cost of a hand-over between threads, small enough to stay in the cache.
_FULL_LENGTH = cython.declare(cython.Py_ssize_t, 1 << 14)
_FULL_COUNT = cython.declare(cython.Py_ssize_t, 1 << 11)
# `extend_words` writes a little past its last word, and must not move the text to do so.
_SPARE = cython.declare(cython.Py_ssize_t, 16)
_LAYOUTS = {"text": TEXT, "lines": LINES, "tokens": TOKENS}


@cython.final
@cython.cclass
class Batch:
    text: cython.p_uint
    length: cython.Py_ssize_t
    items: cython.pointer[Item]
    count: cython.Py_ssize_t
    labels: LabelTable

    def __init__(self) -> None:
        self.tokens, self.spellings = TokenBuffer(), Spellings()
        self._sources: list[Any] = []
        self._text_memory, self._folded_memory, self._item_memory = Buffer(), Buffer(), Buffer()

    def clear(self) -> cython.int:
        self.length = self.count = self.tokens.count = self.spellings.length = 0
        del self._sources[:]
        return 0

    def make_room(self, characters: cython.Py_ssize_t) -> cython.int:
        """Make room for one more item, which is to be written from ``text[length]`` on."""
        check_length(characters)
        # The item that fills a batch runs past its full length, and should not have to move it.
        size: cython.size_t = 4 * max(self.length + characters + _SPARE, _FULL_LENGTH * 5 // 4)
        self.text = cython.cast(cython.p_uint, self._text_memory.reserve(size))
        self.folded = cython.cast(cython.p_uint, self._folded_memory.reserve(size))
        return 0

    def close_item(self, end: cython.Py_ssize_t, layout: cython.int) -> cython.int:
        size: cython.size_t = (self.count + 1) * cython.sizeof(Item)
        self.items = cython.cast(cython.pointer[Item], self._item_memory.reserve(size))
        self.items[self.count] = Item(
            self.length, end, self.tokens.count, self.tokens.count, layout, 0, 0
        )
        self.count += 1
        self.length = end
        return 0

    def add_text(self, text: object, layout: cython.int) -> cython.int:
        if not isinstance(text, str):
            hint = "; tag_words and tag_many take lists" if isinstance(text, list | tuple) else ""
            raise TypeError(f"a text must be a str, not {type(text).__name__}{hint}")
        source: str = cython.cast(str, text if type(text) is str else plain(text))
        self.make_room(len(source))
        copy_text(source, self.text + self.length)
        self.close_item(self.length + len(source), layout)
        self._sources.append(source)
        return 0

    def add_words(self, words: Any) -> cython.int:
        if type(words) is not list and type(words) is not tuple:
            _check_is_sequence(words)
        # The caller may change its list afterwards.
        source: tuple[Any, ...] = tuple(words)
        characters: cython.Py_ssize_t = 0
        has_subclass: cython.bint = False
        for word in source:
            if isinstance(word, str):
                characters += len(cython.cast(str, word)) + 1
                has_subclass |= type(word) is not str
        if has_subclass:
            source = tuple(map(plain, source))
        self.make_room(characters)
        first: cython.Py_ssize_t = self.tokens.count
        end: cython.Py_ssize_t = self.length
        self.tokens.extend_words(source, self._text_memory, cython.address(end))
        self.close_item(end, WORDS)
        self.items[self.count - 1].first = first
        self._sources.append(source)
        return 0

    def add(self, item: Any) -> cython.int:
        if isinstance(item, str):
            self.add_text(item, TEXT)
        elif type(item) is not list and type(item) is not tuple and _is_missing(item):
            self.close_item(self.length, MISSING)
            self._sources.append(None)
        else:
            self.add_words(item)
        return 0

    def doc(self, i: cython.Py_ssize_t) -> Doc:
        item: Item = self.items[i]
        count: cython.Py_ssize_t = item.stop - item.first
        doc: Doc = new_doc(
            self._sources[i], self.labels, self.tokens.items + item.first, count, item.start
        )
        if item.first_spelling < item.spellings_end:
            doc._spellings = self.spellings.part(item.first_spelling, item.spellings_end)
        return doc

    def whole_doc(self) -> Doc:
        """All the items as one ``Doc``, with the batch's own offsets."""
        text = PyUnicode_FromKindAndData(4, self.text, self.length) if self.length else ""
        doc: Doc = new_doc(text, self.labels, self.tokens.items, self.tokens.count, 0)
        if self.spellings.length:
            doc._spellings = self.spellings.part(0, self.spellings.length)
        return doc

    def words(self, i: cython.Py_ssize_t) -> list:  # type: ignore[type-arg]
        item: Item = self.items[i]
        text: str = cython.cast(str, self._sources[i])
        count: cython.Py_ssize_t = item.stop - item.first
        words: list[str] = cut_words(text, item.start, self.tokens.items + item.first, count)
        forms: Column = None
        place: cython.Py_ssize_t
        for place in range(count if item.first_spelling < item.spellings_end else 0):
            token: cython.pointer[TokenSpan] = self.tokens.items + item.first + place
            if token.flags & EXPANDED and (
                token.flags & CONTINUES or (place + 1 < count and token[1].start == token.start)
            ):
                if forms is None:
                    forms = self.doc(i)._column("form")
                words[place] = forms.value(place)
        return words

    def docs(self) -> list[Any]:
        return [None if self.items[i].layout == MISSING else self.doc(i) for i in range(self.count)]

    def block_doc(self) -> Doc:
        """Everything in a batch that ``block`` made, as one ``Doc``."""
        if self.count == 1:
            return self.doc(0)
        words = tuple(chain.from_iterable(self._sources))
        return new_doc(words, self.labels, self.tokens.items, self.tokens.count, 0)


def check_length(characters: cython.Py_ssize_t) -> cython.int:
    if characters > _max_text:
        with cython.gil:
            raise DataError(
                f"a text of {characters:,} characters is over the limit of {MAX_TEXT:,}; "
                "give it to tag_many in parts"
            )
    return 0


def batches(items: Iterator[Any]) -> Iterator[Batch]:
    """Read ``items`` a batch at a time. Those before a bad one are not lost."""
    batch: Batch = Batch()
    try:
        for item in items:
            batch.add(item)
            if batch.length >= _FULL_LENGTH or batch.count >= _FULL_COUNT:
                yield batch
                batch = Batch()
    except Exception:
        yield batch
        raise
    if batch.count:
        yield batch


def block(contents: Any, layout: object) -> Batch:
    """A batch of one text with a layout, or of word lists."""
    batch: Batch = Batch()
    if layout == "words":
        for words in contents:
            batch.add_words(words)
            check_length(batch.length)
    elif isinstance(layout, str) and layout in _LAYOUTS:
        batch.add_text(contents, _LAYOUTS[layout])
    else:
        raise UsageError(f"the layout must be text, lines, tokens or words, not {layout!r}")
    return batch


def _is_missing(item: Any) -> bool:
    from numbers import Real

    if isinstance(item, Real):
        return bool(item != item)
    return item is None or type(item).__name__ == "NAType"  # pandas.NA


def _check_is_sequence(words: object) -> None:
    if isinstance(words, str):
        raise TypeError("expected a list of words, not a str; tag(text) takes raw text")
    if not is_sequence(words):
        raise TypeError(f"expected a list of words, not {type(words).__name__}: {words!r:.60}")
