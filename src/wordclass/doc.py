"""Tagged text: a column of token records, from which strings are made only when asked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import cython
from cython.cimports.cpython.list import PyList_New
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.cpython.tuple import PyTuple_GET_ITEM
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.strings import cut_words, fill_item
from cython.cimports.wordclass._native.tokens import (
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.doc import FOREIGN, LISTED

__all__ = [
    "Doc",
    "LabelTable",
    "Token",
    "doc_from_tokens",
    "foreign_count",
    "overrides_in",
    "sentence_count",
]

_TOKENS_SHOWN = 12


class Token(NamedTuple):
    """One word with its tags. ``confidence`` is the probability that ``tag`` is right."""

    text: str
    tag: str
    upos: str
    start: int
    end: int
    confidence: float


class LabelTable:
    """What each label number stands for: a tag, a Universal tag and the name of a model."""

    def __init__(self, rows: Sequence[tuple[str, str, str]]) -> None:
        self.tags = tuple([row[0] for row in rows])
        self.upos = tuple([row[1] for row in rows])
        self.models = tuple([row[2] for row in rows])


@cython.final
@cython.no_gc
@cython.cclass
class Doc:
    """A sequence of tokens. A slice or a sentence is a ``Doc`` too, and keeps its offsets.

    ``words``, ``tags`` and the other columns make a new list each time, and are the fast way in.
    """

    records: cython.pointer[TokenSpan]
    count: cython.Py_ssize_t
    labels: LabelTable
    start: cython.Py_ssize_t
    _source: Any
    _joined: Any
    _sentences: Any

    def __init__(self) -> None:
        raise TypeError("a Doc comes from tagging: call wordclass.tag(text)")

    def __dealloc__(self) -> None:
        PyMem_Free(self.records)

    @property
    def text(self) -> str:
        """The text that was tagged, or a slice's part of it. Given words are joined by spaces."""
        if not isinstance(self._source, tuple):
            return cython.cast(str, self._source)
        if self._joined is None:
            self._joined = " ".join(self._source)
        return cython.cast(str, self._joined)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def words(self) -> list[str]:
        if isinstance(self._source, tuple):
            return list(self._source)
        text: str = cython.cast(str, self._source)
        return cython.cast(list, cut_words(text, self.start, self.records, self.count))

    @property
    def tags(self) -> list[str]:
        """Each word's tag in its model's own tag set."""
        return self._column(self.labels.tags)

    @property
    def upos(self) -> list[str]:
        """Each word's Universal tag."""
        return self._column(self.labels.upos)

    @property
    def confidences(self) -> list[float]:
        return [self.records[i].confidence for i in range(self.count)]

    @property
    def starts(self) -> list[int]:
        return [self.records[i].start for i in range(self.count)]

    @property
    def ends(self) -> list[int]:
        return [self.records[i].end for i in range(self.count)]

    @property
    def model(self) -> str | None:
        """The name of the model that tagged every word; ``None`` if there was none, or two."""
        names = set(self._column(self.labels.models))
        return names.pop() if len(names) == 1 else None

    @property
    def sentences(self) -> list[Doc]:
        if self._sentences is None:
            sentences = []
            first: cython.Py_ssize_t = 0
            for i in range(self.count):
                if self.records[i].flags & SENTENCE_END:
                    sentences.append(self._part(first, i + 1))
                    first = i + 1
            self._sentences = sentences
        return list(self._sentences)

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            places = range(self.count)[index]
            if places.step == 1:
                return self._part(places.start, places.start + len(places))
            return [self._token(place) for place in places]
        if not -self.count <= index < self.count:
            raise IndexError(f"there is no token {index} in a Doc of {self.count}")
        return self._token(index + self.count if index < 0 else index)

    def __iter__(self) -> Iterator[Token]:
        for i in range(self.count):
            yield self._token(i)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Doc):
            return NotImplemented  # type: ignore[no-any-return, unused-ignore]
        return _contents(self) == _contents(other)

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return " ".join([f"{token.text}/{token.tag}" for token in self])

    def __repr__(self) -> str:
        more = f" ... ({self.count:,} words)" if self.count > _TOKENS_SHOWN else ""
        return f"<Doc {str(self[:_TOKENS_SHOWN]) + more!r}>"

    def _repr_html_(self) -> str:
        from wordclass.analysis.display.pages import doc_page

        return doc_page(self)

    def __reduce__(self) -> tuple[Any, ...]:
        table: LabelTable = self.labels
        labels = self._column(tuple(zip(table.tags, table.upos, table.models, strict=True)))
        flags = [self.records[i].flags for i in range(self.count)]
        rows = zip(self.starts, self.ends, labels, flags, self.confidences, strict=True)
        return _from_rows, (self._source, self.start, list(rows))

    def _column(self, values: tuple) -> list[Any]:  # type: ignore[type-arg]
        column: list[Any] = PyList_New(self.count)
        for i in range(self.count):
            value = cython.cast(object, PyTuple_GET_ITEM(values, self.records[i].label))
            fill_item(column, i, value)
        return column

    def _part(self, first: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> Doc:
        start: cython.Py_ssize_t = self.records[first].start if first < self.count else self.end
        end: cython.Py_ssize_t = self.records[stop - 1].end if first < stop else start
        if isinstance(self._source, tuple):
            source = self._source[first:stop]
        else:
            source = self._source[start - self.start : end - self.start]
        part: Doc = new_doc(source, self.labels, self.records + first, stop - first, 0)
        part.start = start
        return part

    def _token(self, i: cython.Py_ssize_t) -> Any:
        record: TokenSpan = self.records[i]
        if isinstance(self._source, tuple):
            word = self._source[i]
        else:
            word = self._source[record.start - self.start : record.end - self.start]
        tag, upos = self.labels.tags[record.label], self.labels.upos[record.label]
        return tuple.__new__(Token, (word, tag, upos, record.start, record.end, record.confidence))


def new_doc(
    source: object,
    labels: LabelTable,
    records: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
    shift: cython.Py_ssize_t,
) -> Doc:
    """A ``Doc`` with its own copy of ``records``, whose offsets are lowered by ``shift``."""
    doc: Doc = Doc.__new__(Doc)
    doc._source, doc.labels = source, labels
    doc.records = cython.cast(
        cython.pointer[TokenSpan], PyMem_Malloc(count * cython.sizeof(TokenSpan))
    )
    if doc.records == cython.NULL:
        raise MemoryError
    if count:
        copy: cython.pointer[TokenSpan] = doc.records
        memcpy(copy, records, count * cython.sizeof(TokenSpan))
        if shift:
            for i in range(count):
                copy[i].start -= shift
                copy[i].end -= shift
        copy[count - 1].flags |= SENTENCE_END
    doc.count = count
    return doc


def doc_from_tokens(
    text: str, sentences: Iterable[Iterable[tuple[int, int, str, str, float]]], model: str = ""
) -> Doc:
    """Make a ``Doc`` from each sentence's ``(start, end, tag, upos, confidence)`` tuples."""
    rows = []
    for sentence in sentences:
        tokens = list(sentence)
        for i, (start, end, tag, upos, confidence) in enumerate(tokens, 1):
            flags = SENTENCE_END if i == len(tokens) else 0
            rows.append((start, end, (tag, upos, model), flags, confidence))
    return _from_rows(text, 0, rows)


def sentence_count(doc: Doc) -> int:
    return _count_flagged(doc, SENTENCE_END)


def foreign_count(doc: Doc) -> int:
    """How many words are in a script that their model never saw."""
    return _count_flagged(doc, FOREIGN)


def overrides_in(doc: Doc) -> list[str | None]:
    """For each word, what gave its tag in the model's place: "dictionary" or "script"."""
    causes = {LISTED: "dictionary", FOREIGN: "script"}
    return [causes.get(doc.records[i].flags & (LISTED | FOREIGN)) for i in range(doc.count)]


def _from_rows(source: Any, origin: int, rows: Sequence[tuple[Any, ...]]) -> Doc:
    length = len(" ".join(source) if isinstance(source, tuple) else source)
    numbers: dict[tuple[str, str, str], int] = {}
    tokens: TokenBuffer = TokenBuffer()
    tokens.make_room(len(rows))
    for start, end, label, flags, confidence in rows:
        if not origin <= start <= end <= origin + length:
            raise ValueError(f"the span {start} to {end} is outside the text")
        append_token(tokens, start, end)
        record: cython.pointer[TokenSpan] = tokens.items + (tokens.count - 1)
        record.label = numbers.setdefault(label, len(numbers))
        record.flags, record.confidence = flags, confidence
    doc: Doc = new_doc(source, LabelTable(list(numbers)), tokens.items, tokens.count, 0)
    doc.start = origin
    return doc


@cython.cfunc
def _count_flagged(doc: Doc, flag: cython.int) -> cython.Py_ssize_t:
    total: cython.Py_ssize_t = 0
    for i in range(doc.count):
        total += doc.records[i].flags & flag != 0
    return total


@cython.cfunc
def _contents(doc: Doc) -> object:
    """What equal docs share. A model's name is left out: a saved copy goes by its file's."""
    breaks = [doc.records[i].flags & SENTENCE_END for i in range(doc.count)]
    return doc.text, doc.starts, doc.ends, doc.tags, doc.upos, doc.confidences, breaks


Sequence.register(Doc)
