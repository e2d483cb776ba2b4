"""Walks a batch paragraph by paragraph, and gives each sentence to the pipeline of its script.

That is the sentence's *host*. A run of the other script inside it is cut and tagged by the *guest*.
Nothing is carried from one paragraph to the next, so a result cannot depend on its batch.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native.characters import COMMON, LATIN, UNSPACED, character
from cython.cimports.wordclass._native.interrupts import check_interrupts
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.tokens import (
    PARAGRAPH_END,
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.columns import Annotator, Column, LabelTable
from cython.cimports.wordclass.doc import FOREIGN, LISTED
from cython.cimports.wordclass.engine.accidents import suspects
from cython.cimports.wordclass.engine.batch import LINES, TEXT, TOKENS, WORDS, Batch, Item
from cython.cimports.wordclass.engine.pipeline import Pipeline
from cython.cimports.wordclass.engine.routing import NO_MODEL, Route, Router, after_stop, next_stop
from cython.cimports.wordclass.engine.tidying import Tidier
from cython.cimports.wordclass.engine.worker import Waiting
from cython.cimports.wordclass.language.patterns import has_case, is_alphanumeric, pattern_of, peek
from cython.cimports.wordclass.language.scripts import main_script
from cython.cimports.wordclass.language.traits import traits_of
from cython.cimports.wordclass.sentences.lines import is_space
from cython.cimports.wordclass.sentences.paragraphs import Paragraph, next_paragraph
from cython.cimports.wordclass.sentences.stops import is_stop

from wordclass._native.light_typing import Any
from wordclass.model import opened

# Getting the GIL back from a busy thread takes far longer than tagging this many characters.
_WORTH_RELEASING = cython.declare(cython.Py_ssize_t, 1000)
# The kernels get no more than this at once, so that a tokenizer cannot hold up Ctrl-C.
_PIECE_CHARACTERS = cython.declare(cython.Py_ssize_t, 1 << 18)
_PIECE_WORDS = cython.declare(cython.Py_ssize_t, 1 << 16)
# Tokens wait until there are this many, so that a decoder can overlap their reads of memory.
_WORTH_LABELLING = cython.declare(cython.Py_ssize_t, 1000)
_AROUND_DOT = cython.declare(cython.Py_ssize_t, 40)  # characters that show what a dot is
# A guest's word has its host's tag for foreign words, and the guest's Universal tag.
_FOREIGN_TAGS = {"penn": "FW", "pku": "nx"}


@cython.final
@cython.cclass
class _LateAnnotator(Annotator):  # type: ignore[misc]
    """Imports the kernels for lemmas and features only when one of those is asked for."""

    _arguments: tuple  # type: ignore[type-arg]
    _real: Annotator
    _sources: object

    def __init__(
        self, rows: Sequence[Any], models: Sequence[Any], dictionary: Any, sources: object
    ) -> None:
        names = frozenset().union(*[model.annotations for model in models])
        Annotator.__init__(
            self, names | {"lemma"} if dictionary and dictionary.has_lemmas else names
        )
        self._arguments, self._sources = (rows, models, dictionary), sources

    def models(self) -> list[Any]:
        """All of the tagger's, even those that no text has needed yet."""
        return list(map(opened, cython.cast(tuple, self._sources)))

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
    _first_borrowed: cython.p_int
    _waiting: Waiting

    def __init__(
        self, models: Sequence[Any], router: Router, dictionary: object, compat: object
    ) -> None:
        self._models, self._router = tuple(models), router
        self._dictionary, self._compat = dictionary, compat
        self._pipelines: list[Pipeline] = []
        self._label_rows: list[tuple[str, str, str]] = []
        self._labels = LabelTable(())
        self._unchecked = 0
        self.scratch, self._aside = Batch(), TokenBuffer()
        # The tools that a compat layer follows have no white space inside a word.
        self._tidier, self._unseen_labels = Tidier(compat is None), Buffer()

    def run(self, batch: Batch, wants_tags: cython.bint) -> cython.int:
        self._wants_tags, self._unchecked = wants_tags, 0
        self._waiting.pipeline = cython.NULL
        if batch.length < _WORTH_RELEASING:
            self._run_items(batch)
        else:
            with cython.nogil:
                self._run_items(batch)
        batch.labels = self._labels
        if self._tidier.copy.length > _PIECE_CHARACTERS:
            self._tidier = Tidier(self._compat is None)
        return 0

    def _open(self, place: cython.Py_ssize_t) -> cython.int:
        model = opened(self._models[place])
        pipeline: Pipeline = Pipeline(model, self._dictionary, self._compat, len(self._label_rows))
        self._pipelines.append(pipeline)
        self._add_labels([(tag, upos, model.name) for tag, upos in pipeline.labels], pipeline)
        self._opened[place] = cython.cast(cython.p_void, pipeline)
        return 0

    def _open_borrowed(self, route: Route) -> cython.int:
        """Give the host a label for each of the guest's."""
        host = cython.cast(Pipeline, self._opened[route.host])._model
        labels = cython.cast(Pipeline, self._opened[route.guest]).labels
        self._first_borrowed[route.host] = len(self._label_rows)
        return self._add_labels(
            [(_FOREIGN_TAGS.get(host.tagset, upos), upos, host.name) for _, upos in labels],
            cython.cast(Pipeline, self._opened[route.host]),
        )

    def _add_labels(self, more: list, owner: Pipeline) -> cython.int:  # type: ignore[type-arg]
        # Labels are only ever appended, so the tokens tagged so far keep their meaning.
        self._label_rows += more
        unseen: cython.p_ushort = cython.cast(
            cython.p_ushort, self._unseen_labels.reserve(2 * len(self._label_rows))
        )
        for label in range(len(self._label_rows) - len(more), len(self._label_rows)):
            unseen[label] = owner.foreign_label()
        models = [cython.cast(Pipeline, each)._model for each in self._pipelines]
        rows = tuple(self._label_rows)
        annotator = _LateAnnotator(rows, models, self._dictionary, tuple(self._models))
        self._labels = LabelTable(rows, annotator)
        return 0

    def _run_items(self, batch: Batch) -> cython.int:
        paragraph = cython.declare(Paragraph)
        i: cython.Py_ssize_t
        for i in range(batch.count):
            item: cython.pointer[Item] = batch.items + i
            if item.layout == WORDS:
                self._tag_given(batch, item.first, item.stop)
                continue
            item.first, item.first_spelling = batch.tokens.count, batch.spellings.length
            if item.layout == TEXT:
                paragraph.end = item.start
                while next_paragraph(
                    batch.text, paragraph.end, item.end, cython.address(paragraph)
                ):
                    start: cython.Py_ssize_t = paragraph.start
                    end: cython.Py_ssize_t = paragraph.end
                    route: Route = self._router.choose_by(paragraph.traits, batch.text, start, end)
                    if not self._tag_tidied(route, batch, start, end, paragraph.traits, False):
                        self._tag_paragraph(route, batch, start, end)
            elif item.layout in (LINES, TOKENS):
                self._run_lines(batch, item)
            item.stop, item.spellings_end = batch.tokens.count, batch.spellings.length
        return self._label_waiting(batch)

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
                traits: cython.int = traits_of(text, start, end)
                route: Route = self._router.choose_by(traits, text, start, end)
                if not self._tag_tidied(route, batch, start, end, traits, True):
                    self._tag_text(route, batch, start, end, True)
            else:
                first: cython.Py_ssize_t = batch.tokens.count
                _split_at_spaces(text, start, end, batch.tokens)
                self._tag_given(batch, first, batch.tokens.count)
            start = end

    def _pipeline(self, place: cython.int) -> cython.p_void:
        """A model's ``Pipeline``, as an address, since holding an object takes the GIL."""
        if self._opened[place] == cython.NULL:
            with cython.gil:
                self._open(place)
        return self._opened[place]

    def _tag_tidied(
        self,
        route: Route,
        batch: Batch,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        traits: cython.int,
        is_one_sentence: cython.bint,
    ) -> cython.int:
        """If the text has accidents of layout, tag a copy without them, and say so."""
        suspected: cython.int = suspects(batch.text, start, end, traits)
        if not suspected:
            return False
        host: cython.p_void = self._pipeline(route.host)
        if not self._tidier.tidy(
            batch.text, start, end, suspected, cython.cast(Pipeline, host).usage
        ):
            return False
        self._label_waiting(batch)
        text: cython.p_uint = self._tidier.copy.text
        part = cython.declare(Paragraph)
        part.end = 0
        while next_paragraph(text, part.end, self._tidier.copy.length, cython.address(part)):
            if is_one_sentence:
                route = self._router.choose(text, part.start, part.end)
                self._tag_text(route, self._tidier.copy, part.start, part.end, True)
                self._label_waiting(self._tidier.copy)
                _last(self._tidier.copy).flags &= ~SENTENCE_END
            else:
                route = self._router.choose_by(part.traits, text, part.start, part.end)
                self._tag_paragraph(route, self._tidier.copy, part.start, part.end)
        self._label_waiting(self._tidier.copy)
        unseen: cython.p_ushort = cython.cast(cython.p_ushort, self._unseen_labels.data)
        self._tidier.restore(batch, unseen, cython.cast(Pipeline, host).foreign_label())
        _last(batch).flags |= 0 if is_one_sentence else PARAGRAPH_END
        return True

    def _tag_paragraph(
        self, route: Route, batch: Batch, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        """Sentences in a row with one host are tagged together, so it finds their ends itself."""
        first: cython.Py_ssize_t = start
        done: cython.Py_ssize_t = end if route.guest == NO_MODEL else start
        while done < end:
            following: cython.Py_ssize_t = done
            while is_space(batch.text[following]):
                following += 1
            stop: cython.Py_ssize_t = self._sentence_end(batch, following, end)
            if following == start and stop == end:
                break
            own: Route = self._router.choose(batch.text, following, stop)
            if following == start:
                route = own
            elif own.host == route.host:
                route.guest = max(route.guest, own.guest)
            elif main_script(batch.text, following, stop) != COMMON:
                self._tag_text(route, batch, first, done, False)
                first, route = following, own
            done = stop
        self._tag_text(route, batch, first, end, False)
        _last(batch).flags |= PARAGRAPH_END
        return 0

    def _sentence_end(
        self, batch: Batch, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """The next place where the language may change."""
        text: cython.p_uint = batch.text
        after: cython.Py_ssize_t = start
        while True:
            stop: cython.Py_ssize_t = next_stop(text, after, end)
            after = after_stop(text, after, stop, end)
            if after == end:
                return end
            if peek(text, after, end) in "，、；：,;":
                continue
            if text[stop] != ord(".") or not has_case(text[stop - 1]):
                return after
            # Only the tokenizer knows the dot of an abbreviation, which it leaves in the word.
            pipeline: cython.p_void = self._pipeline(self._router._models[LATIN])
            count: cython.Py_ssize_t = batch.tokens.count
            spellings: cython.Py_ssize_t = batch.spellings.length
            left: cython.Py_ssize_t = max(start, stop - _AROUND_DOT)
            right: cython.Py_ssize_t = min(end, stop + _AROUND_DOT)
            cython.cast(Pipeline, pipeline).fold(batch, left, right)
            cython.cast(Pipeline, pipeline).split(batch, left, right)
            token: cython.pointer[TokenSpan] = batch.tokens.items + count
            while token.end <= stop:
                token += 1
            batch.tokens.count, batch.spellings.length = count, spellings
            if is_stop(text[token.start]) or token.flags & SENTENCE_END:
                return after

    def _tag_text(
        self,
        route: Route,
        batch: Batch,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        is_one_sentence: cython.bint,
    ) -> cython.int:
        host: cython.p_void = self._pipeline(route.host)
        while start < end:
            cut: cython.Py_ssize_t = _piece_end(batch.text, start, end)
            self._tag_piece(cython.cast(Pipeline, host), route, batch, start, cut, is_one_sentence)
            self._check_interrupts(cut - start)
            start = cut
            if start < end:
                self._label_waiting(batch)
                # The paragraph would have been closed if it had a stop, so its sentence goes on.
                _last(batch).flags &= ~SENTENCE_END
                while is_space(batch.text[start]):
                    start += 1
        return 0

    def _tag_piece(
        self,
        pipeline: Pipeline,
        route: Route,
        batch: Batch,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        is_one_sentence: cython.bint,
    ) -> cython.int:
        first: cython.Py_ssize_t = batch.tokens.count
        first_spelling: cython.Py_ssize_t = batch.spellings.length
        pipeline.fold(batch, start, end)
        pipeline.split(batch, start, end)
        if route.guest != NO_MODEL:
            self._split_runs(route, batch, first)
        tokens: cython.pointer[TokenSpan] = batch.tokens.items + first
        count: cython.Py_ssize_t = batch.tokens.count - first
        i: cython.Py_ssize_t
        if is_one_sentence:
            for i in range(count - 1):
                tokens[i].flags &= ~SENTENCE_END
        if count and self._wants_tags:
            host: cython.p_void = cython.cast(cython.p_void, pipeline)
            self._label_soon(route, batch, Waiting(host, first, first + count, first_spelling))
        return 0

    def _split_runs(self, route: Route, batch: Batch, first: cython.Py_ssize_t) -> cython.int:
        """Have the guest cut the tokens of its phrases further."""
        batch.tokens.move_tail(first, self._aside)
        is_phrase: cython.bint = False
        run_end: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(self._aside.count):
            token: TokenSpan = self._aside.items[i]
            word: cython.p_uint = batch.text + token.start
            rest: cython.pointer[TokenSpan] = self._aside.items + i
            if i >= run_end:
                run_end = i + self._router.guest_run(
                    batch.text, rest, self._aside.count - i, route, cython.address(is_phrase)
                )
            if (
                is_phrase
                and self._router.model_of(batch.text, rest) == route.guest
                and not token.flags & ~SENTENCE_END
                and is_alphanumeric(word[0])
                and not pattern_of(word, token.end - token.start)
            ):
                pipeline: cython.p_void = self._pipeline(route.guest)
                cython.cast(Pipeline, pipeline).fold(batch, token.start, token.end)
                first = batch.tokens.count
                cython.cast(Pipeline, pipeline).split(batch, token.start, token.end)
                part: cython.pointer[TokenSpan] = batch.tokens.items + first
                while part != _last(batch):
                    part.flags &= ~SENTENCE_END
                    part += 1
                part.flags = part.flags & ~SENTENCE_END | token.flags
            else:
                batch.tokens.make_room(1)
                batch.tokens.items[batch.tokens.count] = token
                batch.tokens.count += 1
        return 0

    def _label_runs(
        self,
        route: Route,
        batch: Batch,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
    ) -> cython.int:
        """Have the guest tag each of its phrases as a sentence."""
        is_phrase: cython.bint = False
        i: cython.Py_ssize_t
        while count and route.guest != NO_MODEL:
            length: cython.Py_ssize_t = self._router.guest_run(
                batch.text, tokens, count, route, cython.address(is_phrase)
            )
            if is_phrase:
                guest: cython.p_void = self._pipeline(route.guest)
                if not self._first_borrowed[route.host]:
                    with cython.gil:
                        self._open_borrowed(route)
                self._aside.count = 0
                self._aside.make_room(length)
                for i in range(length):
                    append_token(self._aside, tokens[i].start, tokens[i].end)
                words: cython.pointer[TokenSpan] = self._aside.items
                words[length - 1].flags = SENTENCE_END
                cython.cast(Pipeline, guest).look_up(batch, words, length)
                cython.cast(Pipeline, guest).label(batch, words, length, batch.spellings.length)
                shift: cython.int = self._first_borrowed[route.host]
                shift -= cython.cast(Pipeline, guest)._offset
                for i in range(length):
                    is_guests: cython.bint = (
                        self._router.model_of(batch.text, words + i) != NO_MODEL
                    )
                    if is_guests and not tokens[i].flags & LISTED:
                        tokens[i].label = words[i].label + shift
                        tokens[i].confidence = words[i].confidence
                        tokens[i].flags |= FOREIGN
            tokens += max(length, 1)
            count -= max(length, 1)
        return 0

    def _tag_given(
        self, batch: Batch, first: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> cython.int:
        if first == stop:
            return 0
        tokens: cython.pointer[TokenSpan] = batch.tokens.items
        route: Route = self._router.choose(batch.text, tokens[first].start, tokens[stop - 1].end)
        host: cython.p_void = self._pipeline(route.host)
        while first < stop:
            cut: cython.Py_ssize_t = min(stop, first + _PIECE_WORDS)
            tokens[cut - 1].flags |= SENTENCE_END
            cython.cast(Pipeline, host).look_up(batch, tokens + first, cut - first)
            self._label_soon(route, batch, Waiting(host, first, cut, batch.spellings.length))
            if cut < stop:
                self._label_waiting(batch)
                tokens[cut - 1].flags &= ~SENTENCE_END
            self._check_interrupts(tokens[cut - 1].end - tokens[first].start)
            first = cut
        return 0

    def _label_soon(self, route: Route, batch: Batch, more: Waiting) -> cython.int:
        tokens: cython.pointer[TokenSpan] = batch.tokens.items + more.first
        if more.pipeline == self._waiting.pipeline and more.first == self._waiting.stop:
            cython.cast(Pipeline, more.pipeline).fold(batch, tokens[-1].end, tokens.start)
            self._waiting.stop = more.stop
        else:
            self._label_waiting(batch)
            self._waiting = more
        # A guest overwrites its host's labels, and a compat layer takes one paragraph at a time.
        is_due: cython.bint = route.guest != NO_MODEL or self._compat is not None
        if is_due or more.stop - self._waiting.first >= _WORTH_LABELLING:
            self._label_waiting(batch)
            self._label_runs(route, batch, tokens, more.stop - more.first)
        return 0

    def _label_waiting(self, batch: Batch) -> cython.int:
        run: Waiting = self._waiting
        self._waiting.pipeline = cython.NULL
        if run.pipeline != cython.NULL:
            tokens: cython.pointer[TokenSpan] = batch.tokens.items + run.first
            cython.cast(Pipeline, run.pipeline).label(
                batch, tokens, run.stop - run.first, run.first_spelling
            )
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
def _last(batch: Batch) -> cython.pointer[TokenSpan]:
    last: cython.pointer[TokenSpan] = batch.tokens.items + (batch.tokens.count - 1)
    return last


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
