"""Which labels a word may have, and how likely the word is under each.

With add-one smoothing every label is a candidate. Otherwise P(label | word) blends the word's own
counts with those of words that are spelt like it (Witten and Bell 1991): the same but for case,
with the same first character, or with the same shape and ever shorter suffixes. The *back-off
lexicon* holds those counts. Bayes' rule then gives P(word | label).
"""

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import Character, character, codes_of
from cython.cimports.wordclass._native.hashing import absorb, hash_text, scramble
from cython.cimports.wordclass._native.memory import Buffer, address_of, prefetch
from cython.cimports.wordclass._native.perfect_hash import find, locate
from cython.cimports.wordclass.hmm.emissions import (
    CACHE_MASK,
    LONGEST_SUFFIX,
    MOST_CANDIDATES,
    CachedWord,
    Candidates,
    Spelling,
    candidates_of,
)
from cython.cimports.wordclass.lexicon import Entry, Lexicon

from wordclass._native.memory import zeroed
from wordclass.section import Array, Section

# For each label in an entry, how many counts it leaves to the next estimate that it backs off to.
_WORD_BACKOFF = cython.declare(cython.float, 0.5)
_CASELESS_BACKOFF = cython.declare(cython.float, 1)
_SUFFIX_BACKOFF = cython.declare(cython.float, 2.5)
# However common "bush" is, "Bush" may be a name.
_CASELESS_MOST = cython.declare(cython.float, 0.8)
# A first character says no more than the last ones do.
_INITIAL_MOST = cython.declare(cython.float, 0.5)
# A label is a candidate if its probability is at least this share of the likeliest one's.
_LEAST_SHARE = cython.declare(cython.float, 0.02)
_ANY_RARE_WORD = cython.declare(cython.ulonglong, 1)  # the key of the last resort


