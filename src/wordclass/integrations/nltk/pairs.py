"""Makes NLTK's lists of ``(word, tag)``. As in NLTK, each word is the very object given."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.cpython.list import PyList_New
from cython.cimports.wordclass._native.strings import fill_item
from cython.cimports.wordclass.doc import Doc, LabelTable
from cython.cimports.wordclass.integrations.nltk.pairs import PyObject_GC_UnTrack

from wordclass._native.exact_types import is_sequence
from wordclass.engine.batch import batches

if TYPE_CHECKING:
    from wordclass.tagger import Tagger

__all__ = ["tag_sentence", "tag_sentences"]


def tag_sentence(
    tagger: Tagger, tokens: Iterable[str], renamed: Mapping[str, str] | None
) -> list[tuple[str, str]]:
    """With ``renamed``, a tag that it lacks becomes ``X``."""
    words = _words(tokens)
    doc: Doc = tagger.tag_words(words)
    return _pairs(words, doc, _tags(doc._labels, renamed))


def tag_sentences(
    tagger: Tagger, sentences: Iterable[Iterable[str]], renamed: Mapping[str, str] | None
) -> list[list[tuple[str, str]]]:
    waiting: deque[tuple[str, ...]] = deque()

    def read() -> Iterator[tuple[str, ...]]:
        for tokens in sentences:
            words = _words(tokens)
            waiting.append(words)
            yield words

    tagged = []
    for batch in batches(read()):
        if batch.count:
            docs = tagger._engine.tag_batch(batch).docs()
            tags = _tags(cython.cast(Doc, docs[0])._labels, renamed)
            tagged += [_pairs(waiting.popleft(), doc, tags) for doc in docs]
    return tagged


@cython.cfunc
def _words(tokens: Iterable[str]) -> Any:
    """A batch would take a string for raw text, and let a missing value pass."""
    if type(tokens) is list or type(tokens) is tuple or is_sequence(tokens):
        return tuple(tokens)
    raise TypeError(f"expected a list of words, not {type(tokens).__name__}: {tokens!r:.60}")


@cython.cfunc
def _tags(labels: LabelTable, renamed: Mapping[str, str] | None) -> Any:
    if renamed is None:
        return labels.columns["tag"]
    return tuple([renamed.get(tag, "X") for tag in labels.columns["tag"]])


@cython.cfunc
def _pairs(words: tuple[object, ...], doc: Doc, tags: tuple[object, ...]) -> list[Any]:
    pairs: list[Any] = PyList_New(doc._count)
    i: cython.Py_ssize_t
    for i in range(doc._count):
        pair = words[i], tags[doc._tokens[i].label]
        if type(words[i]) is str:
            # It cannot be in a cycle, and so many tuples would keep the collector busy.
            PyObject_GC_UnTrack(cython.cast(cython.p_void, pair))
        fill_item(pairs, i, pair)
    return pairs
