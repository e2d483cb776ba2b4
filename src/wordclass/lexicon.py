"""How often each training word had each label. Words are kept as their hashes.

A word's values in the table are the place and number of its sightings, and 0; or, to spare most
words a second memory read, its only label, its count, and 1.
"""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.wordclass._native.hashing import hash_text
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.perfect_hash import Table, find
from cython.cimports.wordclass._native.tokens import PretokenizedText
from cython.cimports.wordclass.lexicon import Entry, LabelCount

from wordclass._native.perfect_hash import build_table
from wordclass.errors import ModelError
from wordclass.section import Section


class Lexicon:
    def __init__(self, section: Section, label_count: int, name: str = "lexicon") -> None:
        self._table = Table(section, name)
        self._array = section.array(f"{name}.sightings", "I")
        self._sightings = cython.cast(cython.pointer[LabelCount], address_of(self._array))
        self._sighting_count = len(self._array) // 2
        self._label_count = label_count

    def entry(self, key: cython.ulonglong) -> Entry:
        """What is known of the word whose ``hash_text`` is ``key``; a damaged entry is unseen."""
        values: cython.p_uint = find(cython.address(self._table.slots), key)
        unseen: Entry = Entry(self._sightings, 0, 0)
        entry: Entry = Entry(cython.cast(cython.pointer[LabelCount], values), 1, 0)
        if not values[2]:
            first: cython.size_t = values[0]
            if values[1] > self._label_count or first + values[1] > self._sighting_count:
                return unseen
            entry = Entry(self._sightings + first, values[1], 0)
        i: cython.Py_ssize_t
        for i in range(entry.size):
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
        alone = values[:, 2] != 0
        listed = np.flatnonzero(~alone)[np.argsort(values[~alone, 0])]
        if 2 * int(values[listed, 1].sum(dtype=np.uint64)) != len(self._array):
            raise ModelError("the model is damaged: its lexicon does not add up")
        pairs = np.concatenate([values[alone, :2], np.asarray(self._array).reshape(-1, 2)])
        keys = np.concatenate([keys[alone], np.repeat(keys[listed], values[listed, 1])])
        return keys, pairs[:, 0], pairs[:, 1]


def word_keys(words: Sequence[str]) -> memoryview:
    """Each word's key in a lexicon."""
    tokens: PretokenizedText = PretokenizedText([words])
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
    sightings = np.stack([pairs[order] & 0xFFFF, totals[order]], axis=1).astype(np.uint32)
    alone, listed = sizes == 1, np.where(sizes == 1, 0, sizes)
    values = np.stack([np.cumsum(listed) - listed, sizes, alone], axis=1)
    values[alone, :2] = sightings[np.repeat(alone, sizes)]
    lists = sightings[np.repeat(~alone, sizes)]
    return {**build_table(name, words, values), f"{name}.sightings": lists}
