"""Gives tagged words their Universal tags, for a model whose treebank had only its own tags.

A word with a tag has the tag's usual Universal tag, its *class*, unless a table lists others for
the pair. Where it lists several, a perceptron chooses by the words and tags on both sides.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native.characters import PICTOGRAPH, character
from cython.cimports.wordclass._native.hashing import absorb, scramble
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.perfect_hash import Slots, Table, locate, values_at
from cython.cimports.wordclass._native.tokens import SENTENCE_END, PretokenizedText, TokenSpan
from cython.cimports.wordclass.interfaces import Decoder
from cython.cimports.wordclass.language import patterns
from cython.cimports.wordclass.language.scripts import EMOJI
from cython.cimports.wordclass.perceptron import refiner, templates
from cython.cimports.wordclass.perceptron.refiner import (
    CLASS_ROOM,
    FIRST_WIDE,
    PIECE,
    ROWS,
    SPAN,
    Choice,
    Row,
)
from cython.cimports.wordclass.perceptron.sums import OVERRUN, Sums
from cython.cimports.wordclass.perceptron.templates import Templates, label_value
from cython.cimports.wordclass.perceptron.weights import PackedWeights

from wordclass._native.memory import zeroed
from wordclass.errors import ModelError
from wordclass.interfaces import Label
from wordclass.section import Section

__all__ = ["ATTRIBUTES", "CLASSES", "TEMPLATES", "Refiner", "describe"]

# Saved models depend on these three tables.
CLASSES = (
    *("NOUN", "VERB", "PUNCT", "PROPN", "PART", "ADV", "ADP", "NUM", "ADJ"),
    *("PRON", "SCONJ", "AUX", "CCONJ", "DET", "SYM", "INTJ", "X"),
)
ATTRIBUTES = ("label", "word", "tag", "length")
TEMPLATES = (
    "word+0 tag+0 tag-1 tag-2",
    "word+0 tag+0 tag+1 tag+2",
    "word+0 word-1",
    "word+0 word+1",
    "tag+0 tag-1 tag+1 length-1",
)
_MOST_PAIRS = 2000


class Refiner(Decoder):  # type: ignore[misc]
    """For one thread. ``labels`` are those that it adds, numbered from ``first_added``."""

    labels: tuple[Label, ...]

    def __init__(self, section: Section, labels: Sequence[Label], first_added: int = 0) -> None:
        self.section, self._label_count = section, len(labels)
        self.table, self.weights = Table(section, "classes"), PackedWeights(section, len(CLASSES))
        self._templates, self._sums = Templates(TEMPLATES, ATTRIBUTES), Sums(self.weights)
        self._score_memory = zeroed(2 * CLASS_ROOM * PIECE + OVERRUN)
        self._scores = cython.cast(cython.p_short, address_of(self._score_memory))
        pairs = [divmod(pair, len(CLASSES)) for pair in section.array("pairs", "I")]
        if len(pairs) > _MOST_PAIRS or any(label >= len(labels) for label, _ in pairs):
            raise ModelError("its Universal tags do not fit its labels")
        self.labels = tuple([Label(labels[label].tag, CLASSES[upos]) for label, upos in pairs])
        # For each of the tagger's labels and each class, the label to give.
        self._array = array("H", [i for i in range(len(labels)) for _ in range(CLASS_ROOM)])
        self._numbers = cython.cast(cython.p_ushort, address_of(self._array))
        for number, (label, upos) in enumerate(pairs, first_added):
            self._array[label * CLASS_ROOM + upos] = number

    def decode(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        """Change the labels that the tagger gave. No branch depends on what the table says."""
        table: Slots = self.table.slots
        rows = cython.declare(Row[ROWS])
        choices = cython.declare(Choice[PIECE])
        keys = cython.declare(cython.ulonglong[PIECE])  # type: ignore[misc]
        slots = cython.declare(cython.p_uint[PIECE])  # type: ignore[type-arg]
        row: cython.pointer[Row] = _add_edge(rows, templates.BEFORE_START)
        start: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        while start < count:
            end: cython.Py_ssize_t = min(start + PIECE, count)
            for i in range(start, end):
                keys[i - start] = _describe(text, tokens + i, row)
                choices[i - start].row = row
                row = _next_row(row, tokens[i].flags & SENTENCE_END or i == count - 1)
            for i in range(end - start):
                slots[i] = locate(cython.address(table), keys[i])
                prefetch(slots[i])
            choice: cython.pointer[Choice] = choices
            for i in range(end - start):
                token: cython.pointer[TokenSpan] = tokens + start + i
                values: cython.p_uint = values_at(cython.address(table), slots[i], keys[i])
                if token.label < self._label_count:
                    choice[0] = Choice(choices[i].row, token, values[0])
                    choice += values[1] > 1
                    # The last class is none, and leaves the label as it is.
                    upos: cython.uint = values[0] % CLASS_ROOM | -(values[1] != 1) & CLASS_ROOM - 1
                    token.label = self._numbers[token.label * CLASS_ROOM + upos]
            next_piece: cython.pointer[Row] = row
            for i in range(end, min(end + SPAN, count)):
                _describe(text, tokens + i, row)
                row = _next_row(row, tokens[i].flags & SENTENCE_END or i == count - 1)
            self._choose(choices, choice - choices)
            for i in range(SPAN):
                rows[i] = next_piece[i - SPAN]
            row, start = cython.address(rows[SPAN]), end
        return 0

    def _choose(self, choices: cython.pointer[Choice], count: cython.Py_ssize_t) -> cython.void:
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(count):
            row: cython.p_uint = cython.cast(cython.p_uint, choices[i].row)
            self._sums.ask(
                self._templates.items,
                self._templates.count,
                row,
                self._scores + i * CLASS_ROOM,
                CLASS_ROOM,
            )
        self._sums.add_up()
        for i in range(count):
            scores: cython.p_short = self._scores + i * CLASS_ROOM
            # A rank is a score, then the place among the four, so that a tie goes to the first.
            best: cython.int = -0x7FFFFFFF
            for j in range(4):
                upos: cython.int = (choices[i].classes >> 8 * j) % CLASS_ROOM
                rank: cython.int = (scores[upos] * 4 + 3 - j) * CLASS_ROOM + upos
                best = max(best, rank)
            token: cython.pointer[TokenSpan] = choices[i].token
            token.label = self._numbers[token.label * CLASS_ROOM + (best & CLASS_ROOM - 1)]


def describe(words: Sequence[str], labels: Sequence[int]) -> tuple[memoryview, memoryview]:
    """The rows of words with these labels, end to end, and their keys in the table."""
    tokens: PretokenizedText = PretokenizedText([words])
    rows = memoryview(bytearray(cython.sizeof(Row) * tokens.count)).cast("I")
    keys = memoryview(bytearray(8 * tokens.count)).cast("Q")
    first: cython.pointer[Row] = cython.cast(cython.pointer[Row], address_of(rows))
    i: cython.Py_ssize_t
    for i in range(tokens.count):
        tokens.items[i].label = labels[i]
        keys[i] = _describe(tokens.codes, tokens.items + i, first + i)
    return rows, keys


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _describe(
    text: cython.p_uint, token: cython.pointer[TokenSpan], row: cython.pointer[Row]
) -> cython.ulonglong:
    """Fill the row, and return its key. A word is known by two characters at either end."""
    word: cython.p_uint = text + token.start
    length: cython.Py_ssize_t = token.end - token.start
    value: cython.uint = refiner.NUMBER
    if length:
        last: cython.uint = word[length - 1]
        inward: cython.Py_ssize_t = length > 1
        ends: cython.ulonglong = absorb(word[0] << 8 | length & 0xFF, last)
        value = absorb(ends, word[inward] << 16 ^ word[length - 1 - inward])
        if last - FIRST_WIDE >= cython.cast(cython.uint, EMOJI - FIRST_WIDE):
            value = _kind_of(word, length) or value
    row[0] = Row(0, value, label_value(token.label), label_value(min(length, 3)))
    return cython.cast(cython.ulonglong, scramble(absorb(absorb(0, value), row.tag)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kind_of(word: cython.p_uint, length: cython.Py_ssize_t) -> cython.uint:
    """Or 0, for a word that is not in a script with spaces, nor a number or a face."""
    kind: cython.uint = refiner.NUMBER
    i: cython.Py_ssize_t
    if character(word[0]).flags & PICTOGRAPH or patterns.face_length(word, length) == length:
        kind = refiner.FACE
    elif word[0] >= FIRST_WIDE or not patterns.is_alphanumeric(word[0]):
        kind = 0
    else:
        for i in range(length):
            if patterns.has_case(word[i]) and kind != refiner.CAPITAL:
                kind = refiner.SMALL if patterns.is_lower(word[i]) else refiner.CAPITAL
    return kind


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _next_row(row: cython.pointer[Row], ends_sentence: cython.bint) -> cython.pointer[Row]:
    if ends_sentence:
        return _add_edge(_add_edge(row + 1, templates.AFTER_END), templates.BEFORE_START)
    return row + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_edge(rows: cython.pointer[Row], value: cython.uint) -> cython.pointer[Row]:
    i: cython.Py_ssize_t
    for i in range(SPAN):
        rows[i] = Row(value, value, value, value)
    after: cython.pointer[Row] = rows + SPAN
    return after
