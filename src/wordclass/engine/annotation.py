"""Gives tagged tokens their lemmas and features, each from the model that tagged it."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from itertools import accumulate

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.tokens import (
    TokenBuffer,
    TokenSpan,
    append_token,
    sentence_length,
)
from cython.cimports.wordclass.columns import NO_VALUE, Annotator, Column, new_column
from cython.cimports.wordclass.doc import FOREIGN, UNSEEN
from cython.cimports.wordclass.morphology.analyser import Analyser, WordClass
from cython.cimports.wordclass.morphology.lemmas import UNCHANGED, Lemmatiser

from wordclass._native.light_typing import Any
from wordclass.columns import column_of
from wordclass.morphology.analyser import word_classes

__all__ = ["MorphologyAnnotator"]

_MOST_WORDS = cython.declare(cython.Py_ssize_t, 1 << 12)  # at once; a sentence may have no end
# Getting the GIL back from a busy thread takes far longer than analysing this many words.
_WORTH_RELEASING = cython.declare(cython.Py_ssize_t, 500)


@cython.final
@cython.cclass
class MorphologyAnnotator(Annotator):  # type: ignore[misc]
    """For the labels of one ``LabelTable``. Threads may share it."""

    _models: list  # type: ignore[type-arg]
    _given_lemmas: object
    _arrays: object
    _owners: cython.p_uchar  # each label's model
    _classes: cython.pointer[WordClass]
    _bundles: object

    def __init__(
        self,
        rows: Sequence[tuple[str, str, str]],
        models: Sequence[Any],
        given_lemmas: Mapping[str, str],
    ) -> None:
        """``given_lemmas`` are those of a user's dictionary, by word."""
        self._models, self._given_lemmas = list(models), given_lemmas
        names = [model.name for model in models]
        self._arrays = owners, classes = (
            bytes([names.index(row[2]) for row in rows]),
            word_classes(rows),
        )
        self._owners = cython.cast(cython.p_uchar, address_of(owners))
        self._classes = cython.cast(cython.pointer[WordClass], address_of(classes))

    @cython.cfunc
    def annotate(
        self,
        name: str,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
    ) -> Column:
        output: _Output = _Output(count)
        first: cython.Py_ssize_t = 0
        while first < count:
            owner: cython.int = self._owners[tokens[first].label]
            stop: cython.Py_ssize_t = first + 1
            while stop < count and self._owners[tokens[stop].label] == owner:
                stop += 1
            self._annotate_run(name, owner, text, tokens + first, stop - first, output)
            first = stop
        if name == "feats":
            return new_column(self._all_bundles()[0], 0, output.spans.items, count, output.spans)
        letters = PyUnicode_FromKindAndData(4, output.letters.reserve(0), output.length)
        column: Column = new_column(letters, 0, output.spans.items, count, output.spans)
        return self._with_given(column, text, tokens) if self._given_lemmas else column

    @cython.cfunc
    def _annotate_run(
        self,
        name: str,
        owner: cython.int,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        output: _Output,
    ) -> None:
        model = self._models[owner]
        trained = model.morphology(name)
        i: cython.Py_ssize_t
        if trained is None:
            is_own_lemma: cython.bint = name in model.annotations
            for i in range(count):
                if is_own_lemma:
                    output.add_lemma(None, 0, text, tokens + i)
                else:
                    append_token(output.spans, 0, 0)
                    output.spans.items[output.spans.count - 1].flags = NO_VALUE
            return
        bounds: cython.p_uint = cython.NULL
        if name == "feats":
            bounds = cython.cast(cython.p_uint, address_of(self._all_bundles()[1][owner]))
        analyser: Analyser = trained.idle.pop() if trained.idle else trained.new_analyser()
        lemmatiser: Lemmatiser = None if name == "feats" else analyser
        try:
            if count < _WORTH_RELEASING:
                self._analyse(analyser, lemmatiser, bounds, text, tokens, count, output)
            else:
                with cython.nogil:
                    self._analyse(analyser, lemmatiser, bounds, text, tokens, count, output)
        finally:
            trained.idle.append(analyser)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _analyse(
        self,
        analyser: Analyser,
        lemmatiser: Lemmatiser | None,
        bounds: cython.p_uint,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        output: _Output,
    ) -> cython.int:
        answers = cython.declare(cython.uint[4096])  # type: ignore[misc, valid-type]
        i: cython.Py_ssize_t
        while count:
            length: cython.Py_ssize_t = sentence_length(tokens, min(count, _MOST_WORDS))
            seen: cython.Py_ssize_t = 0
            for i in range(length):
                output.seen.items[seen] = tokens[i]
                seen += not tokens[i].flags & UNSEEN
            if seen:
                analyser.analyse(text, output.seen.items, seen, self._classes, answers)
            seen = 0
            for i in range(length):
                is_plain: cython.bint = tokens[i].flags & (FOREIGN | UNSEEN)
                answer: cython.uint = UNCHANGED if is_plain else answers[seen]
                seen += not tokens[i].flags & UNSEEN
                if bounds == cython.NULL:
                    output.add_lemma(lemmatiser, answer, text, tokens + i)
                else:
                    bundle: cython.uint = 0 if is_plain else answer
                    append_token(output.spans, bounds[bundle], bounds[bundle + 1])
            tokens += length
            count -= length
        return 0

    @cython.cfunc
    def _all_bundles(self) -> tuple[str, list[Any]]:
        """Every model's bundles as one text, and for each model where its own begin and end."""
        if self._bundles is None:
            text, bounds = "", []
            for model in self._models:
                bundles = getattr(model.morphology("feats"), "bundles", ())
                bounds.append(array("I", accumulate(map(len, bundles), initial=len(text))))
                text += "".join(bundles)
            self._bundles = text, bounds
        return self._bundles  # type: ignore[return-value]

    @cython.cfunc
    def _with_given(
        self, column: Column, text: cython.p_uint, tokens: cython.pointer[TokenSpan]
    ) -> Column:
        lemmas = column.to_list()
        for i in range(column.count):
            length: cython.Py_ssize_t = tokens[i].end - tokens[i].start
            word = " ".join(PyUnicode_FromKindAndData(4, text + tokens[i].start, length).split())
            lemmas[i] = self._given_lemmas.get(word, lemmas[i])  # type: ignore[attr-defined]
        return column_of(lemmas)


