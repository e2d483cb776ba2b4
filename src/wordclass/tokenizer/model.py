"""Raw text to tokens and sentences, for languages that put spaces between words."""

import cython
from cython.cimports.wordclass._native.characters import lower
from cython.cimports.wordclass._native.tokens import (
    CONTINUES,
    NO_LABEL,
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
)
from cython.cimports.wordclass.doc import RULED
from cython.cimports.wordclass.interfaces import Tokenizer
from cython.cimports.wordclass.language import shapes
from cython.cimports.wordclass.language.patterns import has_case, is_alphanumeric
from cython.cimports.wordclass.language.shapes import NUMBERING_DOT, Piece
from cython.cimports.wordclass.language.usage import Usage
from cython.cimports.wordclass.language.word_roles import Rules
from cython.cimports.wordclass.sentences.finder import SentenceFinder
from cython.cimports.wordclass.tokenizer.chunks import PieceCutter
from cython.cimports.wordclass.tokenizer.words import is_apostrophe

from wordclass.section import Section
from wordclass.sentences.model import LearntSentenceFinder, read_weights

# The shapes that a clitic can have, as bits.
_CLITICS = cython.declare(
    cython.uint,
    1 << shapes.LOWERCASE
    | 1 << shapes.CAPITALISED
    | 1 << shapes.UPPERCASE
    | 1 << shapes.CLOSING_MARK,
)
_LONGEST_QUOTATION = cython.declare(cython.int, 64)  # pieces


class RuleTokenizerModel:
    """The section's settings are the ``Rules``; its arrays, if any, are the sentence model."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self._rules = Rules(section)
        self._weights = read_weights(section) if section.arrays else None

    def new_tokenizer(self) -> Tokenizer:
        if self._weights is None:
            return RuleTokenizer(self._rules, SentenceFinder(self._rules))
        return RuleTokenizer(self._rules, LearntSentenceFinder(self._rules, self._weights))


@cython.final
@cython.cclass
class RuleTokenizer(Tokenizer):  # type: ignore[misc]
    _cutter: PieceCutter
    _sentences: SentenceFinder
    _clitics: cython.uint
    _it: cython.int

    def __init__(self, rules: Rules, sentences: SentenceFinder) -> None:
        self._cutter, self._sentences = PieceCutter(rules), sentences
        self._clitics = _CLITICS if rules.has_clitics else 0
        self._it = NO_LABEL

    def consult(self, usage: Usage) -> None:
        self._sentences.usage, self._it = usage, usage.usual_label("it")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def split(
        self,
        text: cython.p_uint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        tokens: TokenBuffer,
    ) -> cython.int:
        self._cutter.cut(text, start, end)
        pieces: cython.pointer[Piece] = self._cutter.pieces
        count: cython.Py_ssize_t = self._cutter.count
        if count == 0:
            return 0
        self._sentences.mark(text, pieces, count)
        tokens.make_room(count)
        token: cython.pointer[TokenSpan] = tokens.items + (tokens.count - 1)
        clitics: cython.uint = self._clitics
        stop: cython.pointer[Piece] = pieces + count
        while pieces != stop:
            shape: cython.int = pieces.shape
            if shape < NUMBERING_DOT:
                token += 1
                token.start, token.label, token.confidence = pieces.start, NO_LABEL, 0
            token.end, token.flags = pieces.end, SENTENCE_END * pieces.ends_sentence
            if clitics >> shape & (pieces.spacing == shapes.JOINED) and _is_clitic(text, pieces):
                token.flags |= CONTINUES
                # The 't of 'tis is too rare in treebanks for a tagger to learn.
                if self._it != NO_LABEL and _is_clipped_it(text, token - 1):
                    token[-1].label, token[-1].flags = self._it, RULED
            pieces += 1
        tokens.count = token + 1 - tokens.items
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_clipped_it(text: cython.p_uint, token: cython.pointer[TokenSpan]) -> cython.bint:
    is_t: cython.bint = token.end == token.start + 2 and lower(text[token.start + 1]) == ord("t")
    return is_t and not is_alphanumeric(text[token.start])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_clitic(text: cython.p_uint, piece: cython.pointer[Piece]) -> cython.bint:
    """Whether it is one token with the piece that it touches, as in *don't* and *cats'*."""
    before: cython.uint = text[piece.start - 1]
    if piece.shape != shapes.CLOSING_MARK:
        if is_apostrophe(text[piece.start]):
            return bool(is_alphanumeric(before) or piece[-1].shape >= NUMBERING_DOT)
        return bool(piece[-1].shape <= shapes.UPPERCASE and has_case(before))
    if not is_apostrophe(text[piece.start]) or before not in (ord("s"), ord("S")):
        return False
    for _ in range(_LONGEST_QUOTATION):
        piece -= 1
        if piece.shape == shapes.NOTHING or piece.ends_sentence:
            break
        if piece.shape == shapes.OPENING_MARK and text[piece.start] in (ord("'"), ord("‘")):
            return False
    return True
