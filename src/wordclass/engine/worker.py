"""Walks a batch paragraph by paragraph, and gives each to the pipeline of the right model.

Nothing is carried from one paragraph to the next, so a result cannot depend on its batch.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.wordclass._native.characters import UNSPACED, character
from cython.cimports.wordclass._native.interrupts import check_interrupts
from cython.cimports.wordclass._native.tokens import (
    PARAGRAPH_END,
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.columns import Annotator, Column, LabelTable
from cython.cimports.wordclass.engine.batch import LINES, TEXT, TOKENS, WORDS, Batch, Item
from cython.cimports.wordclass.engine.pipeline import Pipeline
from cython.cimports.wordclass.engine.routing import Router
from cython.cimports.wordclass.sentences.lines import is_space
from cython.cimports.wordclass.sentences.paragraphs import Paragraph, next_paragraph

from wordclass.model import opened

# Getting the GIL back from a busy thread takes far longer than tagging this many characters.
_WORTH_RELEASING = cython.declare(cython.Py_ssize_t, 1000)
# The kernels get no more than this at once, so that a tokenizer cannot hold up Ctrl-C.
_PIECE_CHARACTERS = cython.declare(cython.Py_ssize_t, 1 << 18)
_PIECE_WORDS = cython.declare(cython.Py_ssize_t, 1 << 16)


@cython.final
@cython.cclass
class _LateAnnotator(Annotator):  # type: ignore[misc]
    """Imports the kernels for lemmas and features only when one of those is asked for."""

    _arguments: tuple  # type: ignore[type-arg]
    _real: Annotator

    def __init__(self, rows: Sequence[Any], models: Sequence[Any], dictionary: Any) -> None:
        names = frozenset().union(*[model.annotations for model in models])
        Annotator.__init__(
            self, names | {"lemma"} if dictionary and dictionary.has_lemmas else names
        )
        self._arguments = rows, models, dictionary

    @cython.cfunc
    def annotate(
        self,
        name: str,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
    ) -> Column:
        if self._real is None:
            from wordclass.engine.annotation import MorphologyAnnotator

            rows, models, dictionary = self._arguments
            self._real = MorphologyAnnotator(
                rows, models, dictionary.lemmas() if dictionary else {}
            )
        return self._real.annotate(name, text, tokens, count)


@cython.final
@cython.cclass
class Worker:
    """Belongs to one thread at a time. Its models are opened when text first needs them."""

    _opened: cython.pointer[cython.p_void]

    def __init__(
        self, models: Sequence[Any], router: Router, dictionary: object, compat: object
    ) -> None:
        self._models, self._router = tuple(models), router
        self._dictionary, self._compat = dictionary, compat
        self._pipelines: list[Pipeline] = []
        self._label_rows: list[tuple[str, str, str]] = []
        self._labels = LabelTable(())
        self._unchecked = 0
        self.scratch = Batch()

    def run(self, batch: Batch, wants_tags: cython.bint) -> cython.int:
        self._wants_tags, self._unchecked = wants_tags, 0
        if batch.length < _WORTH_RELEASING:
            self._run_items(batch)
        else:
            with cython.nogil:
                self._run_items(batch)
        batch.labels = self._labels
        return 0

    def _open(self, place: cython.Py_ssize_t) -> cython.int:
        model = opened(self._models[place])
        pipeline: Pipeline = Pipeline(model, self._dictionary, self._compat, len(self._label_rows))
        # Labels are only ever appended, so the tokens tagged so far keep their meaning.
        self._label_rows += [(tag, upos, model.name) for tag, upos in pipeline.labels]
        self._pipelines.append(pipeline)
        models = [cython.cast(Pipeline, each)._model for each in self._pipelines]
        rows = tuple(self._label_rows)
        self._labels = LabelTable(rows, _LateAnnotator(rows, models, self._dictionary))
        self._opened[place] = cython.cast(cython.p_void, pipeline)
        return 0

    def _run_items(self, batch: Batch) -> cython.int:
        paragraph = cython.declare(Paragraph)
        i: cython.Py_ssize_t
        for i in range(batch.count):
            item: cython.pointer[Item] = batch.items + i
            if item.layout == WORDS:
                self._tag_given(batch, batch.tokens.items + item.first, item.stop - item.first)
                continue
            item.first, item.first_spelling = batch.tokens.count, batch.spellings.length
            if item.layout == TEXT:
                paragraph.end = item.start
                while next_paragraph(
                    batch.text, paragraph.end, item.end, cython.address(paragraph)
                ):
                    self._tag_text(batch, paragraph.start, paragraph.end, False)
            elif item.layout in (LINES, TOKENS):
                self._run_lines(batch, item)
            item.stop, item.spellings_end = batch.tokens.count, batch.spellings.length
        return 0

    def _run_lines(self, batch: Batch, item: cython.pointer[Item]) -> cython.int:
        text: cython.p_uint = batch.text
        start: cython.Py_ssize_t = item.start
        while True:
            while start < item.end and is_space(text[start]):
                start += 1
            if start == item.end:
                return 0
            end: cython.Py_ssize_t = start
            while end < item.end and text[end] not in (ord("\n"), ord("\r")):
                end += 1
            while is_space(text[end - 1]):
                end -= 1
            if item.layout == LINES:
                self._tag_text(batch, start, end, True)
            else:
                first: cython.Py_ssize_t = batch.tokens.count
                _split_at_spaces(text, start, end, batch.tokens)
                self._tag_given(batch, batch.tokens.items + first, batch.tokens.count - first)
            start = end

    def _choose(
        self, batch: Batch, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.p_void:
        """The text's ``Pipeline``, as an address, since holding an object takes the GIL."""
        place: cython.int = self._router.choose(batch.text, start, end)
        if self._opened[place] == cython.NULL:
            with cython.gil:
                self._open(place)
        return self._opened[place]

    def _tag_text(
        self,
        batch: Batch,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        is_one_sentence: cython.bint,
    ) -> cython.int:
        chosen: cython.p_void = self._choose(batch, start, end)
        while start < end:
            cut: cython.Py_ssize_t = _piece_end(batch.text, start, end)
            self._tag_piece(cython.cast(Pipeline, chosen), batch, start, cut, is_one_sentence)
            self._check_interrupts(cut - start)
            start = cut
            last: cython.pointer[TokenSpan] = batch.tokens.items + (batch.tokens.count - 1)
            if start == end:
                last.flags |= 0 if is_one_sentence else PARAGRAPH_END
            else:
                # The paragraph would have been closed if it had a stop, so its sentence goes on.
                last.flags &= ~SENTENCE_END
                while is_space(batch.text[start]):
                    start += 1
        return 0

    def _tag_piece(
        self,
        pipeline: Pipeline,
        batch: Batch,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        is_one_sentence: cython.bint,
    ) -> cython.int:
        first: cython.Py_ssize_t = batch.tokens.count
        pipeline.fold(batch, start, end)
        pipeline.split(batch, start, end)
        tokens: cython.pointer[TokenSpan] = batch.tokens.items + first
        count: cython.Py_ssize_t = batch.tokens.count - first
        i: cython.Py_ssize_t
        if is_one_sentence:
            for i in range(count - 1):
                tokens[i].flags &= ~SENTENCE_END
        if count and self._wants_tags:
            pipeline.label(batch, tokens, count)
        return 0

    def _tag_given(
        self, batch: Batch, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        if count == 0:
            return 0
        chosen: cython.p_void = self._choose(batch, tokens[0].start, tokens[count - 1].end)
        while count:
            size: cython.Py_ssize_t = min(count, _PIECE_WORDS)
            tokens[size - 1].flags |= SENTENCE_END
            self._tag_words(cython.cast(Pipeline, chosen), batch, tokens, size)
            if size < count:
                tokens[size - 1].flags &= ~SENTENCE_END
            self._check_interrupts(tokens[size - 1].end - tokens[0].start)
            tokens += size
            count -= size
        return 0

    def _tag_words(
        self,
        pipeline: Pipeline,
        batch: Batch,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
    ) -> cython.int:
        pipeline.fold(batch, tokens[0].start, tokens[count - 1].end)
        pipeline.look_up(batch, tokens, count)
        pipeline.label(batch, tokens, count)
        return 0

    def _check_interrupts(self, work: cython.Py_ssize_t) -> cython.int:
        """Now and then, let Ctrl-C or the reader of the results stop the work."""
        self._unchecked += work
        if self._unchecked >= _PIECE_CHARACTERS // 2:
            self._unchecked = 0
            check_interrupts()
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _piece_end(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """The end of the paragraph, or in a huge one the first place past the limit to end a word."""
    cut: cython.Py_ssize_t = start + _PIECE_CHARACTERS
    while cut < end and (is_space(text[cut - 1]) or not is_space(text[cut])):
        both: cython.int = character(text[cut - 1]).flags & character(text[cut]).flags
        if both & UNSPACED and cut > start + 2 * _PIECE_CHARACTERS:
            break
        cut += 1
    return min(cut, end)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _split_at_spaces(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t, tokens: TokenBuffer
) -> cython.int:
    tokens.make_room((end - start) // 2 + 1)
    i: cython.Py_ssize_t
    for i in range(start, end):
        if is_space(text[i]):
            if i > start:
                append_token(tokens, start, i)
            start = i + 1
    append_token(tokens, start, end)
    return 0