class Emissions:
    """The cache makes an instance belong to one thread."""

    _size: cython.Py_ssize_t

    def __init__(self, section: Section, label_count: int) -> None:
        self._label_count = label_count
        self._lexicon = Lexicon(section, label_count)
        self._add_one = section.setting("smoothing", str) == "add-one"
        self._word_types = section.integer("word_types", 1, 2**32)
        if not self._add_one:
            self._backoff = Lexicon(section, label_count, "clues")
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
        codes: cython.p_uint = codes_of(word, text)
        key: cython.ulonglong = hash_text(codes, len(word))
        found: Candidates = self.compute(key, codes, len(word))
        probabilities = {found.labels[i]: found.probabilities[i] for i in range(found.size)}
        if self._add_one or self._lexicon.entry(key).size:
            return probabilities, None
        spelling = cython.declare(Spelling)
        _read_spelling(codes, len(word), cython.address(spelling))
        length = max(self._longest_suffix(cython.address(spelling)), 0)
        return probabilities, word[len(word) - length :]

    def compute(
        self, key: cython.ulonglong, word: cython.p_uint, length: cython.Py_ssize_t
    ) -> Candidates:
        entry: Entry = self._lexicon.entry(key)
        if self._add_one:
            return self._every_label(entry)
        self._estimate(entry, word, length)
        cached: cython.pointer[CachedWord] = self._keep_likeliest(key)
        # An unseen word is taken to be as frequent as one that was seen once.
        count: cython.double = entry.total if entry.size else 1
        i: cython.Py_ssize_t
        for i in range(cached.size):
            total: cython.double = self._label_totals[cached.labels[i]]
            cached.probabilities[i] = min(cached.probabilities[i] * count / max(total, 1), 1)
        return candidates_of(self, key, word, length)

    def _every_label(self, entry: Entry) -> Candidates:
        label: cython.uint
        for label in range(self._label_count):
            self._labels[label] = label
            self._values[label] = 1 / (self._label_totals[label] + self._word_types)
        i: cython.Py_ssize_t
        for i in range(entry.size):
            label = entry.counts[i].label
            seen: cython.double = entry.counts[i].count
            self._values[label] = (seen + 1) / (self._label_totals[label] + self._word_types)
        return Candidates(self._labels, self._values, self._label_count)

    def _estimate(
        self, entry: Entry, word: cython.p_uint, length: cython.Py_ssize_t
    ) -> cython.void:
        """Put P(label | word) in ``_values``. Each estimate takes a share of what is left."""
        if _weight(entry, _WORD_BACKOFF) > 1 - _LEAST_SHARE:
            self._add_counts(entry, 1)
            return
        spelling = cython.declare(Spelling)
        _read_spelling(word, length, cython.address(spelling))
        prefetch(locate(cython.address(self._backoff._table.slots), spelling.caseless))
        longest: cython.int = self._longest_suffix(cython.address(spelling))
        prefetch(self.cache + (spelling.suffixes[max(longest, 0)] & CACHE_MASK))
        caseless: Entry = self._backoff.entry(spelling.caseless)
        estimate: cython.pointer[CachedWord] = self._suffix_estimate(
            cython.address(spelling), longest
        )
        left: cython.float = 1 - self._add_counts(entry, _weight(entry, _WORD_BACKOFF))
        weight: cython.float = min(_weight(caseless, _CASELESS_BACKOFF), _CASELESS_MOST)
        left -= self._add_counts(caseless, left * weight)
        if spelling.initial:
            initial: Entry = self._backoff.entry(spelling.initial)
            left -= self._add_counts(
                initial, left * _INITIAL_MOST * _weight(initial, _SUFFIX_BACKOFF)
            )
        self._add_estimate(estimate, left)

    def _longest_suffix(self, spelling: cython.pointer[Spelling]) -> cython.int:
        """The length of the longest suffix that the model knows; -1 if not even the shape."""
        known: cython.int = -1
        i: cython.int
        for i in range(spelling.longest + 1):
            # The table alone is quicker to ask than the lexicon, which checks each entry.
            size: cython.uint = find(
                cython.address(self._backoff._table.slots), spelling.suffixes[i]
            )[1]
            known += size != 0
        return known

    def _suffix_estimate(
        self, spelling: cython.pointer[Spelling], length: cython.int
    ) -> cython.pointer[CachedWord]:
        """P(label | the suffix of this length). It shares the cache with the words."""
        key: cython.ulonglong = spelling.suffixes[length] if length >= 0 else _ANY_RARE_WORD
        cached: cython.pointer[CachedWord] = self.cache + (key & CACHE_MASK)
        if cached.key == key and cached.size:
            return cached
        entry: Entry = self._backoff.entry(key)
        weight: cython.float = 1
        if length >= 0:
            weight = _weight(entry, _SUFFIX_BACKOFF)
            self._add_estimate(self._suffix_estimate(spelling, length - 1), 1 - weight)
        self._add_counts(entry, weight)
        return self._keep_likeliest(key)

    def _add_counts(self, entry: Entry, share: cython.float) -> cython.float:
        i: cython.Py_ssize_t
        for i in range(entry.size):
            self._add(entry.counts[i].label, share / entry.total * entry.counts[i].count)
        return share

    def _add_estimate(
        self, estimate: cython.pointer[CachedWord], share: cython.float
    ) -> cython.void:
        i: cython.Py_ssize_t
        for i in range(estimate.size):
            self._add(estimate.labels[i], share * estimate.probabilities[i])

    def _add(self, label: cython.uint, value: cython.float) -> cython.void:
        self._labels[self._size] = label
        self._size += (self._values[label] == 0) & (value > 0)
        self._values[label] += value

    def _keep_likeliest(self, key: cython.ulonglong) -> cython.pointer[CachedWord]:
        """Move the best of ``_values`` to the cache, and clear the rest."""
        values: cython.p_float = self._values
        labels: cython.p_ushort = self._labels
        if self._size == 0:  # only a damaged model has nothing at all to say
            self._add(0, 1)
        least: cython.float = 0
        i: cython.Py_ssize_t
        for i in range(self._size):
            least = max(least, _LEAST_SHARE * values[labels[i]])
        size: cython.Py_ssize_t = 0
        for i in range(self._size):
            label: cython.ushort = labels[i]
            stays: cython.int = values[label] >= least
            labels[size] = label
            values[label] *= stays
            size += stays
        while size > MOST_CANDIDATES:
            worst: cython.Py_ssize_t = 0
            for i in range(size):
                if values[labels[i]] <= values[labels[worst]]:
                    worst = i
            size -= 1
            values[labels[worst]] = 0
            labels[worst] = labels[size]

        cached: cython.pointer[CachedWord] = self.cache + (key & CACHE_MASK)
        cached.key, cached.size, self._size = key, size, 0
        for i in range(size):
            cached.labels[i], cached.probabilities[i] = labels[i], values[labels[i]]
            values[labels[i]] = 0
        return cached


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _weight(entry: Entry, backoff: cython.float) -> cython.float:
    """The share of the estimate that an entry's counts deserve."""
    total: cython.float = entry.total
    share: cython.float = total / (total + backoff * entry.size) if entry.size else 0
    return share


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_spelling(
    word: cython.p_uint, length: cython.Py_ssize_t, spelling: cython.pointer[Spelling]
) -> cython.void:
    caseless: cython.ulonglong = 0x13198A2E03707344
    kinds: cython.uint = 0
    i: cython.Py_ssize_t
    for i in range(length):
        properties: cython.pointer[Character] = character(word[i])
        kinds |= 1 << properties.kind
        caseless = absorb(caseless, word[i] + properties.to_lower)
    spelling.caseless = (
        scramble(caseless) if kinds & (1 << characters.UPPER | 1 << characters.LOWER) else 0
    )

    suffix: cython.ulonglong = absorb(0x299F31D0082EFA98, _shape(word, length, kinds))
    spelling.suffixes[0] = scramble(suffix)
    # A Chinese name shows in its first character, as other words do in their last.
    has_initial: cython.bint = length > 1 and character(word[0]).flags & characters.UNSPACED
    spelling.initial = scramble(absorb(~suffix, word[0])) if has_initial else 0
    spelling.longest = min(length, LONGEST_SUFFIX)
    for i in range(1, spelling.longest + 1):
        code: cython.uint = word[length - i]
        properties = character(code)
        code = ord("0") if properties.kind == characters.DIGIT else code + properties.to_lower
        suffix = absorb(suffix, code)
        spelling.suffixes[i] = scramble(suffix)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _shape(word: cython.p_uint, length: cython.Py_ssize_t, kinds: cython.uint) -> cython.uint:
    """The kinds of character in a word, and how it starts."""
    if length == 0:
        return 0
    first: cython.pointer[Character] = character(word[0])
    if first.flags & characters.UNSPACED:
        # Without case, length is what tells a name from an idiom.
        numeral: cython.uint = first.flags & characters.NUMERIC
        return min(length, 5) << 16 | numeral
    if first.kind == characters.LOWER:
        kinds &= ~(1 << characters.UPPER)
    return kinds


def backoff_keys(words: Sequence[str]) -> tuple[Array, Array, Array]:
    """For each word: its caseless key, its other keys that are no suffix, and its suffixes' keys.

    The suffixes are in order of length, from 0. A key of 0 is none.
    """
    import numpy as np

    caseless, initials = np.zeros((2, len(words)), np.uint64)
    suffixes = np.zeros((len(words), 1 + LONGEST_SUFFIX), np.uint64)
    row: cython.p_ulonglong = cython.cast(cython.p_ulonglong, address_of(suffixes))
    text: Buffer = Buffer()
    spelling = cython.declare(Spelling)
    i: cython.int
    for number, word in enumerate(words):
        _read_spelling(codes_of(word, text), len(word), cython.address(spelling))
        caseless[number], initials[number] = spelling.caseless, spelling.initial
        for i in range(spelling.longest + 1):
            row[i] = spelling.suffixes[i]
        row += 1 + LONGEST_SUFFIX
    return caseless, np.stack([np.full_like(initials, _ANY_RARE_WORD), initials], 1), suffixes
