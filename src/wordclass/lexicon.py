"""How often each training word had each label. Words are kept as their hashes.

A word's three values in the table are where its list of counts starts, the list's length, and 0.
A word with one label needs no second memory read: its values are the label, the count, and 1.
"""

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native.hashing import hash_text
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.perfect_hash import Table, find, locate
from cython.cimports.wordclass._native.tokens import PretokenizedText
from cython.cimports.wordclass.lexicon import Entry, LabelCount

from wordclass._native.perfect_hash import build_table
from wordclass.errors import ModelError
from wordclass.section import Array, Arrays, Section


class Lexicon:
    def __init__(self, section: Section, label_count: int, name: str = "lexicon") -> None:
        self._table = Table(section, name)
        self._array = section.array(f"{name}.sightings", "I")
        self._lists = cython.cast(cython.pointer[LabelCount], address_of(self._array))
        self._list_length = len(self._array) // 2
        self._label_count = label_count

    def entry(self, key: cython.ulonglong) -> Entry:
        """What is known of the word whose ``hash_text`` is ``key``; a damaged entry is unseen."""
        values: cython.p_uint = find(cython.address(self._table.slots), key)
        unseen: Entry = Entry(self._lists, 0, 0)
        entry: Entry = Entry(cython.cast(cython.pointer[LabelCount], values), 1, 0)
        has_one_label: cython.uint = values[2]
        if not has_one_label:
            first: cython.size_t = values[0]
            size: cython.size_t = values[1]
            if size > self._label_count or first + size > self._list_length:
                return unseen
            entry = Entry(self._lists + first, size, 0)
        i: cython.Py_ssize_t
        for i in range(entry.size):
            if entry.counts[i].label >= self._label_count or entry.counts[i].count == 0:
                return unseen
            entry.total += entry.counts[i].count
        return entry

    def look_ahead(self, key: cython.ulonglong) -> cython.void:
        """Start the memory read that ``entry`` will need."""
        prefetch(locate(cython.address(self._table.slots), key))

    def look_further(self, key: cython.ulonglong) -> cython.void:
        """A while after ``look_ahead``, start the read of the word's list of counts."""
        values: cython.p_uint = find(cython.address(self._table.slots), key)
        prefetch(self._lists + values[0])

    def counts(self, word: str) -> dict[int, int]:
        """The word's count for each label, commonest first."""
        keys = word_keys([word])
        entry: Entry = self.entry(keys[0])
        return {entry.counts[i].label: entry.counts[i].count for i in range(entry.size)}

    def items(self) -> tuple[Array, Array, Array]:
        """Keys, labels and counts, as ``build_lexicon`` takes them."""
        import numpy as np

        keys, values = self._table.items()
        alone = values[:, 2] != 0
        listed = np.flatnonzero(~alone)[np.argsort(values[~alone, 0])]
        if 2 * int(values[listed, 1].sum(dtype=np.uint64)) != len(self._array):
            raise ModelError("the model is damaged: its lexicon does not add up")
        pairs = np.concatenate([values[alone, :2], np.asarray(self._array).reshape(-1, 2)])
        keys = np.concatenate([keys[alone], np.repeat(keys[listed], values[listed, 1])])
        if (pairs[:, 0] >= self._label_count).any():
            raise ModelError("the model is damaged: its lexicon has a label that is out of range")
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


def build_lexicon(keys: Array, labels: Array, counts: Array, name: str = "lexicon") -> Arrays:
    """A ``Lexicon``'s arrays, from parallel NumPy arrays. Counts of a repeated pair add up."""
    import numpy as np

    words, word_numbers = np.unique(keys, return_inverse=True)
    pairs, pair_numbers = np.unique(
        word_numbers.astype(np.int64) << 16 | labels, return_inverse=True
    )
    totals = np.bincount(pair_numbers, counts, len(pairs)).astype(np.int64)
    order = np.argsort((pairs >> 16 << 32) - totals, kind="stable")
    sizes = np.bincount(pairs >> 16, minlength=len(words))
    label_counts = np.stack([pairs[order] & 0xFFFF, totals[order]], axis=1).astype(np.uint32)
    alone, listed = sizes == 1, np.where(sizes == 1, 0, sizes)
    values = np.stack([np.cumsum(listed) - listed, sizes, alone], axis=1)
    values[alone, :2] = label_counts[np.repeat(alone, sizes)]
    lists = label_counts[np.repeat(~alone, sizes)]
    return {**build_table(name, words, values), f"{name}.sightings": lists}
