"""The compat layer for NLTK, whose tokens and tags are the Wall Street Journal's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import cython
from cython.cimports.wordclass._native.characters import LATIN, LOWER, UPPER, character
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenBuffer, TokenSpan
from cython.cimports.wordclass.dictionary.matching import MATCHED
from cython.cimports.wordclass.doc import LISTED
from cython.cimports.wordclass.engine.compat import CompatLayer
from cython.cimports.wordclass.integrations.nltk import compat
from cython.cimports.wordclass.integrations.nltk.compat import Fixed
from cython.cimports.wordclass.integrations.nltk.retokenized import Retokenized, lone_mark
from cython.cimports.wordclass.interfaces import Decoder
from cython.cimports.wordclass.language.patterns import is_alphanumeric, is_digit, peek

from wordclass.interfaces import Label

if TYPE_CHECKING:
    from wordclass.model import Model

_RENAMED = {
    "-LRB-": "(",
    "-RRB-": ")",
    "ADD": "NN",
    "AFX": "JJ",
    "GW": "NN",
    "HYPH": ":",
    "NFP": "SYM",
    "X": "FW",
    "XX": "NN",
    ",": ":",  # on anything but a comma
}
# The labels that a token's text alone decides. compat.pxd names their places.
_FIXED_LABELS = [
    *[Label(tag, "PUNCT") for tag in ",.:()"],
    *[Label(tag, "SYM") for tag in "#$"],
    *[Label(tag, "PUNCT") for tag in ("``", "''")],
    Label("TO", "ADP"),
]


@cython.final
@cython.cclass
class NltkCompat(CompatLayer):  # type: ignore[misc]
    _retokenized: Retokenized
    _first_fixed: cython.int
    _infinitive: cython.int

    def __init__(self, model: Model, labels: Sequence[Label]) -> None:
        given = len(model.tagger.labels) + 1  # a dictionary's tags stay as they were given
        renamed = [Label(_RENAMED.get(tag, tag), upos) for tag, upos in labels[:given]]
        CompatLayer.__init__(self, [*renamed, *labels[given:], *_FIXED_LABELS])
        self._retokenized = Retokenized()
        self._first_fixed = len(labels)
        infinitive = Label("TO", "PART")
        self._infinitive = labels.index(infinitive) if infinitive in labels else -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def revise_tokens(
        self, text: cython.p_uint, tokens: TokenBuffer, first: cython.Py_ssize_t
    ) -> cython.int:
        kept: cython.Py_ssize_t = first
        i: cython.Py_ssize_t = first
        while i < tokens.count:
            word: TokenSpan = tokens.items[i]
            i += 1
            while True:
                size: cython.int = _continuation(text, word, tokens.items + i, tokens.count - i)
                if size == 0:
                    break
                i += size
                word.end, word.flags = tokens.items[i - 1].end, tokens.items[i - 1].flags
            tokens.items[kept] = word
            kept += 1
        tokens.count = kept
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def decode(
        self,
        decoder: Decoder,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
    ) -> cython.int:
        self._retokenized.decode(decoder, text, tokens, count)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def revise_labels(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.void:
        i: cython.Py_ssize_t
        for i in range(count):
            word: cython.p_uint = text + tokens[i].start
            length: cython.Py_ssize_t = tokens[i].end - tokens[i].start
            if length == 0 or tokens[i].flags & LISTED:
                continue
            number: Fixed = _punctuation(word, length)
            if length == 2 and peek(word, 0, length) in "tT" and peek(word, 1, length) in "oO":
                if tokens[i].label != self._infinitive:
                    tokens[i].label = self._first_fixed + compat.TO
                tokens[i].confidence = 1
            elif number != compat.NOT_FIXED:
                tokens[i].label, tokens[i].confidence = self._first_fixed + number, 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _continuation(
    text: cython.p_uint, word: TokenSpan, rest: cython.pointer[TokenSpan], count: cython.Py_ssize_t
) -> cython.int:
    """How many of the next tokens carry on a word, as in well-known, and/or, 1/2 and 9pm."""
    if count == 0 or rest[0].start != word.end or word.flags & (SENTENCE_END | MATCHED):
        return 0
    if rest[0].flags & MATCHED or not is_alphanumeric(text[word.start]):
        return 0
    if is_digit(text[word.end - 1]) and UPPER <= character(text[word.end]).kind <= LOWER:
        return 1
    # A contraction is not cut inside a compound, as in can't-miss and wanna-be.
    link: cython.int = 0
    while link < min(count - 1, 2) and _is_clitic(text, rest + link):
        link += 1
    if link + 1 == count or lone_mark(text, rest + link) not in "-‐‑/":
        return 0
    i: cython.int
    for i in range(link + 1):
        if rest[i].flags & SENTENCE_END or rest[i + 1].flags & MATCHED:
            return 0
        if rest[i + 1].start != rest[i].end:
            return 0
    return link + 2 if is_alphanumeric(text[rest[link + 1].start]) else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_clitic(text: cython.p_uint, token: cython.pointer[TokenSpan]) -> cython.bint:
    """Whether a token that touches the word before it is like n't, 's or the na of wanna."""
    if peek(text, token.start, token.end) in "'’":
        return bool(character(peek(text, token.start + 1, token.end)).script == LATIN)
    before: cython.Py_UCS4 = peek(text, token.start - 1, token.end)
    follows_latin: cython.bint = before in "'’" or character(before).script == LATIN
    return bool(follows_latin and character(text[token.start]).script == LATIN)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _punctuation(word: cython.p_uint, length: cython.Py_ssize_t) -> Fixed:
    """The fixed label of a token whose marks all have the same one."""
    number: Fixed = _mark_number(peek(word, 0, length))
    if number == compat.NOT_FIXED:
        is_quote: cython.bint = length == 2 and word[0] == word[1] == ord("'")
        return compat.CLOSE_QUOTE if is_quote else number
    i: cython.Py_ssize_t
    for i in range(1, length):
        if _mark_number(peek(word, i, length)) != number:
            return compat.NOT_FIXED
    is_ellipsis: cython.bint = length > 1 and word[0] == word[length - 1] == ord(".")
    return compat.COLON if is_ellipsis else number


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mark_number(mark: cython.Py_UCS4) -> Fixed:
    if mark == ",":
        return compat.COMMA
    if mark in ".!?":
        return compat.STOP
    if mark in ":;-‒–—―…":
        return compat.COLON
    if mark in "([{":
        return compat.OPEN_BRACKET
    if mark in ")]}":
        return compat.CLOSE_BRACKET
    if mark == "#":
        return compat.HASH
    if mark == "$":
        return compat.DOLLAR
    if mark in "`“„«":
        return compat.OPEN_QUOTE
    return compat.CLOSE_QUOTE if mark in "”»" else compat.NOT_FIXED
