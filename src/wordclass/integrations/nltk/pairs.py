"""Makes NLTK's lists of ``(word, tag)``. As in NLTK, each word is the very object given."""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import cython
from cython.cimports.cpython.list import PyList_New
from cython.cimports.wordclass._native.strings import fill_item
from cython.cimports.wordclass.doc import Doc, LabelTable

from wordclass._native.exact_types import is_sequence
from wordclass.engine.batch import batches

__all__ = ["tag_sentence", "tag_sentences"]


def tag_sentence(
    tagger: Any, tokens: Iterable[str], renamed: Mapping[str, str] | None
) -> list[tuple[str, str]]:
    """With ``renamed``, a tag that it lacks becomes ``X``."""
    words = _words(tokens)
    doc: Doc = tagger.tag_words(words)
    return _pairs(words, doc, _tags(doc._labels, renamed))


def tag_sentences(
    tagger: Any, sentences: Iterable[Iterable[str]], renamed: Mapping[str, str] | None
) -> list[list[tuple[str, str]]]:
    waiting: deque[Any] = deque()

    def read() -> Iterator[Any]:
        for tokens in sentences:
            words = _words(tokens)
            waiting.append(words)
            yield words

    tagged = []
    for batch in batches(read()):
        if batch.count:
            tagged += _batch_pairs(waiting.popleft, tagger._engine.tag_batch(batch).docs(), renamed)
    return tagged


@cython.cfunc
def _batch_pairs(next_words: Any, docs: list[Any], renamed: Any) -> list[Any]:
    tags = _tags(cython.cast(Doc, docs[0])._labels, renamed)
    # So many tuples would set off a collection every 700 words. No other code runs meanwhile.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return [_pairs(next_words(), doc, tags) for doc in docs]
    finally:
        if was_collecting:
            gc.enable()


@cython.cfunc
def _words(tokens: Any) -> Any:
    """A batch would take a string for raw text, and let a missing value pass."""
    if type(tokens) is list or type(tokens) is tuple or is_sequence(tokens):
        return tuple(tokens)
    raise TypeError(f"expected a list of words, not {type(tokens).__name__}: {tokens!r:.60}")


@cython.cfunc
def _tags(labels: LabelTable, renamed: Any) -> Any:
    if renamed is None:
        return labels.columns["tag"]
    return tuple([renamed.get(tag, "X") for tag in labels.columns["tag"]])


@cython.cfunc
def _pairs(words: tuple[Any, ...], doc: Doc, tags: tuple[Any, ...]) -> list[Any]:
    pairs: list[Any] = PyList_New(doc._count)
    i: cython.Py_ssize_t
    for i in range(doc._count):
        fill_item(pairs, i, (words[i], tags[doc._tokens[i].label]))
    return pairs
