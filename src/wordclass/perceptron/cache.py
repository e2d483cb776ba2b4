"""The decoder's caches: sums of weights that depend on one word, or on the last two labels."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.hash_table import find_slot
from cython.cimports.wordclass._native.hashing import absorb, hash_text
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.perfect_hash import find, locate
from cython.cimports.wordclass.lexicon import Entry
from cython.cimports.wordclass.perceptron import attributes, confidence, templates
from cython.cimports.wordclass.perceptron.attributes import ATTRIBUTE_COUNT, closed_size, describe
from cython.cimports.wordclass.perceptron.cache import Word
from cython.cimports.wordclass.perceptron.templates import MAX_TEMPLATES, REACH, Template
from cython.cimports.wordclass.perceptron.weights import Store, Weight, add_feature, find_features

from wordclass._native.memory import zeroed

if TYPE_CHECKING:
    from wordclass.perceptron.model import Perceptron

_MEMORY = 40 << 20
_MIN_WORDS = 512
# An index entry is a word's hash with its last 16 bits, which chose the entry, replaced by the
# word's number.
_INDEX_MASK = cython.declare(cython.ulonglong, 0xFFFF)
_MAX_WORDS = 56_000
# After this many words the job is long enough to be worth copying the model's tables for.
_LONG_JOB = cython.declare(cython.size_t, 3000)
_RULED_OUT = cython.declare(cython.short, -0x8000)
_HISTORY_SLOTS = cython.declare(cython.size_t, 4096)


def _whole_lines(size: int) -> int:
    """Rounded up to the processor's cache lines."""
    return (size + 63) // 64 * 64


