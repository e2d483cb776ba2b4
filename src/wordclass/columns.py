"""How a ``Doc`` holds its strings without making one for each token.

Tags are looked up by a token's label. Words and annotations are spans of one text.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.wordclass._native.characters import codes_of
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.spellings import RespeltText
from cython.cimports.wordclass._native.strings import Characters, characters_of, cut_words
from cython.cimports.wordclass._native.tokens import (
    TokenBuffer,
    TokenSpan,
    append_token,
    multiword_length,
    sentence_length,
)
from cython.cimports.wordclass.columns import NO_VALUE

__all__ = ["Annotator", "Column", "LabelTable", "column_of"]

_CONTEXT_SIDE = cython.declare(cython.Py_ssize_t, 100)  # characters, at most


@cython.final
@cython.cclass
class Column:
    """A string or ``None`` for each token."""

    text: str
    characters: Characters
    _owner: object
    origin: cython.Py_ssize_t
    spans: cython.pointer[TokenSpan]
    count: cython.Py_ssize_t

    def part(self, first: cython.Py_ssize_t, count: cython.Py_ssize_t) -> Column:
        return new_column(self.text, self.origin, self.spans + first, count, self)

    def value(self, i: cython.Py_ssize_t) -> object:
        span: TokenSpan = self.spans[i]
        if span.flags & NO_VALUE:
            return None
        return self.text[span.start - self.origin : span.end - self.origin]

    def to_list(self) -> list[str | None]:
        values: list[str | None] = cut_words(self.text, self.origin, self.spans, self.count)
        for i in range(self.count):
            if self.spans[i].flags & NO_VALUE:
                values[i] = None
        return values


def new_column(
    text: str,
    origin: cython.Py_ssize_t,
    spans: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
    owner: object,
) -> Column:
    column: Column = Column.__new__(Column)
    column.text, column.characters, column.origin = text, characters_of(text), origin
    column.spans, column.count, column._owner = spans, count, owner
    return column


def column_of(values: Sequence[str | None]) -> Column:
    spans: TokenBuffer = TokenBuffer()
    spans.make_room(len(values))
    end: cython.Py_ssize_t = 0
    for value in values:
        start: cython.Py_ssize_t = end
        end += len(value or "")
        if end > 0x7FFFFFFF:
            raise MemoryError("a column cannot hold 2 GB of text; tag the text in parts")
        append_token(spans, start, end)
        spans.items[spans.count - 1].flags = NO_VALUE if value is None else 0
    return new_column("".join(filter(None, values)), 0, spans.items, spans.count, spans)


def respelt(words: Column, flag: cython.int, spellings: bytes | None) -> Column:
    """The words, with their ``spellings`` for those that have the flag; ``None`` if none has."""
    flags: cython.int = 0
    for i in range(words.count if spellings else 0):
        flags |= words.spans[i].flags
    if not flags & flag:
        return None  # type: ignore[return-value]
    memory: Buffer = Buffer()
    text: cython.p_uint = codes_of(words.text, memory) - words.origin
    new: RespeltText = RespeltText()
    new.fill(
        text, words.spans, words.count, flag, cython.cast(cython.p_uint, address_of(spellings))
    )
    letters = PyUnicode_FromKindAndData(4, new.codes, new.length)
    return new_column(letters, 0, new.items, new.count, new)


def multiwords_in(words: Column) -> Column:
    spans: TokenBuffer = TokenBuffer()
    spans.make_room(words.count)
    while spans.count < words.count:
        first: cython.pointer[TokenSpan] = words.spans + spans.count
        length: cython.Py_ssize_t = multiword_length(first, words.count - spans.count)
        for _ in range(length):
            append_token(spans, first.start, first[length - 1].end if length > 1 else first.start)
            spans.items[spans.count - 1].flags = 0 if length > 1 else NO_VALUE
    return new_column(words.text, words.origin, spans.items, spans.count, spans)


def contexts_in(words: Column) -> Column:
    """Each word in brackets, between as many whole words of its sentence as there is room for."""
    contexts: list[str] = []
    i: cython.Py_ssize_t
    while len(contexts) < words.count:
        first: cython.Py_ssize_t = len(contexts)
        spans: cython.pointer[TokenSpan] = words.spans + first
        count: cython.Py_ssize_t = sentence_length(spans, words.count - first)
        starts: list[int] = []
        pieces, ends = [], []
        length: cython.Py_ssize_t = 0
        for i in range(count):
            if i and spans[i].start == spans[i - 1].start:  # a word of the same token
                starts.append(starts[i - 1])
            else:
                word = " ".join(cython.cast(str, words.value(first + i)).split())
                pieces.append(f" {word}" if i and spans[i].start > spans[i - 1].end else word)
                length += len(pieces[-1])
                starts.append(length - len(word))
            ends.append(length)
        line: str = "".join(pieces)
        left: cython.Py_ssize_t = 0
        right: cython.Py_ssize_t = 0
        for i in range(count):
            start: cython.Py_ssize_t = starts[i]
            end: cython.Py_ssize_t = ends[i]
            while starts[left] < start - _CONTEXT_SIDE:
                left += 1
            while right + 1 < count and ends[right + 1] <= end + _CONTEXT_SIDE:
                right += 1
            before, after = line[starts[left] : start], line[end : ends[right]]
            opening, closing = "… " if left else "", " …" if right + 1 < count else ""
            contexts.append(f"{opening}{before}[{line[start:end]}]{after}{closing}")
    return column_of(contexts)


class Annotator:
    """Works out annotations, those in ``names``, for tokens that are tagged already."""

    names: frozenset[str]

    def __init__(self, names: frozenset[str] = frozenset()) -> None:
        self.names = names

    def annotate(
        self,
        name: str,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
    ) -> Column:
        """The column for whole sentences. Without a model for it, no token has a value."""
        return column_of([None] * count)


@cython.final
@cython.cclass
class LabelTable:
    """What each label number stands for: a tag, a Universal tag and the name of a model."""

    def __init__(
        self, rows: Sequence[tuple[str, str, str]], annotator: Annotator | None = None
    ) -> None:
        self.rows, self.annotator = tuple(rows), annotator or Annotator()
        names = enumerate(["tag", "upos", "model"])
        self.columns = {name: tuple([row[i] for row in rows]) for i, name in names}
