"""One model's kernels in the hands of one thread, and the steps that a paragraph takes in them.

A pipeline's labels are the model's, then ``X`` for an unseen script, then the dictionary's tags,
then those that a compat layer or the model's refiner adds, and any that it was corrected to.
"""

from __future__ import annotations

from collections.abc import Callable

import cython
from cython.cimports.wordclass._native.characters import COMMON, HAN, LATIN, character
from cython.cimports.wordclass._native.hashing import hash_text
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.spellings import RespeltText, Spellings
from cython.cimports.wordclass._native.tokens import EXPANDED, NO_LABEL, TokenSpan
from cython.cimports.wordclass.dictionary.matching import Matcher
from cython.cimports.wordclass.doc import FOREIGN, LISTED
from cython.cimports.wordclass.engine.batch import Batch
from cython.cimports.wordclass.engine.revision import (
    continue_after_entries,
    join_compounds,
    squeeze_spaces,
)
from cython.cimports.wordclass.language.folding import narrow
from cython.cimports.wordclass.language.patterns import is_alphanumeric
from cython.cimports.wordclass.language.usage import Usage
from cython.cimports.wordclass.sentences.lines import Lines

from wordclass._native.light_typing import TYPE_CHECKING, Any
from wordclass.interfaces import Label

if TYPE_CHECKING:
    from wordclass.model import Model

_FIRST_AFTER_LATIN = cython.declare(cython.uint, 0x200)
_WIDE_BITS = cython.declare(cython.uint, 0x3000)  # Chinese and full-width marks all have both
_ASCII_MARKS = cython.declare(cython.p_char, b',.\0\0\0\0\0""""""""[]')  # from 、 to 】