class WordCache:
    """Each word's candidate labels, and the scores that it adds to each of its neighbours.

    A full cache keeps its first words, which are mostly the frequent ones, and forgets the others.
    """

    neighbour_offsets: cython.p_int
    neighbour_rows: cython.p_int
    _row_of_lane: cython.p_int
    _count: cython.size_t

    def __init__(self, model: Perceptron) -> None:
        self._lexicon, self._weights = model.lexicon, model.weights
        self._templates = model.word_templates
        self._label_count = len(model.labels)
        self._closed_count, self._guesses = model.features.closed_count, model.guesses
        self._guess_beam = model.guess_beam
        self._tag_array = model.tag_numbers
        self.tag_numbers = cython.cast(cython.p_ushort, address_of(self._tag_array))
        width = self._weights.store.width
        self._score_array = bytearray(2 * width)
        self._own_scores = cython.cast(cython.p_short, address_of(self._score_array))

        head = _whole_lines(cython.sizeof(Word) + cython.sizeof(Weight) * (self._guesses - 1))
        lanes = {self._templates.items[i].lane for i in range(self._templates.count)} - {REACH}
        self.neighbour_count = len(lanes)
        for number, lane in enumerate(sorted(lanes)):
            self.neighbour_offsets[number] = lane - REACH
            self.neighbour_rows[number] = self._row_of_lane[lane] = head // 2 + number * width
        self._word_size = _whole_lines(head + 2 * width * len(lanes))
        self._capacity = max(_MIN_WORDS, min(_MAX_WORDS, _MEMORY // self._word_size))

        index_size = 8 * (_INDEX_MASK + 1)
        self._memory = zeroed(index_size + self._capacity * self._word_size)
        self._index = cython.cast(cython.p_ulonglong, address_of(self._memory))
        self._words = cython.cast(cython.p_char, self._index + _INDEX_MASK + 1)
        self.before_start = self._add_edge(templates.BEFORE_START)
        self.after_end = self._add_edge(templates.AFTER_END)

    def make_room(self, more: cython.size_t) -> cython.int:
        """Keep the results of the next ``more`` calls of ``word`` valid together."""
        place: cython.size_t
        if self._count + more > self._capacity:
            # No probe for an earlier word passes a later one, so later ones can simply go.
            self._count = self._capacity // 8
            for place in range(_INDEX_MASK + 1):
                if self._index[place] & _INDEX_MASK >= self._count:
                    self._index[place] = 0
        if self._count > _LONG_JOB and not self._weights.is_in_huge_pages:
            with cython.gil:
                self._weights.move_to_huge_pages()
        return 0

    def cached(self, text: cython.p_uint, length: cython.Py_ssize_t) -> cython.pointer[Word]:
        """The word, or NULL if it is new: then what ``word`` will read first is on its way."""
        key: cython.ulonglong = hash_text(text, length)
        number: cython.size_t = self._place(key)[0] & _INDEX_MASK
        if number == 0:
            prefetch(locate(cython.address(self._lexicon._table.slots), key))
            return cython.NULL
        return self._numbered(number)

    def word(self, text: cython.p_uint, length: cython.Py_ssize_t) -> cython.pointer[Word]:
        key: cython.ulonglong = hash_text(text, length)
        place: cython.p_ulonglong = self._place(key)
        if place[0]:
            return self._numbered(place[0] & _INDEX_MASK)
        place[0] = key & ~_INDEX_MASK | self._count
        row = cython.declare(cython.uint[ATTRIBUTE_COUNT])  # type: ignore[misc]
        return self._add(row, describe(text, length, self._lexicon, row))

    def _place(self, key: cython.ulonglong) -> cython.p_ulonglong:
        """The key's entry in the index, or the free one where it belongs."""
        slot: cython.p_void = find_slot(self._index, 8, _INDEX_MASK, key, key, _INDEX_MASK)
        return cython.cast(cython.p_ulonglong, slot)

    def _numbered(self, number: cython.size_t) -> cython.pointer[Word]:
        return cython.cast(cython.pointer[Word], self._words + number * self._word_size)

    def _add_edge(self, value: cython.uint) -> cython.pointer[Word]:
        row = cython.declare(cython.uint[ATTRIBUTE_COUNT])  # type: ignore[misc]
        for i in range(ATTRIBUTE_COUNT):
            row[i] = value
        return self._add(row, Entry(cython.NULL, 0, 0))

    def _add(self, row: cython.p_uint, entry: Entry) -> cython.pointer[Word]:
        word: cython.pointer[Word] = self._numbered(self._count)
        self._count += 1
        store: cython.pointer[Store] = cython.address(self._weights.store)
        closed: cython.Py_ssize_t = min(closed_size(entry, self._closed_count), self._guesses)
        keys = cython.declare(cython.ulonglong[MAX_TEMPLATES])  # type: ignore[misc]
        found = cython.declare(cython.p_uint[MAX_TEMPLATES])  # type: ignore[type-arg]
        count: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(self._templates.count):
            template: cython.pointer[Template] = self._templates.items + i
            if closed != 1 or template.lane != REACH:
                keys[count] = templates.feature_key(template, row)
                count += 1
        find_features(store, keys, count, found)

        own: cython.p_short = self._own_scores
        memset(own, 0, 2 * store.width)
        memset(word, 0, self._word_size)
        memcpy(word.attributes, row, 4 * attributes.SHARED_COUNT)
        for i in range(count):
            lane: cython.size_t = keys[i] & templates.LANE_BITS
            scores: cython.p_short = cython.cast(cython.p_short, word) + self._row_of_lane[lane]
            add_feature(store, found[i], own if lane == REACH else scores)

        self._set_frequency_and_purity(word, entry)
        word.candidate_count = closed or min(entry.size, self._guesses // 2)
        candidates: cython.pointer[Weight] = word.candidates
        for i in range(word.candidate_count):
            candidates[i] = Weight(entry.counts[i].label, own[entry.counts[i].label])
        if not closed:
            self._guess(word, own)
        return word

    def _set_frequency_and_purity(self, word: cython.pointer[Word], entry: Entry) -> cython.void:
        """Logarithms of the word's count, and of the odds on its commonest tag."""
        others: cython.ulonglong = 0
        i: cython.Py_ssize_t
        for i in range(1, entry.size):
            tag: cython.int = self.tag_numbers[entry.counts[i].label]
            if tag != self.tag_numbers[entry.counts[0].label]:
                others += entry.counts[i].count
        while word.frequency < confidence.FREQUENCIES - 1 and entry.total >> word.frequency:
            word.frequency += 1
        while (
            word.purity < confidence.PURITIES - 1 and (2 * others + 1) << word.purity <= entry.total
        ):
            word.purity += 1

    def _guess(self, word: cython.pointer[Word], scores: cython.p_short) -> cython.void:
        """Add as candidates the labels that score best on the word's own features."""
        candidates: cython.pointer[Weight] = word.candidates
        seen: cython.Py_ssize_t = word.candidate_count
        best: cython.short = scores[0]
        label: cython.Py_ssize_t
        for label in range(self._label_count):
            best = max(best, scores[label])
        floor: cython.Py_ssize_t = best - self._guess_beam
        if best > _RULED_OUT:
            floor = max(floor, _RULED_OUT + 1)
        for label in range(seen):
            scores[candidates[label].label] = _RULED_OUT
        count: cython.Py_ssize_t = seen
        for label in range(self._label_count):
            if scores[label] >= floor:
                count = min(count + 1, self._guesses)
                place: cython.Py_ssize_t = count - 1
                while place > seen and candidates[place - 1].value < scores[label]:
                    candidates[place] = candidates[place - 1]
                    place -= 1
                candidates[place] = Weight(label, scores[label])
                if count == self._guesses:
                    floor = candidates[count - 1].value + 1
        word.candidate_count = count


class HistoryCache:
    """The scores that the last two labels give the next. A new pair takes over its slot."""

    def __init__(self, model: Perceptron) -> None:
        self._weights, self._templates = model.weights, model.history_templates
        self._memory = zeroed(_HISTORY_SLOTS * (4 + 2 * self._weights.store.width))
        self._pairs = cython.cast(cython.p_uint, address_of(self._memory))
        self._rows = cython.cast(cython.p_short, self._pairs + _HISTORY_SLOTS)

    def scores(self, row: cython.p_uint) -> cython.p_short:
        """A score for each label at ``row``, valid until the next call."""
        store: cython.pointer[Store] = cython.address(self._weights.store)
        pair: cython.uint = row[-2 * self._templates.stride] << 16 | row[-self._templates.stride]
        place: cython.size_t = absorb(0, pair) >> 8 & (_HISTORY_SLOTS - 1)
        scores: cython.p_short = self._rows + place * store.width
        i: cython.Py_ssize_t
        if self._pairs[place] != pair:
            self._pairs[place] = pair
            memset(scores, 0, 2 * store.width)
            for i in range(self._templates.count):
                key: cython.ulonglong = templates.feature_key(self._templates.items + i, row)
                add_feature(store, find(cython.address(store.slots), key), scores)
        return scores
