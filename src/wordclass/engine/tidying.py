"""Has a paragraph with accidents of layout tagged as a tidy copy, and maps the tokens back.

So no tokenizer, dictionary or tagger needs to know of ligatures, broken words or HTML tags.
"""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.tokens import (
    CONTINUES,
    NO_LABEL,
    PARAGRAPH_END,
    SENTENCE_END,
    TIDIED,
    TokenBuffer,
    TokenSpan,
)
from cython.cimports.wordclass.doc import RULED, UNSEEN
from cython.cimports.wordclass.engine.accidents import Accident, Accidents, Kind
from cython.cimports.wordclass.engine.batch import Batch
from cython.cimports.wordclass.language.usage import Usage


@cython.final
@cython.cclass
class Tidier:
    _next: cython.pointer[Accident]
    _stop: cython.pointer[Accident]

    def __init__(self, joins_spaces: cython.bint) -> None:
        self.copy, self._accidents = Batch(), Accidents(joins_spaces)

    def tidy(
        self,
        text: cython.p_uint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        suspected: cython.int,
        usage: Usage,
    ) -> cython.int:
        """Whether the paragraph has accidents. If so, ``copy`` holds it without them."""
        if not self._accidents.find(text, start, end, suspected, usage):
            return False
        self._next, self._shift = self._accidents.items, start
        self._stop = self._next + self._accidents.count
        self.copy.length = self.copy.tokens.count = self.copy.spellings.length = 0
        self.copy.make_room(end - start + 2 * self._accidents.count)
        out: cython.p_uint = self.copy.text
        accident: cython.pointer[Accident] = self._next
        while accident != self._stop:
            memcpy(out, text + start, 4 * (accident.start - start))
            out += accident.start - start
            memcpy(out, accident.codes, 4 * accident.size)
            out += accident.size
            start = accident.end
            accident += 1
        memcpy(out, text + start, 4 * (end - start))
        self.copy.length = out - self.copy.text + end - start
        return True

    def restore(
        self, batch: Batch, unseen_labels: cython.p_ushort, label: cython.int
    ) -> cython.int:
        """Add the copy's tokens to the source's batch, and between them those that it hid.

        Those take the label that ``unseen_labels`` has for their sentence's, or else ``label``.
        """

        batch.tokens.make_room(self.copy.tokens.count + self._accidents.count)
        batch.spellings.extend(self.copy.spellings)
        self._first = batch.tokens.count
        i: cython.Py_ssize_t
        for i in range(self.copy.tokens.count):
            word: cython.pointer[TokenSpan] = self.copy.tokens.items + i
            start: cython.Py_ssize_t = word.start
            end: cython.Py_ssize_t = word.end
            while self._next != self._stop and (
                self._next.start + self._next.size <= start + self._shift
            ):
                trails: cython.bint = i and self._next.kind == Kind.TRAILING
                if word.label != NO_LABEL and not trails:
                    label = unseen_labels[word.label]
                self._add_unseen(batch.tokens, label, False)
            if word.label != NO_LABEL:
                label = unseen_labels[word.label]
            token: cython.pointer[TokenSpan] = batch.tokens.items + batch.tokens.count
            batch.tokens.count += 1
            token[0] = word[0]
            if i and start < word[-1].end:  # the words of a multiword token
                token.start, token.end = token[-1].start, token[-1].end
                continue
            if i and token[-1].flags & UNSEEN:
                token.flags &= ~CONTINUES
            token.start = start + self._shift
            if i and token.start < token[-1].end:  # a cut inside a ligature
                token.start, token.flags = token[-1].end, token.flags | TIDIED
            while self._next != self._stop and self._next.start < end + self._shift + (
                self._next.kind == Kind.SPELLING and self._next.size == 0
            ):
                token.flags |= TIDIED
                self._pass()
            token.end = max(end + self._shift, self._next[-1].end if token.flags & TIDIED else 0)
            if token.start == token.end:
                token.start = token[-1].start
            if token.flags & TIDIED:
                spelling: cython.p_uint = batch.spellings.add(TIDIED, end - start)
                memcpy(spelling, self.copy.text + start, 4 * (end - start))
        while self._next != self._stop:
            self._add_unseen(batch.tokens, label, True)
        token = batch.tokens.items + (batch.tokens.count - 1)
        token.flags |= SENTENCE_END
        return 0

    def _pass(self) -> cython.void:
        self._shift += self._next.end - self._next.start - self._next.size
        self._next += 1

    def _add_unseen(
        self, tokens: TokenBuffer, label: cython.int, is_last: cython.bint
    ) -> cython.void:
        """Pass an accident that lies between words, which is a token unless it is blank."""
        if self._next.kind in (Kind.TRAILING, Kind.LEADING):
            token: cython.pointer[TokenSpan] = tokens.items + tokens.count
            token[0] = TokenSpan(self._next.start, self._next.end, label, RULED | UNSEEN, 1)
            if tokens.count > self._first and (is_last or self._next.kind == Kind.TRAILING):
                token.flags |= token[-1].flags & (SENTENCE_END | PARAGRAPH_END)
                token[-1].flags &= ~(SENTENCE_END | PARAGRAPH_END)
            tokens.count += 1
        self._pass()
