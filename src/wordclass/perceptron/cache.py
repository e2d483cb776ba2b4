"""The decoder's caches: sums of weights that depend on one word, or on the last two labels."""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.hash_table import find_slot
from cython.cimports.wordclass._native.hashing import hash_text, scramble, text_seed
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.perfect_hash import find
from cython.cimports.wordclass._native.tokens import PretokenizedText, TokenSpan
from cython.cimports.wordclass.perceptron import templates
from cython.cimports.wordclass.perceptron.attributes import SHARED_COUNT
from cython.cimports.wordclass.perceptron.cache import (
    MOST_PLACES,
    USUAL_NEIGHBOURS,
    Neighbour,
    Place,
)
from cython.cimports.wordclass.perceptron.sums import OVERRUN, Sums
from cython.cimports.wordclass.perceptron.templates import Templates
from cython.cimports.wordclass.perceptron.weights import PackedWeights, Store, add_feature
from cython.cimports.wordclass.perceptron.words import Word, WordMaker, label_bound

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass._native.memory import zeroed

if TYPE_CHECKING:
    from wordclass.perceptron.model import Perceptron

# With more words than this, the index would be too full to be quick.
_MOST_FREQUENT, _MOST_RARE = 14_000, 32_000
_LEAST_FREQUENT = 64
_RARE_SHARE = 4  # rare words take one part in this many of the memory
# An index entry is a word's hash, with its last bits replaced by the word's number and, above
# that, by how often it has been seen again. The bits that the number replaces chose the entry.
_NUMBER_MASK = cython.declare(cython.ulonglong, 0xFFFF)
_SIGHTING = cython.declare(cython.ulonglong, 1 << 16)
_OFTEN = cython.declare(cython.ulonglong, 2 << 16)
_VALUE_MASK = cython.declare(cython.ulonglong, (4 << 16) - 1)
_HISTORY_BYTES, _LEAST_HISTORY, _MOST_HISTORY = 1 << 20, 1024, 4096

# Read from place `8 - length` on, these keep the first `length` of eight code points.
_MASKS = b"\xff" * 32 + bytes(32)
_masks = cython.declare(cython.p_uint, cython.cast(cython.p_uint, address_of(_MASKS)))
_PAST_16_BITS = cython.declare(cython.ulonglong, 0xFFFF0000FFFF0000)


def _rounded_up(size: int, step: int) -> int:
    return (size + step - 1) // step * step


