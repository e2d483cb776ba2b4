"""Makes NLTK's lists of ``(word, tag)``."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Mapping
from typing import Any

import cython
from cython.cimports.cpython.list import PyList_New
from cython.cimports.wordclass.core.strings import fill_item
from cython.cimports.wordclass.doc import Doc, LabelTable

from wordclass.engine.batch import batches

__all__ = ["pairs_of", "tag_sentences"]


def pairs_of(doc: Doc, renamed: Mapping[str, str] | None) -> list[tuple[str, str]]:
    """The doc's pairs. With ``renamed``, a tag that it lacks becomes ``X``."""
    return _pairs(doc, _tags(doc.labels, renamed))


def tag_sentences(
    tagger: Any, sentences: Iterable[Iterable[str]], renamed: Mapping[str, str] | None
) -> list[list[tuple[str, str]]]:
    tagged = []
    for batch in batches(map(_word_list, sentences)):
        if batch.count:
            tagged += _batch_pairs(tagger.tag_batch(batch).docs(), renamed)
    return tagged


@cython.cfunc
def _batch_pairs(docs: list[Any], renamed: Any) -> list[Any]:
    tags = _tags(cython.cast(Doc, docs[0]).labels, renamed)
    # So many tuples would set off a collection every 700 words. No other code runs meanwhile.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return [_pairs(doc, tags) for doc in docs]
    finally:
        if was_collecting:
            gc.enable()


def _word_list(tokens: Any) -> Any:
    """A batch would take a string for raw text, and let a missing value pass."""
    if type(tokens) is list or (isinstance(tokens, Iterable) and not isinstance(tokens, str)):
        return tokens
    raise TypeError(f"expected a list of words, not {type(tokens).__name__}: {tokens!r:.60}")


@cython.cfunc
def _tags(labels: LabelTable, renamed: Any) -> Any:
    if renamed is None:
        return labels.tags
    return tuple([renamed.get(tag, "X") for tag in labels.tags])


@cython.cfunc
def _pairs(doc: Doc, tags: tuple[str, ...]) -> list[Any]:
    words: tuple[str, ...] = doc._source
    pairs: list[Any] = PyList_New(doc.count)
    i: cython.Py_ssize_t
    for i in range(doc.count):
        fill_item(pairs, i, (words[i], tags[doc.records[i].label]))
    return pairs