@cython.final
@cython.cclass
class Pipeline:
    _is_unseen: cython.p_uchar
    _tokenizer: Any
    _decoder: Any

    def __init__(self, model: Model, dictionary: Any, compat: Any, offset: int) -> None:
        """``offset`` is added to every label, to keep two models' labels apart."""
        self._model, self._folding, self._offset = model, model.folding, offset
        if model.scripts is not None:
            for script in set(range(256)) - {COMMON, *model.scripts}:
                self._is_unseen[script] = True
        self._lexicon = model.tagger.lexicon
        self.usage, self._lines = Usage(self._lexicon, model.tagger.labels), Lines()
        self._keeps_hyphens = model.keeps_hyphens
        self._foreign_label = len(model.tagger.labels)
        self.labels = [*model.tagger.labels, Label("X", "X")]
        self._forced_labels, self._overrides = Buffer(), Buffer()
        self._expanded = RespeltText()
        if compat is None and model.folding is None and (dictionary or model.boundaries):
            self._aside = Spellings()
        if dictionary is not None:
            self._matcher = Matcher(dictionary, model.tagger.lexicon)
            forced: cython.p_ushort = cython.cast(
                cython.p_ushort, self._forced_labels.reserve(2 * len(dictionary.tags))
            )
            for i, tag in enumerate(dictionary.tags):
                forced[i], label = _given_label(model, tag)
                self.labels.append(label)
            own = {label.tag for label in model.tagger.labels}
            self._own_tags = bytearray([tag in own for tag in dictionary.tags])
            self._is_own = self._own_tags
        self._first_refined, self._remembered = len(self.labels), model.remembered
        if compat is not None:
            self._compat = compat(model, self.labels)
            self.labels = list(self._compat.labels)
        elif (refiner := model.refiner) is not None:
            self._refiner = type(refiner)(refiner.section, model.tagger.labels, len(self.labels))
            self.labels += refiner.labels
            if (remembered := model.remembered) is not None and remembered.labels:
                self._remembered_upos = type(remembered)(remembered.section, 0, len(self.labels))
                self.labels += remembered.labels

    def __del__(self) -> None:
        if self._tokenizer is not None:
            self._model.spare_tokenizers.append(self._tokenizer)
        if self._decoder is not None:
            self._model.spare_decoders.append(self._decoder)

    def foreign_label(self) -> cython.int:
        return cython.cast(cython.int, self._offset + self._foreign_label)

    def _view(self, batch: Batch) -> cython.p_uint:
        return cython.cast(cython.p_uint, batch.text if self._folding is None else batch.folded)

    def fold(self, batch: Batch, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.void:
        if self._folding is not None:
            self._folding.apply(batch.text + start, batch.folded + start, end - start)

    def split(self, batch: Batch, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """Append the tokens of a folded paragraph to the batch's."""
        if self._tokenizer is None:
            with cython.gil:
                self._tokenizer = take_spare(
                    self._model.spare_tokenizers, self._model.new_tokenizer
                )
                self._tokenizer.consult(self.usage)
        text: cython.p_uint = self._view(batch)
        first: cython.Py_ssize_t = batch.tokens.count
        self._tokenizer.split(text, start, end, batch.tokens)
        if self._keeps_hyphens:
            join_compounds(text, batch.tokens, first)
        if self._matcher is not None:
            self._matcher.open(batch.text, text, start, end, self._tokenizer.gap_scores())
            self._matcher.apply(batch.tokens, first)
            continue_after_entries(text, batch.tokens, first, self.usage, self._lines)
        before: cython.Py_ssize_t = batch.spellings.length
        self._tokenizer.expand(text, batch.tokens, first, batch.spellings)
        if self._aside is not None:
            count: cython.Py_ssize_t = batch.tokens.count - first
            squeeze_spaces(
                text, batch.tokens.items + first, count, batch.spellings, before, self._aside
            )
        if self._compat is not None:
            self._compat.revise_tokens(text, batch.tokens, first)
        return 0

    def look_up(
        self, batch: Batch, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.void:
        """Fold words that are never split again, and give them their tags from the dictionary."""
        self.fold(batch, tokens[0].start, tokens[count - 1].end)
        if self._matcher is not None:
            self._matcher.tag_pretokenized(batch.text, tokens, count)

    def label(
        self,
        batch: Batch,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        first_spelling: cython.Py_ssize_t,
    ) -> cython.int:
        """Label one or more tokens, whose spellings are the batch's from ``first_spelling`` on."""
        text: cython.p_uint = self._view(batch)
        start: cython.Py_ssize_t = tokens[0].start
        end: cython.Py_ssize_t = tokens[count - 1].end
        i: cython.Py_ssize_t
        reads_ascii: cython.bint = self._is_unseen[HAN] and self._folding is None
        if reads_ascii and _bits_of(text + start, end - start) & _WIDE_BITS == _WIDE_BITS:
            for i in range(start, end):
                batch.folded[i] = _ascii_mark(text[i])
            text = batch.folded
        if first_spelling == batch.spellings.length:
            return self._label(text, tokens, count)
        entry: cython.p_uint = batch.spellings.entries + first_spelling
        self._expanded.fill(text, tokens, count, EXPANDED, entry)
        words: cython.pointer[TokenSpan] = self._expanded.items
        self._label(self._expanded.codes, words, count)
        for i in range(count):
            words[i].start, words[i].end = tokens[i].start, tokens[i].end
            tokens[i] = words[i]
        return 0

    def _label(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
    ) -> cython.int:
        if self._matcher is None:
            self._decode(text, tokens, count)
        else:
            self._decode_listed(text, tokens, count)
        token: cython.pointer[TokenSpan] = tokens
        end: cython.Py_ssize_t = tokens[count - 1].end
        place: cython.Py_ssize_t = self._next_unseen(text, token.start, end)
        while place < end:
            while token.end <= place:
                token += 1
            self._mark_foreign(text, token)
            token += 1
            place = self._next_unseen(text, token.start, end) if token < tokens + count else end
        if self._compat is not None:
            self._compat.revise_labels(text, tokens, count)
        i: cython.Py_ssize_t
        if self._offset:
            for i in range(count):
                tokens[i].label += self._offset
        return 0

    def _decode(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        if self._decoder is None:
            with cython.gil:
                self._decoder = take_spare(
                    self._model.spare_decoders, self._model.tagger.new_decoder
                )
        if self._remembered is not None:
            self._remembered.decode(text, tokens, count)
        if self._compat is None:
            self._decoder.decode(text, tokens, count)
        else:
            self._compat.decode(self._decoder, text, tokens, count)
        if self._refiner is not None:
            self._refiner.decode(text, tokens, count)
        if self._remembered_upos is not None:
            self._remembered_upos.decode(text, tokens, count)
        return 0

    def _decode_listed(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        """Show the decoder its own label for each dictionary tag, then put the given tag back."""
        forced: cython.p_ushort = cython.cast(cython.p_ushort, self._forced_labels.data)
        given: cython.p_ushort = cython.cast(cython.p_ushort, self._overrides.reserve(2 * count))
        i: cython.Py_ssize_t
        for i in range(count):
            if tokens[i].flags & LISTED:
                given[i] = tokens[i].label
                tokens[i].label = forced[tokens[i].label]
        self._decode(text, tokens, count)
        for i in range(count):
            if tokens[i].flags & LISTED:
                if not (self._is_own[given[i]] and tokens[i].label >= self._first_refined):
                    tokens[i].label = self._foreign_label + 1 + given[i]
                tokens[i].confidence = 1
        return 0

    def _next_unseen(
        self, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """The first character in a script that the model never saw, or ``end``."""
        least: cython.uint = 0 if self._is_unseen[LATIN] else _FIRST_AFTER_LATIN
        i: cython.Py_ssize_t
        while start < end:
            if _bits_of(text + max(min(start, end - 16), 0), 16) >= least:
                for i in range(start, min(start + 16, end)):
                    if self._is_unseen[character(text[i]).script]:
                        return i
            start += 16
        return end

    def _mark_foreign(self, text: cython.p_uint, token: cython.pointer[TokenSpan]) -> cython.void:
        unseen: cython.Py_ssize_t = 0
        seen: cython.Py_ssize_t = 0
        place: cython.Py_ssize_t
        for place in range(token.start, token.end):
            script: cython.int = character(text[place]).script
            unseen += self._is_unseen[script]
            seen += script != COMMON and not self._is_unseen[script]
        # One borrowed letter does not make μm or ¯\_(ツ)_/¯ a foreign word.
        is_foreign: cython.bint = unseen > seen and 3 * unseen > token.end - token.start
        if is_foreign and not token.flags & LISTED:
            # A model may have learnt a few words of a script, too few to judge the others by.
            key: cython.ulonglong = hash_text(text + token.start, token.end - token.start)
            if self._lexicon.entry(key).size == 0:
                token.label, token.confidence = self._foreign_label, 0
                token.flags |= FOREIGN


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bits_of(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.uint:
    """Those that any of the characters has."""
    bits: cython.uint = 0
    i: cython.Py_ssize_t
    for i in range(length):
        bits |= text[i]
    return bits


def as_read(model: Model, word: str) -> str:
    """A word as ``Pipeline.label`` shows it to the model."""
    if model.folding is None and model.scripts is not None and HAN not in model.scripts:
        return "".join([chr(_ascii_mark(ord(char))) for char in word])
    return model.fold(word)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _ascii_mark(code: cython.uint) -> cython.uint:
    """What a model that knows no Chinese reads in the place of a Chinese punctuation mark."""
    if ord("、") <= code <= ord("】"):
        return cython.cast(cython.uint, _ASCII_MARKS[code - ord("、")] or code)
    return cython.cast(cython.uint, code if is_alphanumeric(code) else narrow(code))


def _given_label(model: Model, tag: str) -> tuple[int, Label]:
    """The label to force for a dictionary's tag, and the one to output."""
    from wordclass.tagsets import to_universal

    number = model.label_for(tag)
    if number is None:
        upos = to_universal(tag, model.tagset)
        return NO_LABEL, Label(tag, to_universal(tag, "universal") if upos == "X" else upos)
    return number, Label(tag, model.tagger.labels[number].upos)


def take_spare(spares: Any, make: Callable[[], Any]) -> Any:
    """One of a model's spare kernels, whose caches are warm, or else a new one."""
    try:
        return spares.pop()
    except IndexError:
        return make()
