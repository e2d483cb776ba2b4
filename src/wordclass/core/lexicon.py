"""How often each training word had each label. Words are kept as their hashes."""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.wordclass.core.hashing import hash_text
from cython.cimports.wordclass.core.lexicon import Entry, Sighting
from cython.cimports.wordclass.core.memory import address_of
from cython.cimports.wordclass.core.records import GivenWords
from cython.cimports.wordclass.core.table import Table, find

from wordclass.core.section import Section
from wordclass.core.table import build_table
from wordclass.errors import ModelError


class Lexicon:
    def __init__(self, section: Section, label_count: int, name: str = "lexicon") -> None:
        self._table = Table(section, name)
        self._array = section.array(f"{name}.sightings", "I")
        self._sightings = cython.cast(cython.pointer[Sighting], address_of(self._array))
        self._sighting_count = len(self._array) // 2
        self._label_count = label_count

    def entry(self, key: cython.ulonglong) -> Entry:
        """What is known of the word whose ``hash_text`` is ``key``; a damaged entry is unseen."""
        values: cython.p_uint = find(cython.address(self._table.slots), key)
        first: cython.size_t = values[0]
        size: cython.size_t = values[1]
        unseen: Entry = Entry(self._sightings, 0, 0)
        if size > self._label_count or first + size > self._sighting_count:
            return unseen
        entry: Entry = Entry(self._sightings + first, size, 0)
        i: cython.size_t
        for i in range(size):
            if entry.sightings[i].label >= self._label_count or entry.sightings[i].count == 0:
                return unseen
            entry.total += entry.sightings[i].count
        return entry

    def counts(self, word: str) -> dict[int, int]:
        """The word's count for each label, commonest first."""
        keys = word_keys([word])
        entry: Entry = self.entry(keys[0])
        return {entry.sightings[i].label: entry.sightings[i].count for i in range(entry.size)}

    def sightings(self) -> tuple[Any, Any, Any]:
        """Keys, labels and counts, as ``build_lexicon`` takes them."""
        import numpy as np

        keys, values = self._table.items()
        order = np.argsort(values[:, 0])
        if 2 * int(values[:, 1].sum(dtype=np.uint64)) != len(self._array):
            raise ModelError("the model is damaged: its lexicon does not add up")
        pairs = np.asarray(self._array).reshape(-1, 2)
        return np.repeat(keys[order], values[order, 1]), pairs[:, 0], pairs[:, 1]


def word_keys(words: Sequence[str]) -> memoryview:
    """Each word's key in a lexicon."""
    tokens: GivenWords = GivenWords([words])
    array = memoryview(bytearray(8 * tokens.count)).cast("Q")
    keys: cython.p_ulonglong = cython.cast(cython.p_ulonglong, address_of(array))
    for i in range(tokens.count):
        start: cython.uint = tokens.items[i].start
        keys[i] = hash_text(tokens.codes + start, tokens.items[i].end - start)
    return array


def build_lexicon(keys: Any, labels: Any, counts: Any, name: str = "lexicon") -> dict[str, Any]:
    """A ``Lexicon``'s arrays, from parallel NumPy arrays. Counts of a repeated pair add up."""
    import numpy as np

    words, word_numbers = np.unique(keys, return_inverse=True)
    pairs, pair_numbers = np.unique(
        word_numbers.astype(np.int64) << 16 | labels, return_inverse=True
    )
    totals = np.bincount(pair_numbers, counts, len(pairs)).astype(np.int64)
    order = np.argsort((pairs >> 16 << 32) - totals, kind="stable")
    sizes = np.bincount(pairs >> 16, minlength=len(words))
    values = np.stack([np.cumsum(sizes) - sizes, sizes, np.zeros_like(sizes)], axis=1)
    sightings = np.stack([pairs[order] & 0xFFFF, totals[order]], axis=1).astype(np.uint32)
    return {**build_table(name, words, values), f"{name}.sightings": sightings}
