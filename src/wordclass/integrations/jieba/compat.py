"""The compat layer for jieba: the words and flags that code written for it expects."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

import cython
from cython.cimports.wordclass._native.characters import HAN, LATIN, character
from cython.cimports.wordclass._native.tokens import TokenBuffer, TokenSpan, append_token
from cython.cimports.wordclass.dictionary.index import UNTAGGED, Dictionary, Index, value_of
from cython.cimports.wordclass.dictionary.matching import MATCHED
from cython.cimports.wordclass.doc import LISTED
from cython.cimports.wordclass.engine.compat import CompatLayer
from cython.cimports.wordclass.integrations.jieba import compat
from cython.cimports.wordclass.integrations.jieba.compat import Fixed
from cython.cimports.wordclass.integrations.jieba.organisations import JOINED, Organisations
from cython.cimports.wordclass.language.patterns import is_alphanumeric, is_digit, peek

from wordclass.interfaces import Label
from wordclass.modelfile import read_model
from wordclass.section import Section

if TYPE_CHECKING:
    from wordclass.model import Model

__all__ = ["NEW_WORD", "JiebaCompat", "data_path", "organisation_model"]

# The dictionary tag of a new entry that was given none. No model has it, so it is never forced.
NEW_WORD = "(new word)"

_FROM_PKU = {
    **{"w": "x", "X": "x", "nx": "eng", "na": "ns", "vvn": "vn", "Bg": "b", "Yg": "y"},
    **{tag: tag.lower() for tag in ("Ag", "Dg", "Mg", "Ng", "Qg", "Rg", "Tg", "Ug", "Vg")},
}
_FROM_UNIVERSAL = {
    **{"NOUN": "n", "PROPN": "nz", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "d", "NUM": "m"},
    **{"PRON": "r", "DET": "r", "ADP": "p", "CCONJ": "c", "SCONJ": "c", "PART": "u", "INTJ": "e"},
    **{"PUNCT": "x", "SYM": "x", "X": "x"},
}
# Universal Dependencies has 了 as AUX, and 的 and 地 after a clause or an adjective as SCONJ.
_PARTICLE_CLASSES = ("PART", "AUX", "SCONJ")
# The labels that a token's text decides. compat.pxd names their places.
_FIXED_LABELS = [
    *[Label(flag, "PART") for flag in ("uj", "ul", "uz", "ug", "uv", "ud")],
    Label("eng", "X"),
    Label("m", "NUM"),
    Label("x", "PUNCT"),
]


def data_path(name: str) -> str:
    return os.path.join(os.path.dirname(__file__), name)  # noqa: PTH118, PTH120


@cython.final
@cython.cclass
class JiebaCompat(CompatLayer):  # type: ignore[misc]
    _organisations: Organisations
    _precision: cython.float
    _taken_apart: Dictionary
    _unsplit: TokenBuffer
    _cuts: Mapping[str, Sequence[int]]
    _first_fixed: cython.int
    _particle_array: bytes
    _is_particle: cython.p_uchar

    def __init__(
        self,
        taken_apart: Dictionary,
        cuts: Mapping[str, Sequence[int]],
        model: Model,
        labels: Sequence[Label],
    ) -> None:
        """``taken_apart`` has folded words: ``NEVER`` if deleted, or ``UNTAGGED`` if they have
        ``cuts``, the lengths of their pieces. Both may grow while the layer is in use.
        """
        tagset, given = model.tagset, len(model.tagger.labels) + 1
        flags = [_flag(label, tagset) for label in labels[:given]]
        flags += ["x" if label.tag == NEW_WORD else label.tag for label in labels[given:]]
        renamed = [Label(flag, label.upos) for flag, label in zip(flags, labels, strict=True)]
        CompatLayer.__init__(self, [*renamed, *_FIXED_LABELS])
        self._first_fixed = len(labels)
        self._particle_array = bytes([label.upos in _PARTICLE_CLASSES for label in labels])
        self._is_particle = cython.cast(cython.p_uchar, self._particle_array)
        if tagset == "pku" and model.label_for("nt") is not None:
            self._organisations = Organisations(organisation_model(), model, taken_apart)
            self._precision = organisation_model().setting("precision", float)
        self._taken_apart, self._cuts, self._unsplit = taken_apart, cuts, TokenBuffer()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def revise_tokens(
        self, text: cython.p_uint, tokens: TokenBuffer, first: cython.Py_ssize_t
    ) -> cython.int:
        if self._organisations is not None:
            self._organisations.join(text, tokens, first)
        needs_split: cython.bint = self._taken_apart.has_untagged
        i: cython.Py_ssize_t
        for i in range(first + 1, tokens.count):
            needs_split |= _stray_link(text, tokens.items + i) != 0
        if needs_split:
            self._split(text, tokens, first)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _split(
        self, text: cython.p_uint, tokens: TokenBuffer, first: cython.Py_ssize_t
    ) -> cython.int:
        tokens.move_tail(first, self._unsplit)
        table: cython.pointer[Index] = cython.address(self._taken_apart.index)
        i: cython.Py_ssize_t
        for i in range(self._unsplit.count):
            word: TokenSpan = self._unsplit.items[i]
            tokens.make_room(word.end - word.start + 1)
            link: cython.int = _stray_link(text, self._unsplit.items + i) if i else 0
            # The word before may have been cut up, and its last piece may be the link alone.
            if link > 0 or (link and tokens.items[tokens.count - 1].start < word.start - 1):
                tokens.items[tokens.count - 1].end -= link < 0
                append_token(tokens, word.start - (link < 0), word.start + (link > 0))
                word.start += link > 0
            if value_of(table, text + word.start, word.end - word.start) == UNTAGGED:
                with cython.gil:
                    self._append_pieces(text, word, tokens)
            else:
                tokens.items[tokens.count] = word
                tokens.count += 1
        return 0

    @cython.cfunc
    def _append_pieces(
        self, text: cython.p_uint, word: TokenSpan, tokens: TokenBuffer
    ) -> cython.int:
        joined = "".join([chr(text[i]) for i in range(word.start, word.end)])
        start: cython.Py_ssize_t = word.start
        for length in self._cuts[joined]:
            append_token(tokens, start, start + length)
            start += length
        tokens.items[tokens.count - 1].flags = word.flags & ~(LISTED | JOINED)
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
            number: Fixed = compat.NOT_FIXED
            if tokens[i].flags & JOINED:
                tokens[i].confidence = self._precision
            elif tokens[i].flags & LISTED:
                continue
            elif character(peek(word, 0, length)).script != HAN:
                number = _non_han(word, length)
                tokens[i].confidence = 1 if number != compat.NOT_FIXED else tokens[i].confidence
            elif self._is_particle[tokens[i].label] and length == 1:
                number = _particle(peek(word, 0, length))
            if number != compat.NOT_FIXED:
                tokens[i].label = self._first_fixed + number


@cache
def organisation_model() -> Section:
    return read_model(data_path("organisations.bin"), verify=False)[1]["organisations"]


def _flag(label: Label, tagset: str | None) -> str:
    """A tag from outside the tag set, which fine-tuning has added, stays as it was given."""
    renamed = {"universal": _FROM_UNIVERSAL, "pku": _FROM_PKU}.get(tagset or "", {})
    return renamed.get(label.tag, label.tag)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stray_link(text: cython.p_uint, word: cython.pointer[TokenSpan]) -> cython.int:
    """Whether a sign between two words clings to this one (1) or to the one before (-1).

    The model may cut iPhone/iPad on one side of the slash, and nobody searches for /iPad.
    """
    at: cython.p_uint = text + word.start
    if word[-1].end != word.start or min(at[0], at[-1]) > ord("|"):
        return 0
    if (word.flags | word[-1].flags) & MATCHED:
        return 0
    if peek(at, 0, 1) in "/|+\\" and word.end - word.start > 1:
        return bool(is_alphanumeric(at[-1]) and is_alphanumeric(at[1]))
    if peek(at - 1, 0, 1) in "/|+\\" and word[-1].end - word[-1].start > 1 and at[0] <= ord("z"):
        return -1 if is_alphanumeric(at[-2]) and is_alphanumeric(at[0]) else 0
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _particle(char: cython.Py_UCS4) -> Fixed:
    if char == "的":
        return compat.UJ
    if char == "了":
        return compat.UL
    if char in "着著":
        return compat.UZ
    if char in "过過":
        return compat.UG
    if char == "地":
        return compat.UV
    return compat.UD if char == "得" else compat.NOT_FIXED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _non_han(word: cython.p_uint, length: cython.Py_ssize_t) -> Fixed:
    """The fixed label of a Latin word, a number or a sign, unless it has other letters."""
    has_letter: cython.bint = False
    has_digit: cython.bint = False
    i: cython.Py_ssize_t
    for i in range(length):
        char: cython.Py_UCS4 = peek(word, i, length)
        script: cython.int = character(char).script
        if script > LATIN and is_alphanumeric(char):
            return compat.NOT_FIXED
        has_letter |= script == LATIN
        has_digit |= is_digit(char)
    return compat.ENG if has_letter else compat.M if has_digit else compat.X