class WordCache:
    """Each word's candidate labels, and the scores that it adds to each of its neighbours.

    Those scores take a kilobyte, so only *frequent* words keep them. A *rare* word is lent rows
    each time, which hold just what its neighbours need. It becomes frequent by being seen often.
    """

    neighbours: cython.pointer[Neighbour]
    _frequent_count: cython.size_t
    _rare_count: cython.size_t

    def __init__(self, model: Perceptron, memory: int) -> None:
        """It takes ``memory`` bytes, unless the model has hundreds of labels."""
        self.sums, self.maker = Sums(model.weights), WordMaker(model)
        self.history = HistoryCache(model)
        self._label_count, self._held = len(model.labels), []
        width = cython.cast(PackedWeights, model.weights).store.width
        lanes = sorted(model.word_templates.keys() - {0})
        self.neighbour_count = len(lanes)
        for i, offset in enumerate(lanes):
            lane: Templates = Templates(model.word_templates[offset], model.word_columns, stride=0)
            self._held.append(lane)
            self.neighbours[i] = Neighbour(offset, i * width, lane.items, lane.count)

        self._row_bytes = 2 * width * len(lanes)
        self._head_size, self._rare_size = self.maker.head_size, self.maker.size
        self._frequent_size = _rounded_up(self._head_size + self._row_bytes, 64)
        self._rare_room = min(memory // _RARE_SHARE // self._rare_size + MOST_PLACES, _MOST_RARE)
        sizes = [
            8 * (_NUMBER_MASK + 1),
            self.history.size,
            2 * width * (1 + len(lanes)) * MOST_PLACES + OVERRUN,
            2 * self._frequent_size,
            self._rare_size * self._rare_room,
        ]
        sizes = [_rounded_up(size, 64) for size in sizes]
        room = (memory - sum(sizes)) // (self._frequent_size + 8)
        self._frequent_room = max(_LEAST_FREQUENT, min(room, _MOST_FREQUENT))
        sizes += [self._frequent_size * self._frequent_room, 8 * self._frequent_room]
        self._held.append(zeroed(sum(sizes)))
        areas = cython.declare(cython.p_char[8])  # type: ignore[type-arg, valid-type]
        areas[0] = cython.cast(cython.p_char, address_of(self._held[-1]))
        for i, size in enumerate(sizes):
            areas[i + 1] = areas[i] + cython.cast(cython.size_t, size)
        self._index = cython.cast(cython.p_ulonglong, areas[0])
        self.history.use(areas[1])
        self.own_scores = cython.cast(cython.p_short, areas[2])
        self._lent_rows = self.own_scores + cython.cast(cython.size_t, width * MOST_PLACES)
        # The edges lie apart, so that a short job touches one huge page: each can take 5 ms.
        self._frequent, self._rare = areas[3], areas[4]
        self.before_start = self._add_edge(templates.BEFORE_START)
        self.after_end = self._add_edge(templates.AFTER_END)
        self._frequent, self._frequent_keys = areas[5], cython.cast(cython.p_ulonglong, areas[6])

    def fetch(
        self,
        text: cython.p_uint,
        places: cython.pointer[cython.pointer[Place]],
        count: cython.Py_ssize_t,
    ) -> cython.int:
        """Give the places of tokens their words and rows, which are valid until the next call.

        Each must have places on both sides, as far as the templates reach.
        """
        if self._rare_count + count > self._rare_room:
            self._make_room()
        index: cython.p_ulonglong = self._index
        keys = cython.declare(cython.ulonglong[MOST_PLACES])  # type: ignore[misc]
        i: cython.Py_ssize_t
        for i in range(count):
            token: cython.pointer[TokenSpan] = places[i].token
            keys[i] = _key_of(text + token.start, token.end - token.start)
            prefetch(index + (keys[i] & _NUMBER_MASK))

        rare = cython.declare(cython.pointer[Place][MOST_PLACES])
        rare_count: cython.Py_ssize_t = 0
        self._first_promoted = self._frequent_count
        first_rare: cython.size_t = self._frequent_room
        first_new: cython.size_t = first_rare + self._rare_count
        j: cython.size_t
        for i in range(count):
            key: cython.ulonglong = keys[i]
            entry = cython.cast(
                cython.p_ulonglong, find_slot(index, 8, _NUMBER_MASK, key, key, _VALUE_MASK)
            )
            number: cython.size_t = entry[0] & _NUMBER_MASK
            if number - 1 >= first_rare - 1:  # it is rare, or has no number yet
                is_new: cython.bint = number == 0
                number = first_rare + self._rare_count if is_new else number
                word = cython.cast(
                    cython.pointer[Word], self._rare + (number - first_rare) * self._rare_size
                )
                if is_new:
                    entry[0] = key & ~_VALUE_MASK | number
                    self._rare_count += 1
                    token = places[i].token
                    self.maker.add(word, text + token.start, token.end - token.start, key)
                elif entry[0] & _VALUE_MASK < _OFTEN:
                    entry[0] += _SIGHTING
                elif number < first_new and self._frequent_count < first_rare:
                    number = self._promote(word)
                    self._frequent_keys[number] = key
                    entry[0] = key & ~_VALUE_MASK | number
                if number >= first_rare:
                    places[i].word, rare[rare_count] = word, places[i]
                    rare_count += 1
                    prefetch(word)
                    prefetch(cython.cast(cython.p_char, word) + self._rare_size - 1)
                    continue
            head: cython.p_char = self._frequent + number * self._frequent_size
            places[i].word = cython.cast(cython.pointer[Word], head)
            places[i].rows = cython.cast(cython.p_short, head + self._head_size)
            prefetch(head)
            for j in range(USUAL_NEIGHBOURS):
                prefetch(places[i].rows + self.neighbours[j].row)

        self.maker.describe(self.sums, self.own_scores)
        promoted: cython.size_t = self._frequent_count - self._first_promoted
        for i in range(rare_count):
            self._lend_rows(rare[i], self._rows_for(promoted + i))
        self._add_up()
        self.maker.finish(self.own_scores)
        return 0

    def _make_room(self) -> cython.void:
        """Forget the rare words, and perhaps the last to become frequent, to give others a turn."""
        memset(self._index, 0, 8 * (_NUMBER_MASK + 1))
        self._rare_count = 0
        self._frequent_count = min(self._frequent_count, self._frequent_room * 3 // 4)
        number: cython.size_t
        for number in range(2, self._frequent_count):
            key: cython.ulonglong = self._frequent_keys[number]
            entry: cython.p_void = find_slot(self._index, 8, _NUMBER_MASK, key, key, _VALUE_MASK)
            cython.cast(cython.p_ulonglong, entry)[0] = key & ~_VALUE_MASK | number

    def _add_edge(self, value: cython.uint) -> Place:
        columns: cython.p_uint = cython.cast(cython.p_uint, self._rare)
        i: cython.size_t
        for i in range(self._rare_size // 4):
            columns[i] = value
        self._first_promoted = self._frequent_count
        number: cython.size_t = self._promote(cython.cast(cython.pointer[Word], columns))
        self._add_up()
        head: cython.p_char = self._frequent + number * self._frequent_size
        rows: cython.p_short = cython.cast(cython.p_short, head + self._head_size)
        edge = cython.declare(Place)
        memcpy(cython.address(edge), head, 4 * SHARED_COUNT)
        edge.word, edge.rows = cython.cast(cython.pointer[Word], head), rows
        return edge

    def _promote(self, word: cython.pointer[Word]) -> cython.size_t:
        """Copy a rare word to the frequent ones, ask for its rows, and return its number."""
        number: cython.size_t = self._frequent_count
        self._frequent_count += 1
        head: cython.p_char = self._frequent + number * self._frequent_size
        memcpy(head, word, self._head_size)
        i: cython.Py_ssize_t
        for i in range(self.neighbour_count):
            lane: cython.pointer[Neighbour] = self.neighbours + i
            self.sums.ask(
                lane.templates,
                lane.template_count,
                cython.cast(cython.p_uint, word),
                self._rows_for(number - self._first_promoted) + lane.row,
                self._label_count,
            )
        return number

    def _rows_for(self, borrower: cython.size_t) -> cython.p_short:
        rows: cython.p_short = self._lent_rows + borrower * self._row_bytes // 2
        return rows

    def _add_up(self) -> cython.void:
        """Finish the sums, and let the words that have become frequent keep their rows."""
        self.sums.add_up()
        number: cython.size_t
        for number in range(self._first_promoted, self._frequent_count):
            rows: cython.p_char = self._frequent + number * self._frequent_size + self._head_size
            memcpy(rows, self._rows_for(number - self._first_promoted), self._row_bytes)

    def _lend_rows(self, place: cython.pointer[Place], rows: cython.p_short) -> cython.void:
        place.rows = rows
        i: cython.Py_ssize_t
        for i in range(self.neighbour_count):
            lane: cython.pointer[Neighbour] = self.neighbours + i
            scored: cython.pointer[Place] = place - lane.offset
            if scored.is_open and scored.word.candidate_count != 1:
                self.sums.ask(
                    lane.templates,
                    lane.template_count,
                    cython.cast(cython.p_uint, place.word),
                    rows + lane.row,
                    label_bound(scored.word, self._label_count),
                )

    def records(self, words: Sequence[str]) -> tuple[memoryview, memoryview]:
        """The words' keys, and the columns of each ``Word`` end to end."""
        tokens: PretokenizedText = PretokenizedText([words])
        keys = memoryview(bytearray(8 * tokens.count)).cast("Q")
        records = memoryview(bytearray(self.maker.size * tokens.count)).cast("I")
        first: cython.p_char = cython.cast(cython.p_char, address_of(records))
        i: cython.Py_ssize_t
        for i in range(tokens.count):
            text: cython.p_uint = tokens.codes + tokens.items[i].start
            length: cython.Py_ssize_t = tokens.items[i].end - tokens.items[i].start
            word = cython.cast(cython.pointer[Word], first + i * self.maker.size)
            keys[i] = _key_of(text, length)
            self.maker.add(word, text, length, keys[i])
            self.maker.describe(self.sums, self.own_scores)
            self.sums.add_up()
            self.maker.finish(self.own_scores)
        return keys, records


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _key_of(word: cython.p_uint, length: cython.size_t) -> cython.ulonglong:
    """A word's hash, as prepared words have it too. A short word takes no branch on its length."""
    pairs = cython.declare(cython.ulonglong[4])  # type: ignore[misc, valid-type]
    masks = cython.declare(cython.ulonglong[4])  # type: ignore[misc, valid-type]
    if length > 8:
        return cython.cast(cython.ulonglong, hash_text(word, length))
    memcpy(pairs, word, 32)
    memcpy(masks, _masks + 8 - length, 32)
    i: cython.Py_ssize_t
    for i in range(4):
        pairs[i] &= masks[i]
    if (pairs[0] | pairs[1] | pairs[2] | pairs[3]) & _PAST_16_BITS:
        return cython.cast(cython.ulonglong, hash_text(word, length))
    front: cython.ulonglong = scramble((pairs[0] | pairs[1] << 16) + text_seed() * (length + 1))
    return cython.cast(cython.ulonglong, scramble(front + (pairs[2] | pairs[3] << 16)))


class HistoryCache:
    """The scores that the last two labels give the next. A new pair takes over its slot."""

    def __init__(self, model: Perceptron) -> None:
        self._weights, self._templates = model.weights, model.history_templates
        self._label_count, self._width = len(model.labels), self._weights.store.width
        fitting = 1 << (_HISTORY_BYTES // (2 * self._width)).bit_length() - 1
        slot_count = max(_LEAST_HISTORY, min(fitting, _MOST_HISTORY))
        self._slot_mask, self.size = slot_count - 1, slot_count * (4 + 2 * self._width)

    def use(self, memory: cython.p_char) -> cython.void:
        """``size`` zeroed bytes, which the caller keeps alive."""
        self._pairs = cython.cast(cython.p_uint, memory)
        self._rows = cython.cast(cython.p_short, self._pairs + self._slot_mask + 1)

    def _fill(self, row: cython.p_uint, scores: cython.p_short) -> cython.void:
        store: cython.pointer[Store] = cython.address(self._weights.store)
        memset(scores, 0, 2 * store.width)
        i: cython.Py_ssize_t
        for i in range(self._templates.count):
            key: cython.ulonglong = templates.feature_key(self._templates.items + i, row)
            add_feature(store, find(cython.address(store.slots), key), scores)
