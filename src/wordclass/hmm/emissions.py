"""Which labels a word may have, and how likely the word is under each.

With add-one smoothing every label is a candidate. Otherwise P(label | word) blends the word's own
counts with those of ever vaguer clues (Witten and Bell 1991), and Bayes' rule turns it round.
"""

import cython
from cython.cimports.wordclass._native.characters import codes_of
from cython.cimports.wordclass._native.hashing import hash_text
from cython.cimports.wordclass._native.memory import Buffer, address_of, prefetch
from cython.cimports.wordclass._native.perfect_hash import Table, find, locate
from cython.cimports.wordclass.hmm.emissions import (
    CACHE_MASK,
    MOST_CANDIDATES,
    CachedWord,
    Candidates,
    candidates_of,
)
from cython.cimports.wordclass.hmm.unknown_words import ANY_RARE_WORD, Clues, read_clues
from cython.cimports.wordclass.lexicon import Entry, Lexicon

from wordclass._native.memory import zeroed
from wordclass.section import Section

# For each label that it was seen with, how many sightings a clue leaves to the next vaguer one.
_WORD_DOUBT = cython.declare(cython.float, 0.5)
_CASELESS_DOUBT = cython.declare(cython.float, 1)
_SUFFIX_DOUBT = cython.declare(cython.float, 2.5)
# However common "bush" is, "Bush" may be a name.
_CASELESS_MOST = cython.declare(cython.float, 0.8)
# A first character says no more than the last ones do.
_INITIAL_MOST = cython.declare(cython.float, 0.5)
# A label is a candidate if its probability is at least this share of the likeliest one's.
_LEAST_SHARE = cython.declare(cython.float, 0.02)


class Emissions:
    """The cache makes an instance belong to one thread."""

    _size: cython.Py_ssize_t

    def __init__(self, section: Section, label_count: int) -> None:
        self._label_count = label_count
        self._lexicon = Lexicon(section, label_count)
        self._add_one = section.setting("smoothing", str) == "add-one"
        self._word_types = section.integer("word_types", 1, 2**32)
        if not self._add_one:
            self._clues = Lexicon(section, label_count, "clues")
            self._clue_table = Table(section, "clues")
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
        clues = cython.declare(Clues)
        read_clues(codes, len(word), cython.address(clues))
        length = max(self._longest_known(cython.address(clues)), 0)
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
            label = entry.sightings[i].label
            seen: cython.double = entry.sightings[i].count
            self._values[label] = (seen + 1) / (self._label_totals[label] + self._word_types)
        return Candidates(self._labels, self._values, self._label_count)

    def _estimate(
        self, entry: Entry, word: cython.p_uint, length: cython.Py_ssize_t
    ) -> cython.void:
        """Put P(label | word) in ``_values``. Each clue takes a share of what is left."""
        if _trust(entry, _WORD_DOUBT) > 1 - _LEAST_SHARE:
            self._add_counts(entry, 1)
            return
        clues = cython.declare(Clues)
        read_clues(word, length, cython.address(clues))
        prefetch(locate(cython.address(self._clue_table.slots), clues.caseless))
        longest: cython.int = self._longest_known(cython.address(clues))
        prefetch(self.cache + (clues.suffixes[max(longest, 0)] & CACHE_MASK))
        caseless: Entry = self._clues.entry(clues.caseless)
        guess: cython.pointer[CachedWord] = self._guess(cython.address(clues), longest)
        left: cython.float = 1 - self._add_counts(entry, _trust(entry, _WORD_DOUBT))
        trust: cython.float = min(_trust(caseless, _CASELESS_DOUBT), _CASELESS_MOST)
        left -= self._add_counts(caseless, left * trust)
        if clues.initial:
            initial: Entry = self._clues.entry(clues.initial)
            left -= self._add_counts(initial, left * _INITIAL_MOST * _trust(initial, _SUFFIX_DOUBT))
        self._add_guess(guess, left)

    def _longest_known(self, clues: cython.pointer[Clues]) -> cython.int:
        """The length of the longest suffix that the model knows; -1 if not even the shape."""
        known: cython.int = -1
        i: cython.int
        for i in range(clues.longest + 1):
            # The table alone is quicker to ask than the lexicon, which checks each entry.
            size: cython.uint = find(cython.address(self._clue_table.slots), clues.suffixes[i])[1]
            known += size != 0
        return known

    def _guess(
        self, clues: cython.pointer[Clues], length: cython.int
    ) -> cython.pointer[CachedWord]:
        """P(label | the suffix of this length). It shares the cache with the words."""
        key: cython.ulonglong = clues.suffixes[length] if length >= 0 else ANY_RARE_WORD
        cached: cython.pointer[CachedWord] = self.cache + (key & CACHE_MASK)
        if cached.key == key and cached.size:
            return cached
        entry: Entry = self._clues.entry(key)
        trust: cython.float = 1
        if length >= 0:
            trust = _trust(entry, _SUFFIX_DOUBT)
            self._add_guess(self._guess(clues, length - 1), 1 - trust)
        self._add_counts(entry, trust)
        return self._keep_likeliest(key)

    def _add_counts(self, entry: Entry, share: cython.float) -> cython.float:
        i: cython.Py_ssize_t
        for i in range(entry.size):
            self._add(entry.sightings[i].label, share / entry.total * entry.sightings[i].count)
        return share

    def _add_guess(self, guess: cython.pointer[CachedWord], share: cython.float) -> cython.void:
        i: cython.Py_ssize_t
        for i in range(guess.size):
            self._add(guess.labels[i], share * guess.probabilities[i])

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
def _trust(entry: Entry, doubt: cython.float) -> cython.float:
    """The share of the estimate that a clue's counts deserve."""
    total: cython.float = entry.total
    share: cython.float = total / (total + doubt * entry.size) if entry.size else 0
    return share