@cython.final
@cython.cclass
class _Output:
    spans: TokenBuffer
    seen: TokenBuffer  # the words of one sentence, without its HTML tags
    letters: Buffer
    length: cython.Py_ssize_t

    def __init__(self, count: cython.Py_ssize_t) -> None:
        self.spans, self.letters = TokenBuffer(), Buffer()
        self.seen = TokenBuffer()
        self.seen.make_room(min(count, _MOST_WORDS))
        self.spans.make_room(count)
        self.letters.reserve(32 * count)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add_lemma(
        self,
        lemmatiser: Lemmatiser | None,
        answer: cython.uint,
        text: cython.p_uint,
        token: cython.pointer[TokenSpan],
    ) -> cython.int:
        """With no lemmatiser, it is the word itself."""
        size: cython.Py_ssize_t = token.end - token.start
        room: cython.size_t = 4 * (self.length + size)
        room += 0 if lemmatiser is None else 4 * lemmatiser.longest_addition
        if room >= self.letters.capacity:
            self.letters.reserve(room)
        out: cython.p_uint = cython.cast(cython.p_uint, self.letters.data) + self.length
        if lemmatiser is None or answer & UNCHANGED:
            memcpy(out, text + token.start, 4 * size)
        else:
            size = lemmatiser.write(answer, text + token.start, size, out)
        append_token(self.spans, self.length, self.length + size)
        self.length += size
        return 0
