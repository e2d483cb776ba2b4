"""Tagged text: a span for each token, from which strings are made only when they are asked for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import cython
from cython.cimports.cpython.list import PyList_New
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.cpython.object import PyObject_GenericSetDict
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.characters import codes_of
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.strings import cut_words, fill_item
from cython.cimports.wordclass._native.tokens import (
    EXPANDED,
    SENTENCE_END,
    TIDIED,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.columns import (
    Column,
    LabelTable,
    contexts_in,
    multiwords_in,
    new_column,
    respelt,
)
from cython.cimports.wordclass.doc import FOREIGN, LISTED, RULED, UNSEEN

from wordclass._native.light_typing import TYPE_CHECKING, Any, TypedDict, overload
from wordclass.columns import column_of
from wordclass.fields import FIELDS, LEARNT, Token, chosen_fields

__all__ = [
    "Doc",
    "doc_from_tokens",
    "foreign_count",
    "overrides_in",
    "relocated",
    "sentence_count",
    "unseen_in",
]

if TYPE_CHECKING:
    _Run = slice[Any, Any, None]  # a slice with no step

_TOKENS_SHOWN = 12
_new_tuple = cython.declare(object, tuple.__new__)


class SentenceDict(TypedDict):
    model: str | None
    first: int  # its place among the tokens
    words: int


class DocDict(TypedDict):
    text: str
    start: int
    sentences: list[SentenceDict]
    tokens: list[dict[str, str | int | float | None]]


@cython.final
@cython.no_gc
@cython.cclass
class Doc:
    """A sequence of tokens. A slice or a sentence is a ``Doc`` too, and keeps its offsets.

    ``words``, ``tags`` and the other columns make a new list each time, and are the fast way in.
    """

    start: cython.Py_ssize_t
    _tokens: cython.pointer[TokenSpan]
    _count: cython.Py_ssize_t
    _labels: LabelTable
    _source: Any
    _joined: Any
    _sentences: Any
    _spellings: bytes
    _annotations: Any
    _whole: Doc
    _first: cython.Py_ssize_t

    def __init__(self) -> None:
        raise TypeError("a Doc comes from tagging: call wordclass.tag(text)")

    def __dealloc__(self) -> None:
        PyMem_Free(self._tokens)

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
        return cython.cast(list, cut_words(text, self.start, self._tokens, self._count))

    @property
    def tags(self) -> list[str]:
        """Each word's tag in its model's own tag set."""
        return self._labelled("tag")

    @property
    def upos(self) -> list[str]:
        """Each word's Universal tag."""
        return self._labelled("upos")

    @property
    def confidences(self) -> list[float]:
        return [self._tokens[i].confidence for i in range(self._count)]

    @property
    def starts(self) -> list[int]:
        return [self._tokens[i].start for i in range(self._count)]

    @property
    def ends(self) -> list[int]:
        return [self._tokens[i].end for i in range(self._count)]

    @property
    def forms(self) -> list[str]:
        """Each word as a treebank would write it."""
        return cython.cast(list, self._column("form").to_list())

    @property
    def multiwords(self) -> list[str | None]:
        """For each word of a token that has several, such as *don't*, that token; else ``None``."""
        return cython.cast(list, self._column("multiword").to_list())

    @property
    def lemmas(self) -> list[str | None]:
        """Each word's dictionary form; ``None`` if its model has no lemmas."""
        return cython.cast(list, self._column("lemma").to_list())

    @property
    def feats(self) -> list[str | None]:
        """Each word's features, like ``Case=Nom|Number=Sing``; ``None`` if its model has none."""
        return cython.cast(list, self._column("feats").to_list())

    @property
    def contexts(self) -> list[str]:
        """Each word in its sentence, like ``Does the red [button] help?``"""
        return cython.cast(list, self._column("context").to_list())

    @property
    def model(self) -> str | None:
        """The name of the model that tagged every word; ``None`` if there was none, or two."""
        names = set(self._labelled("model"))
        return names.pop() if len(names) == 1 else None

    @property
    def sentences(self) -> list[Doc]:
        if self._sentences is None:
            sentences = []
            first: cython.Py_ssize_t = 0
            for i in range(self._count):
                if self._tokens[i].flags & SENTENCE_END:
                    sentences.append(self._part(first, i + 1))
                    first = i + 1
            self._sentences = sentences
        return list(self._sentences)

    def find(self, pattern: str) -> list[Doc]:
        """The matches of a pattern such as ``ADJ+ [lemma="man"]``; see ``docs/finding.md``."""
        from wordclass.query.pattern import find

        return find(self, pattern)

    def to_dict(self, fields: Iterable[str] | None = None) -> DocDict:
        """Plain values, ready for JSON. A token has the chosen fields, or all but ``context``."""
        names = [n for n in FIELDS if n != "context"] if fields is None else chosen_fields(fields)
        rows = zip(*[getattr(self, FIELDS[name].column) for name in names], strict=True)
        sentences: list[SentenceDict] = []
        first = 0
        for sentence in self.sentences:
            sentences.append({"model": sentence.model, "first": first, "words": len(sentence)})
            first += len(sentence)
        tokens = [dict(zip(names, row, strict=True)) for row in rows]
        return {"text": self.text, "start": self.start, "sentences": sentences, "tokens": tokens}

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Token: ...
    @overload
    def __getitem__(self, index: _Run) -> Doc: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Token]: ...
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            places = range(self._count)[index]
            if places.step == 1:
                return self._part(places.start, places.start + len(places))
            return [self[place] for place in places]
        if not -self._count <= index < self._count:
            raise IndexError(f"there is no token {index} in a Doc of {self._count}")
        return self._token(index + self._count if index < 0 else index, {"_doc": self})

    def __iter__(self) -> Iterator[Token]:
        # The tokens share one `__dict__`, which saves a quarter of the time to make them.
        attributes = {"_doc": self}
        for i in range(self._count):
            yield self._token(i, attributes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Doc):
            return NotImplemented  # type: ignore[no-any-return, unused-ignore]
        return _contents(self) == _contents(other)

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return " ".join([f"{word}/{tag}" for word, tag in zip(self.forms, self.tags, strict=True)])

    def __repr__(self) -> str:
        more = f" ... ({self._count:,} words)" if self._count > _TOKENS_SHOWN else ""
        return f"<Doc {str(self[:_TOKENS_SHOWN]) + more!r}>"

    def _repr_html_(self) -> str:
        from wordclass.analysis.display.pages import doc_page

        return doc_page(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """The model does not travel with a ``Doc``, so its annotations are worked out first."""
        labels = [self._labels.rows[self._tokens[i].label] for i in range(self._count)]
        flags = [self._tokens[i].flags for i in range(self._count)]
        rows = list(zip(self.starts, self.ends, labels, flags, self.confidences, strict=True))
        known = self._labels.annotator.names.union(_context(self)._annotations or ())
        annotations = {name: self._column(name).to_list() for name in LEARNT if name in known}
        if (forms := self.forms) != self.words:
            annotations["form"] = forms
        if any(multiwords := self.multiwords):
            annotations["multiword"] = multiwords
        whole: Doc = _context(self)
        is_rewritten = whole._spellings or (whole._annotations or {}).get("written") is not None
        # Otherwise the copy can work them out.
        if self._whole is not None or is_rewritten:
            annotations["context"] = self.contexts
        return _from_rows, (self._source, self.start, rows, annotations)

    def _annotation(self, name: str, start: cython.Py_ssize_t, place: int | None) -> object:
        """That of the token at ``start``. One that shares its span knows its ``place``."""
        if place is not None:
            return self._column(name).value(place)
        first: cython.Py_ssize_t = 0
        last: cython.Py_ssize_t = self._count - 1
        while first < last:
            middle: cython.Py_ssize_t = (first + last) // 2
            if self._tokens[middle].start < start:
                first = middle + 1
            else:
                last = middle
        return self._column(name).value(first)

    def _column(self, name: str) -> Column:
        """The words, an annotation, or ``written``: the tokens without layout or markup."""
        if name == "text":
            return new_column(self.text, self.start, self._tokens, self._count, self)
        whole: Doc = _context(self)
        if whole._annotations is None:
            whole._annotations = {}
        if name not in whole._annotations:
            whole._annotations[name] = whole._work_out(name)
        column: Column = whole._annotations[name]
        if column is None:
            return self._column("written" if name == "form" else "text")
        return column.part(self._first, self._count)

    def _work_out(self, name: str) -> Column:
        """``None`` if the column is the same as the one that it is made from."""
        if name == "written":
            return respelt(self._column("text"), TIDIED, self._spellings)
        if name == "form":
            return respelt(self._column("written"), EXPANDED, self._spellings)
        if name == "multiword":
            return multiwords_in(self._column("written"))
        if name == "context":
            return contexts_in(self._column("written"))
        forms: Column = self._column("form")
        memory: Buffer = Buffer()
        text: cython.p_uint = codes_of(forms.text, memory) - forms.origin
        return self._labels.annotator.annotate(name, text, forms.spans, forms.count)

    def _labelled(self, name: str) -> list[str]:
        values: tuple = self._labels.columns[name]  # type: ignore[type-arg]
        column: list[str] = PyList_New(self._count)
        for i in range(self._count):
            fill_item(column, i, values[self._tokens[i].label])
        return column

    def _part(self, first: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> Doc:
        start: cython.Py_ssize_t = self._tokens[first].start if first < self._count else self.end
        end: cython.Py_ssize_t = self._tokens[stop - 1].end if first < stop else start
        if isinstance(self._source, tuple):
            source = self._source[first:stop]
        else:
            source = self._source[start - self.start : end - self.start]
        part: Doc = new_doc(source, self._labels, self._tokens + first, stop - first, 0)
        part.start = start
        if self._whole is None:
            # A copy, because a Doc keeps its sentences and there is no collecting a cycle of them.
            self._whole = new_doc(self._source, self._labels, self._tokens, self._count, 0)
            self._whole.start, self._whole._annotations = self.start, self._annotations
            self._whole._spellings = self._spellings
        part._whole, part._first = self._whole, self._first + first
        return part

    def _token(self, i: cython.Py_ssize_t, attributes: object) -> Any:
        span: TokenSpan = self._tokens[i]
        if isinstance(self._source, tuple):
            word = self._source[i]
        else:
            word = cython.cast(str, self._source)[span.start - self.start : span.end - self.start]
        tag, upos, _ = self._labels.rows[span.label]
        token = _new_tuple(Token, (word, tag, upos, span.start, span.end, span.confidence))
        if i and self._tokens[i - 1].start == span.start:
            attributes = {"_doc": self, "_place": i}
        PyObject_GenericSetDict(token, attributes, cython.NULL)
        return token


def new_doc(
    source: object,
    labels: LabelTable,
    tokens: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
    shift: cython.Py_ssize_t,
) -> Doc:
    """A ``Doc`` with its own copy of ``tokens``, whose offsets are lowered by ``shift``."""
    doc: Doc = Doc.__new__(Doc)
    doc._source, doc._labels = source, labels
    size: cython.size_t = count * cython.sizeof(TokenSpan)
    doc._tokens = cython.cast(cython.pointer[TokenSpan], PyMem_Malloc(size))
    if doc._tokens == cython.NULL:
        raise MemoryError
    if count:
        copy: cython.pointer[TokenSpan] = doc._tokens
        memcpy(copy, tokens, size)
        if shift:
            for i in range(count):
                copy[i].start -= shift
                copy[i].end -= shift
        copy[count - 1].flags |= SENTENCE_END
    doc._count = count
    return doc


def doc_from_tokens(
    text: str,
    sentences: Iterable[Iterable[tuple[int, int, str, str, float]]],
    model: str = "",
    **annotations: Sequence[str | None],
) -> Doc:
    """Make a ``Doc`` from each sentence's ``(start, end, tag, upos, confidence)`` tuples."""
    rows = []
    for sentence in sentences:
        tokens = list(sentence)
        for i, (start, end, tag, upos, confidence) in enumerate(tokens, 1):
            flags = SENTENCE_END if i == len(tokens) else 0
            rows.append((start, end, (tag, upos, model), flags, confidence))
    return _from_rows(text, 0, rows, annotations)


def relocated(doc: Doc, source: str, starts: Any, ends: Any) -> Doc:
    """A whole ``Doc`` of the prose in ``source``, with its offsets there, as arrays of uint32."""
    moved: Doc = new_doc(source, doc._labels, doc._tokens, doc._count, 0)
    new_starts: cython.p_uint = cython.cast(cython.p_uint, address_of(starts))
    new_ends: cython.p_uint = cython.cast(cython.p_uint, address_of(ends))
    if not len(starts) == len(ends) == doc._count:
        raise ValueError("each token needs a start and an end")
    for i in range(doc._count):
        moved._tokens[i].start, moved._tokens[i].end = new_starts[i], new_ends[i]
    moved._annotations, moved._spellings = {"written": doc._column("written")}, doc._spellings
    return moved


def sentence_count(doc: Doc) -> int:
    total: cython.Py_ssize_t = 0
    for i in range(doc._count):
        total += doc._tokens[i].flags & SENTENCE_END != 0
    return total


def foreign_count(doc: Doc) -> int:
    """How many words are in a script that no model of their tagger saw."""
    total: cython.Py_ssize_t = 0
    for i in range(doc._count):
        total += doc._tokens[i].flags & FOREIGN != 0 and doc._tokens[i].confidence == 0
    return total


def overrides_in(doc: Doc) -> list[str | None]:
    """For each word, what gave its tag in the model's place: "dictionary", "script" or "rule"."""
    causes = {LISTED: "dictionary", FOREIGN: "script", RULED: "rule"}
    mask = LISTED | FOREIGN | RULED
    return [causes.get(doc._tokens[i].flags & mask) for i in range(doc._count)]


def unseen_in(doc: Doc) -> list[bool]:
    """For each token, whether it was hidden from the model."""
    return [doc._tokens[i].flags & UNSEEN != 0 for i in range(doc._count)]


def _from_rows(
    source: Any,
    origin: int,
    rows: Sequence[tuple[Any, ...]],
    annotations: dict[str, Sequence[str | None]],
) -> Doc:
    length = len(" ".join(source) if isinstance(source, tuple) else source)
    numbers: dict[tuple[str, str, str], int] = {}
    tokens: TokenBuffer = TokenBuffer()
    tokens.make_room(len(rows))
    for start, end, label, flags, confidence in rows:
        if not origin <= start <= end <= origin + length:
            raise ValueError(f"the span {start} to {end} is outside the text")
        append_token(tokens, start, end)
        token: cython.pointer[TokenSpan] = tokens.items + (tokens.count - 1)
        token.label = numbers.setdefault(label, len(numbers))
        token.flags, token.confidence = flags, confidence
    if any(len(values) != len(rows) for values in annotations.values()):
        raise ValueError("an annotation needs a value for each token")
    doc: Doc = new_doc(source, LabelTable(list(numbers)), tokens.items, tokens.count, 0)
    doc.start = origin
    doc._annotations = {name: column_of(values) for name, values in annotations.items()}
    return doc


@cython.cfunc
def _context(doc: Doc) -> Doc:
    return doc if doc._whole is None else doc._whole


@cython.cfunc
def _contents(doc: Doc) -> object:
    """What equal docs share. A model's name is left out: a saved copy goes by its file's."""
    breaks = [doc._tokens[i].flags & SENTENCE_END for i in range(doc._count)]
    return doc.text, doc.starts, doc.ends, doc.tags, doc.upos, doc.confidences, breaks


Sequence.register(Doc)
