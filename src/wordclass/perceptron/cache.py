"""The decoder's caches: sums of weights that depend on one word, or on the last two labels."""

from __future__ import annotations

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.hash_table import find_slot
from cython.cimports.wordclass._native.hashing import hash_text
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.perfect_hash import find
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.lexicon import Entry
from cython.cimports.wordclass.perceptron import attributes, confidence, sums, templates
from cython.cimports.wordclass.perceptron.attributes import ATTRIBUTE_COUNT, closed_size, describe
from cython.cimports.wordclass.perceptron.cache import MOST_FETCHED, TOGETHER, NewWord, Word
from cython.cimports.wordclass.perceptron.sums import LANES
from cython.cimports.wordclass.perceptron.templates import LANE_BITS, REACH, Template
from cython.cimports.wordclass.perceptron.weights import Store, Weight, add_feature

from wordclass._native.light_typing import TYPE_CHECKING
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
_ROW_REACH = cython.declare(cython.size_t, 128)  # the processor sees for itself that a row goes on
_HISTORY_SLOTS, _FEW_LABELS = 4096, 120  # with few labels, there are twice as many slots


def _whole_lines(size: int) -> int:
    """Rounded up to the processor's cache lines."""
    return (size + 63) // 64 * 64


class WordCache:
    """Each word's candidate labels, and the scores that it adds to each of its neighbours.

    A full cache keeps its first words, which are mostly the frequent ones, and forgets the others.
    """

    neighbour_offsets: cython.p_int
    neighbour_rows: cython.p_int
    _count: cython.size_t
    _new: cython.pointer[NewWord]

    def __init__(self, model: Perceptron) -> None:
        self._lexicon, self._weights = model.lexicon, model.weights
        self._templates = model.word_templates
        self._label_count = len(model.labels)
        self._closed_count, self._guesses = model.features.closed_count, model.guesses
        self._guess_beam = model.guess_beam
        self._tag_array = model.tag_numbers
        self.tag_numbers = cython.cast(cython.p_ushort, address_of(self._tag_array))
        width = self._weights.store.width
        self._score_array = bytearray(4 * width)  # then a row of zeros
        self._own_scores = cython.cast(cython.p_short, address_of(self._score_array))

        head = _whole_lines(cython.sizeof(Word) + cython.sizeof(Weight) * (self._guesses - 1))
        lanes = {self._templates.items[i].lane for i in range(self._templates.count)} - {REACH}
        self.neighbour_count = len(lanes)
        self._lanes = sum([1 << lane for lane in (REACH, *lanes)])
        for number, lane in enumerate(sorted(lanes)):
            self.neighbour_offsets[number] = lane - REACH
            self.neighbour_rows[number] = head // 2 + number * width
        self._word_size = _whole_lines(head + 2 * width * len(lanes))
        self._capacity = max(_MIN_WORDS, min(_MAX_WORDS, _MEMORY // self._word_size))

        index_size = 8 * (_INDEX_MASK + 1)
        self._memory = zeroed(index_size + self._capacity * self._word_size)
        self._index = cython.cast(cython.p_ulonglong, address_of(self._memory))
        self._words = cython.cast(cython.p_char, self._index + _INDEX_MASK + 1)
        self.before_start = self._add_edge(templates.BEFORE_START)
        self.after_end = self._add_edge(templates.AFTER_END)

    def _make_room(self, more: cython.size_t) -> cython.int:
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

    def fetch(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        words: cython.pointer[cython.pointer[Word]],
    ) -> cython.int:
        """The words of up to ``MOST_FETCHED`` tokens, which are valid until the next call."""
        self._make_room(count)
        new: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        keys = cython.declare(cython.ulonglong[MOST_FETCHED])  # type: ignore[misc]
        for i in range(count):
            keys[i] = hash_text(text + tokens[i].start, tokens[i].end - tokens[i].start)
            prefetch(self._index + (keys[i] & _INDEX_MASK))
        for i in range(count):
            key: cython.ulonglong = keys[i]
            slot: cython.p_void = find_slot(self._index, 8, _INDEX_MASK, key, key, _INDEX_MASK)
            place: cython.p_ulonglong = cython.cast(cython.p_ulonglong, slot)
            if place[0] == 0:
                if new == TOGETHER:
                    self._add_new(text, new)
                    new = 0
                length: cython.Py_ssize_t = tokens[i].end - tokens[i].start
                attributes.expect(text + tokens[i].start, length, self._lexicon)
                place[0] = key & ~_INDEX_MASK | self._count
                self._new[new].word, self._new[new].token = self._numbered(self._count), tokens + i
                self._count += 1
                new += 1
            words[i] = self._numbered(place[0] & _INDEX_MASK)
            prefetch(words[i])
        if new:
            self._add_new(text, new)
        return 0

    def _add_new(self, text: cython.p_uint, count: cython.Py_ssize_t) -> cython.void:
        """Each pass starts the memory reads that the next one needs."""
        store: cython.pointer[Store] = cython.address(self._weights.store)
        row = cython.declare(cython.uint[ATTRIBUTE_COUNT])  # type: ignore[misc]
        i: cython.Py_ssize_t
        for i in range(count):
            token: cython.pointer[TokenSpan] = self._new[i].token
            length: cython.Py_ssize_t = token.end - token.start
            self._new[i].entry = describe(text + token.start, length, self._lexicon, row)
            self._set_keys(self._new + i, row)
        for i in range(count):
            sums.locate_features(store, cython.address(self._new[i].features))
        for i in range(count):
            sums.sort_features(store, cython.address(self._new[i].features), _ROW_REACH)
        for i in range(count):
            self._score(self._new + i)

    def _numbered(self, number: cython.size_t) -> cython.pointer[Word]:
        return cython.cast(cython.pointer[Word], self._words + number * self._word_size)

    def _add_edge(self, value: cython.uint) -> cython.pointer[Word]:
        row = cython.declare(cython.uint[ATTRIBUTE_COUNT])  # type: ignore[misc]
        for i in range(ATTRIBUTE_COUNT):
            row[i] = value
        new: cython.pointer[NewWord] = self._new
        word: cython.pointer[Word] = self._numbered(self._count)
        new.word, new.entry = word, Entry(cython.NULL, 0, 0)
        self._count += 1
        self._set_keys(new, row)
        sums.locate_features(cython.address(self._weights.store), cython.address(new.features))
        sums.sort_features(cython.address(self._weights.store), cython.address(new.features), 0)
        self._score(new)
        return word

    def _set_keys(self, new: cython.pointer[NewWord], row: cython.p_uint) -> cython.void:
        memcpy(new.word.attributes, row, 4 * attributes.SHARED_COUNT)
        new.closed = min(closed_size(new.entry, self._closed_count), self._guesses)
        count: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(self._templates.count):
            template: cython.pointer[Template] = self._templates.items + i
            if new.closed != 1 or template.lane != REACH:
                new.features.keys[count] = templates.feature_key(template, row)
                sums.expect(cython.address(self._weights.store), new.features.keys[count])
                count += 1
        new.features.count = count

    def _score(self, new: cython.pointer[NewWord]) -> cython.void:
        word: cython.pointer[Word] = new.word
        store: cython.pointer[Store] = cython.address(self._weights.store)
        own: cython.p_short = self._own_scores
        scores = cython.declare(cython.p_short[LANES])  # type: ignore[type-arg]
        scores[REACH] = own
        i: cython.Py_ssize_t
        for i in range(self.neighbour_count):
            row: cython.p_short = cython.cast(cython.p_short, word) + self.neighbour_rows[i]
            scores[REACH + self.neighbour_offsets[i]] = row
        first: cython.Py_ssize_t = 0
        for i in range(LANES):
            if self._lanes >> i & 1:
                count: cython.Py_ssize_t = max(new.features.row_ends[i] - first, 0)
                rows: cython.pointer[cython.p_short] = new.features.rows + first
                sums.sum_rows(rows, count, own + store.width, store.width, scores[i])
                first += count
        sums.add_sparse_features(store, cython.address(new.features), scores, LANE_BITS)

        self._set_frequency_and_purity(word, new.entry)
        word.candidate_count = new.closed or min(new.entry.size, self._guesses // 2)
        candidates: cython.pointer[Weight] = word.candidates
        for i in range(word.candidate_count):
            label: cython.uint = new.entry.counts[i].label
            candidates[i] = Weight(label, own[label])
        if not new.closed:
            self._guess(word, own)

    def _set_frequency_and_purity(self, word: cython.pointer[Word], entry: Entry) -> cython.void:
        """Logarithms of the word's count, and of the odds on its commonest tag."""
        others: cython.ulonglong = 0
        i: cython.Py_ssize_t
        for i in range(1, entry.size):
            tag: cython.int = self.tag_numbers[entry.counts[i].label]
            if tag != self.tag_numbers[entry.counts[0].label]:
                others += entry.counts[i].count
        word.frequency = word.purity = 0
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
        # Raise the floor by halves until it lets just enough through, or the rest are tied on it.
        room: cython.Py_ssize_t = self._guesses - seen
        floor = max(floor, _RULED_OUT)
        ceiling: cython.Py_ssize_t = best + 1
        above: cython.Py_ssize_t = 0
        reached: cython.Py_ssize_t = sums.count_from(scores, self._label_count, floor)
        while reached > room and ceiling - floor > 1:
            middle: cython.Py_ssize_t = (floor + ceiling) >> 1
            count: cython.Py_ssize_t = sums.count_from(scores, self._label_count, middle)
            floor, reached = (middle, count) if count >= room else (floor, reached)
            ceiling, above = (ceiling, above) if count >= room else (middle, count)
        ties: cython.Py_ssize_t = room - above
        count, label = seen, 0
        end: cython.Py_ssize_t = seen + min(reached, room)
        while count < end:
            if label & 31 == 0:
                while label + 32 < self._label_count and not sums.count_from(
                    scores + label, 32, floor
                ):
                    label += 32
            is_tied: cython.bint = scores[label] == floor
            candidates[count] = Weight(label, scores[label])
            count += (scores[label] > floor) | (is_tied & (ties > 0))
            ties -= is_tied
            label += 1
        word.candidate_count = count


class HistoryCache:
    """The scores that the last two labels give the next. A new pair takes over its slot."""

    def __init__(self, model: Perceptron) -> None:
        self._weights, self._templates = model.weights, model.history_templates
        self._label_count = len(model.labels)
        self._slot_count = _HISTORY_SLOTS << (self._label_count <= _FEW_LABELS)
        self._memory = zeroed(self._slot_count * (4 + 2 * self._weights.store.width))
        self._pairs = cython.cast(cython.p_uint, address_of(self._memory))
        self._rows = cython.cast(cython.p_short, self._pairs + self._slot_count)

    def scores(self, row: cython.p_uint) -> cython.p_short:
        """A score for each label at ``row``, valid until the next call."""
        store: cython.pointer[Store] = cython.address(self._weights.store)
        pair: cython.uint = row[-2 * self._templates.stride] << 16 | row[-self._templates.stride]
        # Labels are numbered by frequency, so common pairs seldom share a slot.
        place: cython.size_t = (pair >> 16) * (self._label_count | 1) + (pair & 0xFFFF)
        place &= self._slot_count - 1
        scores: cython.p_short = self._rows + place * store.width
        i: cython.Py_ssize_t
        if self._pairs[place] != pair:
            self._pairs[place] = pair
            memset(scores, 0, 2 * store.width)
            for i in range(self._templates.count):
                key: cython.ulonglong = templates.feature_key(self._templates.items + i, row)
                add_feature(store, find(cython.address(store.slots), key), scores)
        return scores
