"""The corrections that a fine-tuned model remembers, so that each holds whatever the weights say.

The table has a key for each corrected word, for the word at its place in its sentence, and mostly
for the word in its *phrase*: with two words on either side. Saved models depend on these keys.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import cython
from cython.cimports.wordclass._native.hashing import absorb, hash_text, scramble
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.perfect_hash import Slots, Table, find
from cython.cimports.wordclass._native.tokens import PretokenizedText, TokenSpan, sentence_length
from cython.cimports.wordclass.doc import LISTED
from cython.cimports.wordclass.interfaces import Decoder

from wordclass.errors import ModelError
from wordclass.interfaces import MAX_LABELS, Label
from wordclass.section import Section

__all__ = ["Remembered", "keys_of"]

_SIDE = cython.declare(cython.Py_ssize_t, 2)


@cython.final
@cython.cclass
class Remembered(Decoder):  # type: ignore[misc]
    """Immutable. It gives corrected words their labels, which the tagger then takes as forced.

    A key's values are 1 more than the tagger's label, 1 more than a place in ``labels`` or else 0,
    and 1. With ``first_added`` it runs after a refiner, and gives ``labels``, numbered from there.
    """

    section = cython.declare(object, visibility="readonly")
    labels = cython.declare(tuple, visibility="readonly")
    table = cython.declare(Table, visibility="readonly")
    _column: cython.Py_ssize_t
    _first: cython.uint
    _count: cython.uint

    def __init__(self, section: Section, label_count: int, first_added: int = 0) -> None:
        self.section, self.table = section, Table(section, "places")
        tags, universal = section.setting("tags", list), section.setting("upos", list)
        if not len(tags) == len(universal) <= MAX_LABELS or {*map(type, tags + universal)} - {str}:
            raise ModelError("the labels of its corrections are not pairs of tags")
        self.labels = tuple(map(Label, tags, universal))
        self._column, self._first = first_added > 0, first_added
        self._count = len(tags) if first_added else label_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def decode_sentence(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        table: cython.pointer[Slots] = cython.address(self.table.slots)
        sentence: cython.ulonglong = 0
        i: cython.Py_ssize_t
        for i in range(count):
            if not find(table, _word_key(text, tokens + i))[2] or tokens[i].flags & LISTED:
                continue
            sentence = sentence or _run_key(text, tokens, 0, count)
            values: cython.p_uint = find(table, scramble(absorb(sentence, i)))
            if not values[2]:
                values = find(table, _phrase_key(text, tokens, count, i))
            if 0 < values[self._column] <= self._count:
                tokens[i].label = self._first + values[self._column] - 1
        return 0


def keys_of(sentences: Iterable[Sequence[str]]) -> memoryview:
    """For each word, end to end: its own key, that of its place, and that of its phrase."""
    words: PretokenizedText = PretokenizedText(sentences)
    array = memoryview(bytearray(24 * words.count)).cast("Q")
    keys: cython.p_ulonglong = cython.cast(cython.p_ulonglong, address_of(array))
    first: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    while first < words.count:
        tokens: cython.pointer[TokenSpan] = words.items + first
        count: cython.Py_ssize_t = sentence_length(tokens, words.count - first)
        sentence: cython.ulonglong = _run_key(words.codes, tokens, 0, count)
        for i in range(count):
            keys[0], keys[1] = _word_key(words.codes, tokens + i), scramble(absorb(sentence, i))
            keys[2] = _phrase_key(words.codes, tokens, count, i)
            keys += 3
        first += count
    return array


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _word_key(text: cython.p_uint, token: cython.pointer[TokenSpan]) -> cython.ulonglong:
    return cython.cast(cython.ulonglong, hash_text(text + token.start, token.end - token.start))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _run_key(
    text: cython.p_uint,
    tokens: cython.pointer[TokenSpan],
    first: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
) -> cython.ulonglong:
    state: cython.ulonglong = 1
    i: cython.Py_ssize_t
    for i in range(first, end):
        state = scramble(absorb(state, 0) ^ _word_key(text, tokens + i))
    return state


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _phrase_key(
    text: cython.p_uint,
    tokens: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
    place: cython.Py_ssize_t,
) -> cython.ulonglong:
    first: cython.Py_ssize_t = max(place - _SIDE, 0)
    run: cython.ulonglong = _run_key(text, tokens, first, min(place + _SIDE + 1, count))
    return cython.cast(cython.ulonglong, scramble(absorb(~run, place - first)))
