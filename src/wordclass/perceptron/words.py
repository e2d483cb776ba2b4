"""Works out what the decoder keeps of a word: its attributes, and its candidates with their scores.

That takes some twenty look-ups, so a model may hold the results for its common words *prepared*,
where they take one. They change no result, and a release with another ``LAYOUT`` ignores them.
"""

from __future__ import annotations

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.perfect_hash import bucket_of, slot_of
from cython.cimports.wordclass.lexicon import Entry
from cython.cimports.wordclass.perceptron import confidence
from cython.cimports.wordclass.perceptron.attributes import (
    SHARED_COUNT,
    Attributes,
    closed_size,
    describe_spelling,
    describe_usage,
)
from cython.cimports.wordclass.perceptron.confidence import ConfidenceFeatures, odds_step
from cython.cimports.wordclass.perceptron.guesses import COLUMNS, add_guesses
from cython.cimports.wordclass.perceptron.sums import Sums
from cython.cimports.wordclass.perceptron.templates import Templates, label_value
from cython.cimports.wordclass.perceptron.weights import PackedWeights, Weight
from cython.cimports.wordclass.perceptron.words import (
    GROUP,
    NewWord,
    Word,
    features_of,
    label_bound,
)

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass._native.perfect_hash import place_keys
from wordclass.perceptron.attributes import ATTRIBUTES
from wordclass.perceptron.templates import atoms_of
from wordclass.section import Array, Section

if TYPE_CHECKING:
    from wordclass.perceptron.model import Perceptron

LAYOUT = 1  # of a Word, and of the cache's keys


