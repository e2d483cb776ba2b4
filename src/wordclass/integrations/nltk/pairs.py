"""Makes NLTK's lists of ``(word, tag)``."""

from __future__ import annotations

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
    doc: Doc
    for batch in batches(map(_word_list, sentences)):
        docs = tagger.tag_batch(batch).docs()
        tags = _tags(cython.cast(Doc, docs[0]).labels, renamed) if docs else ()
        for doc in docs:
            tagged.append(_pairs(doc, tags))
    return tagged


def _word_list(tokens: Any) -> Any:
    """A batch would take a string for raw text, and let a missing value pass."""
    if type(tokens) is list or not (isinstance(tokens, str) or not isinstance(tokens, Iterable)):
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
