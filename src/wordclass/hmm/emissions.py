"""Which labels a word may have, and how likely the word is under each.

With add-one smoothing every label is a candidate. Otherwise P(label | word) blends the word's own
counts with those of ever vaguer clues (Witten and Bell 1991), and Bayes' rule turns it round.
"""

import cython
from cython.cimports.wordclass.core.characters import copy_text
from cython.cimports.wordclass.core.hashing import hash_text
from cython.cimports.wordclass.core.lexicon import Entry, Lexicon
from cython.cimports.wordclass.core.memory import Buffer, address_of
from cython.cimports.wordclass.hmm.clues import ANY_RARE_WORD, Clues, read_clues
from cython.cimports.wordclass.hmm.emissions import (
    CACHE_MASK,
    MOST_CANDIDATES,
    CachedWord,
    Candidates,
    candidates_of,
)

from wordclass.core.memory import zeroed
from wordclass.core.section import Section

CLUES_PREFIX = "clues."

# For each label that it was seen with, how many sightings a clue leaves to the next vaguer one.
_WORD_DOUBT = cython.declare(cython.float, 0.5)
_CASELESS_DOUBT = cython.declare(cython.float, 1)
_SUFFIX_DOUBT = cython.declare(cython.float, 2.5)
# However common "bush" is, "Bush" may be a name.
_CASELESS_MOST = cython.declare(cython.float, 0.8)
# A label is a candidate if its probability is at least this share of the likeliest one's.
_LEAST_SHARE = cython.declare(cython.float, 0.01)


class Emissions:
    """The cache makes an instance belong to one thread."""

    def __init__(self, section: Section, label_count: int) -> None:
        self._label_count = label_count
        self._lexicon = Lexicon(section, label_count)
        self._add_one = section.setting("smoothing", str) == "add-one"
        self._word_types = section.integer("word_types", 1, 2**32)
        if not self._add_one:
            arrays = {
                name.removeprefix(CLUES_PREFIX): array
                for name, array in section.arrays.items()
                if name.startswith(CLUES_PREFIX)
            }
            self._clues = Lexicon(Section({}, arrays), label_count)
        totals = section.array("label_totals", "I", label_count)
        self._memory: list[object] = [totals]
        self._label_totals = cython.cast(cython.p_uint, address_of(totals))
        self.cache = cython.cast(
            cython.pointer[CachedWord], self._allocate((CACHE_MASK + 1) * cython.sizeof(CachedWord))
        )
        # While a word is worked out: a value for each label, and the `_size` labels that have one.
        self._values = cython.cast(cython.p_float, self._allocate(4 * label_count))
        self._labels = cython.cast(cython.p_ushort, self._allocate(2 * label_count + 2))

    def _allocate(self, size: cython.size_t) -> cython.p_void:
        self._memory.append(zeroed(size))
        data: cython.p_void = address_of(self._memory[-1])
        return data

    def describe(self, word: str) -> tuple[dict[int, float], str | None]:
        """P(word | label) for each candidate, and the suffix that stood for an unseen word."""
        text: Buffer = Buffer()
        codes: cython.p_uint = cython.cast(cython.p_uint, text.reserve(4 * len(word)))
        copy_text(word, codes)
        key: cython.ulonglong = hash_text(codes, len(word))
        found: Candidates = self.compute(key, codes, len(word))
        probabilities = {found.labels[i]: found.probabilities[i] for i in range(found.size)}
        if self._add_one or self._lexicon.entry(key).size:
            return probabilities, None
        return probabilities, word[len(word) - self._suffix_length :]

    def compute(
        self, key: cython.ulonglong, word: cython.p_uint, length: cython.Py_ssize_t
    ) -> Candidates:
        entry: Entry = self._lexicon.entry(key)
        if self._add_one:
            return self._every_label(entry)
        cached: cython.pointer[CachedWord] = self.cache + (key & CACHE_MASK)
        cached.key = key
        self._estimate(entry, word, length)
        # An unseen word is taken to be as frequent as one that was seen once.
        self._keep_likeliest(cached, entry.total if entry.size else 1)
        return candidates_of(self, key, word, length)

    def _every_label(self, entry: Entry) -> Candidates:
        label: cython.uint
        for label in range(self._label_count):
            self._labels[label] = label
            self._values[label] = 1 / (self._label_totals[label] + self._word_types)
        i: cython.Py_ssize_t
        for i in range(entry.size):
            label = entry.sightings[i].label
            seen: cython.double = entry.sightings[i].count
            self._values[label] = (seen + 1) / (self._label_totals[label] + self._word_types)
        return Candidates(self._labels, self._values, self._label_count)

    def _estimate(
        self, entry: Entry, word: cython.p_uint, length: cython.Py_ssize_t
    ) -> cython.void:
        """Put P(label | word) in ``_values``. Each clue takes a share of what is left."""
        self._size = self._suffix_length = 0
        left: cython.float = self._blend(entry, 1, _WORD_DOUBT, 1)
        if left < _LEAST_SHARE:
            return
        clues = cython.declare(Clues)
        read_clues(word, length, cython.address(clues))
        if clues.caseless:
            caseless: Entry = self._clues.entry(clues.caseless)
            left = self._blend(caseless, left, _CASELESS_DOUBT, _CASELESS_MOST)
        i: cython.int
        for i in range(clues.longest, -1, -1):
            suffix: Entry = self._clues.entry(clues.suffixes[i])
            if suffix.size:
                self._suffix_length = max(self._suffix_length, i)
                left = self._blend(suffix, left, _SUFFIX_DOUBT, 1)
                if left < _LEAST_SHARE:
                    return
        self._blend(self._clues.entry(ANY_RARE_WORD), left, 0, 1)

    def _blend(
        self, entry: Entry, left: cython.float, doubt: cython.float, most: cython.float
    ) -> cython.float:
        if entry.size == 0:
            return left
        share: cython.float = left * min(entry.total / (entry.total + doubt * entry.size), most)
        each: cython.float = share / entry.total
        i: cython.Py_ssize_t
        for i in range(entry.size):
            label: cython.uint = entry.sightings[i].label
            self._labels[self._size] = label
            self._size += self._values[label] == 0
            self._values[label] += each * entry.sightings[i].count
        return left - share

    def _keep_likeliest(
        self, cached: cython.pointer[CachedWord], count: cython.double
    ) -> cython.void:
        """Move the best of ``_values`` to ``cached``, as P(word | label), and clear the rest."""
        values: cython.p_float = self._values
        if self._size == 0:  # only a damaged model has nothing at all to say
            self._labels[0], values[0], self._size = 0, 1, 1
        least: cython.float = 0
        i: cython.Py_ssize_t
        for i in range(self._size):
            least = max(least, _LEAST_SHARE * values[self._labels[i]])

        size: cython.Py_ssize_t = 0
        for i in range(self._size):
            label: cython.uint = self._labels[i]
            if values[label] >= least:
                place: cython.Py_ssize_t = size
                size = min(size + 1, MOST_CANDIDATES)
                while place and values[cached.labels[place - 1]] < values[label]:
                    if place < size:
                        cached.labels[place] = cached.labels[place - 1]
                    place -= 1
                if place < size:
                    cached.labels[place] = label

        cached.size = size
        for i in range(size):
            label = cached.labels[i]
            total: cython.double = max(self._label_totals[label], 1)
            cached.probabilities[i] = min(values[label] * count / total, 1)
        for i in range(self._size):
            values[self._labels[i]] = 0