class WordMaker:
    """``add`` some words, ``describe`` them, add up the sums, and ``finish``."""

    _others: cython.p_uchar
    _new: cython.pointer[NewWord]
    _count: cython.Py_ssize_t

    def __init__(self, model: Perceptron) -> None:
        self._lexicon, self._label_count = model.lexicon, len(model.labels)
        self._width = cython.cast(PackedWeights, model.weights).store.width
        self._templates = Templates(model.word_templates[0], ATTRIBUTES, stride=0)
        self._closed_count, self._guesses = model.features.closed_count, model.guesses
        self._guess_beam, self._confidence = model.guess_beam, model.confidence
        self._arrays = [model.tag_numbers, model.prepared, bytearray(4 * (self._width + COLUMNS))]
        self._scratch = cython.cast(cython.p_short, address_of(self._arrays[-1]))
        self.tag_numbers = cython.cast(cython.p_ushort, address_of(model.tag_numbers))
        columns = model.word_columns
        others = [name for name in columns[SHARED_COUNT:] if name]
        self._other_count = len(others)
        for i, name in enumerate(others):
            self._others[i] = ATTRIBUTES.index(name)
        self.size, self.head_size = 4 * len(columns), 4 * (len(columns) - len(others))
        if model.prepared:
            pilots, records = model.prepared
            self._pilots = cython.cast(cython.p_ushort, address_of(pilots))
            self._records = cython.cast(cython.p_uint, address_of(records))
            self._bucket_count = len(pilots)
            self._record_count = len(records) // (1 + len(columns))

    def add(
        self,
        word: cython.pointer[Word],
        text: cython.p_uint,
        length: cython.Py_ssize_t,
        key: cython.ulonglong,
    ) -> cython.void:
        new: cython.pointer[NewWord] = self._new + self._count
        new.word, new.text, new.length, new.key = word, text, length, key
        self._count += 1
        prefetch(self._pilots + bucket_of(key, self._bucket_count))

    def describe(self, sums: Sums, scores: cython.p_short) -> cython.void:
        """Fill in all but the words' scores and guesses, and ask for a row of ``scores`` each.

        Each pass starts the memory reads that the next one needs.
        """
        if self._record_count:
            self._copy_prepared()
        new: cython.pointer[NewWord]
        i: cython.Py_ssize_t
        for i in range(self._count):
            new = self._new + i
            new.keys = describe_spelling(new.text, new.length, cython.address(new.attributes))
            self._lexicon.look_ahead(new.keys.written)
            self._lexicon.look_ahead(new.keys.lowered or new.keys.titled)
        for i in range(self._count):
            new = self._new + i
            self._lexicon.look_further(new.keys.written)
            self._lexicon.look_further(new.keys.lowered or new.keys.titled)
        for i in range(self._count):
            new = self._new + i
            self._describe(new)
            if new.word.candidate_count != 1:
                sums.ask(
                    self._templates.items,
                    self._templates.count,
                    cython.cast(cython.p_uint, cython.address(new.attributes)),
                    scores + i * self._width,
                    label_bound(new.word, self._label_count),
                )

    def finish(self, scores: cython.p_short) -> cython.void:
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(self._count):
            word: cython.pointer[Word] = self._new[i].word
            candidates: cython.pointer[Weight] = word.candidates
            for j in range(self._new[i].seen if word.candidate_count != 1 else 0):
                candidates[j].value = scores[candidates[j].label]
            if not word.candidate_count:
                word.candidate_count = self._new[i].seen
                memcpy(self._scratch, scores, 2 * self._width)
                labels = cython.cast(cython.p_ushort, self._scratch + self._width + COLUMNS)
                add_guesses(
                    word, self._scratch, self._label_count, self._guesses, self._guess_beam, labels
                )
            if word.candidate_count == 1:
                unrivalled: ConfidenceFeatures = features_of(
                    word, candidates[0].label, confidence.LEAD_STEPS - 1, self.tag_numbers
                )
                candidates[0].value = odds_step(self._confidence, unrivalled)
            scores += self._width
        self._count = 0

    def _copy_prepared(self) -> cython.void:
        """Leave only the words that the model lacks. A record is a key's low half and a word."""
        new: cython.pointer[NewWord]
        i: cython.Py_ssize_t
        for i in range(self._count):
            new = self._new + i
            pilot: cython.ushort = self._pilots[bucket_of(new.key, self._bucket_count)]
            slot: cython.size_t = slot_of(new.key, pilot, self._record_count)
            new.record = self._records + slot * (1 + self.size // 4)
            prefetch(new.record)
            prefetch(new.record + self.size // 4)
        left: cython.pointer[NewWord] = self._new
        for i in range(self._count):
            new = self._new + i
            if new.record[0] == cython.cast(cython.uint, new.key):
                memcpy(new.word, new.record + 1, self.size)
                if self._is_sound(new.word):
                    continue
            left.word, left.text, left.length = new.word, new.text, new.length
            left += 1
        self._count = left - self._new

    def _is_sound(self, word: cython.pointer[Word]) -> cython.bint:
        """Whether all that is used as an index is in range."""
        candidates: cython.pointer[Weight] = word.candidates
        last: cython.ushort = 0
        i: cython.size_t
        for i in range(self.head_size // 4 - SHARED_COUNT):
            last = max(last, candidates[i].label)
        commonest: cython.uint = cython.cast(cython.pointer[Attributes], word).commonest
        return bool(
            0 < word.candidate_count <= self._guesses
            and last < self._label_count
            and commonest < label_value(self._label_count)
            and word.frequency < confidence.FREQUENCIES
            and word.purity < confidence.PURITIES
        )

    def _describe(self, new: cython.pointer[NewWord]) -> cython.void:
        word: cython.pointer[Word] = new.word
        entry: Entry = describe_usage(new.keys, self._lexicon, cython.address(new.attributes))
        columns: cython.p_uint = cython.cast(cython.p_uint, cython.address(new.attributes))
        memset(word, 0, self.head_size)
        memcpy(word, columns, 4 * SHARED_COUNT)
        others: cython.p_uint = cython.cast(cython.p_uint, word) + self.head_size // 4
        i: cython.Py_ssize_t
        for i in range(self._other_count):
            others[i] = columns[self._others[i]]
        self._set_frequency_and_purity(word, entry)
        word.candidate_count = min(closed_size(entry, self._closed_count), self._guesses)
        new.seen = word.candidate_count or min(entry.size, self._guesses // 2)
        candidates: cython.pointer[Weight] = word.candidates
        for i in range(new.seen):
            candidates[i].label = entry.counts[i].label

    def _set_frequency_and_purity(self, word: cython.pointer[Word], entry: Entry) -> cython.void:
        """Logarithms of the word's count, and of the odds on its commonest tag."""
        others: cython.ulonglong = 0
        i: cython.Py_ssize_t
        for i in range(1, entry.size):
            tag: cython.int = self.tag_numbers[entry.counts[i].label]
            others += entry.counts[i].count * (tag != self.tag_numbers[entry.counts[0].label])
        frequency: cython.uint = 0
        purity: cython.uint = 0
        for i in range(confidence.FREQUENCIES - 1):
            frequency += entry.total >> i != 0
        for i in range(confidence.PURITIES - 1):
            purity += (2 * others + 1) << i <= entry.total
        word.frequency, word.purity = frequency, purity


def columns_of(word_templates: dict[int, list[str]], guesses: int) -> list[str]:
    """The names of a word's 32-bit columns; those of its candidates are empty."""
    around = [each for offset in word_templates if offset for each in word_templates[offset]]
    read = {name for template in around for name, _ in atoms_of(template)}
    others = [name for name in ATTRIBUTES[SHARED_COUNT:] if name in read]
    return [*ATTRIBUTES[:SHARED_COUNT], *[""] * (guesses + -guesses % GROUP), *others]


def prepared_in(section: Section) -> tuple[memoryview, memoryview] | None:
    """The pilots and records of a model's prepared words, if it has any."""
    if section.settings.get("prepared") != LAYOUT:
        return None
    pilots = section.array("prepared.pilots", "H")
    return (pilots, section.array("prepared.records", "I")) if pilots else None


def with_prepared(section: Section, keys: Array, words: Array) -> Section:
    """The section with these words, each a row of columns, under their distinct keys."""
    import numpy as np

    pilots, slots, slot_count = place_keys(keys)
    records = np.zeros((slot_count, 1 + words.shape[1]), np.uint32)
    records[slots] = np.column_stack([keys.astype(np.uint32), words])
    arrays = {"prepared.pilots": pilots, "prepared.records": records}
    return Section({**section.settings, "prepared": LAYOUT}, {**section.arrays, **arrays})
