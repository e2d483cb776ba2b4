"""A trained tagger's 16-bit weights, laid out to be used straight from the model file.

Most features have weights for three labels or fewer, and hold them in their slot of the hash
table. Otherwise the slot points to a list of weights or, if there are many, to a row with one for
every label. ``weights.pxd`` reads the three forms.
"""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.perfect_hash import Table, find
from cython.cimports.wordclass.perceptron.weights import DENSE, LISTED, Store, Weight, add_feature

from wordclass._native.memory import mapped_file_of, release_pages, zeroed
from wordclass._native.perfect_hash import build_table
from wordclass.errors import ModelError
from wordclass.section import Array, Arrays, Section


def _row_width(label_count: int) -> int:
    """Rows are whole vector registers long."""
    return (label_count + 7) // 8 * 8


class PackedWeights:
    store: Store
    is_in_huge_pages: cython.bint

    def __init__(self, section: Section, label_count: int) -> None:
        self._table = Table(section, "weights")
        self._lists = section.array("weights.lists", "I")
        self._rows = section.array("weights.dense", "h")
        self.store.slots = self._table.slots
        self.store.lists = cython.cast(cython.pointer[Weight], address_of(self._lists))
        self.store.rows = cython.cast(cython.p_short, address_of(self._rows))
        self.store.list_length = len(self._lists)
        self.store.width = _row_width(label_count)
        self.store.row_count = len(self._rows) // self.store.width

    def move_to_huge_pages(self) -> None:
        """Read from a copy: in a mapped file, address translation is half of a look-up's cost.

        The original stays valid for any thread that is using it.
        """
        was_moved, self.is_in_huge_pages = self.is_in_huge_pages, True
        if not was_moved and (file := mapped_file_of(self._rows)) is not None:
            arrays = self._table._rows, self._table._pilots, self._lists, self._rows
            self._copy = zeroed(sum([array.nbytes + 64 for array in arrays]))
            copies = cython.declare(cython.p_void[4])  # type: ignore[type-arg, valid-type]
            end: cython.p_char = cython.cast(cython.p_char, address_of(self._copy))
            for i, array in enumerate(arrays):
                size: cython.size_t = array.nbytes
                copies[i] = memcpy(end, address_of(array), size)
                end += size + -size % 64
            self.store.slots.rows = cython.cast(cython.p_uint, copies[0])
            self.store.slots.pilots = cython.cast(cython.p_ushort, copies[1])
            self.store.lists = cython.cast(cython.pointer[Weight], copies[2])
            self.store.rows = cython.cast(cython.p_short, copies[3])
            release_pages(file)

    def of_feature(self, key: int) -> memoryview:
        """The feature's weight for each label."""
        row = memoryview(bytearray(2 * self.store.width)).cast("h")
        values: cython.p_uint = find(cython.address(self.store.slots), key)
        add_feature(
            cython.address(self.store), values, cython.cast(cython.p_short, address_of(row))
        )
        return row

    def unpack(self) -> tuple[Array, Array, Array]:
        """The key, label and value of every weight that is not 0."""
        import numpy as np

        keys, values = self._table.items()
        form = values[:, 0] & 0xFFFF
        inline, listed, dense = form < DENSE, form == LISTED, form == DENSE
        if (
            values[listed, 2].sum(dtype=np.uint64) != len(self._lists)
            or len(self._rows) % self.store.width
            or (values[dense, 1] >= self.store.row_count).any()
        ):
            raise ModelError("the model is damaged: its weights do not add up")
        order = np.argsort(values[listed, 1])
        sparse_keys = np.concatenate(
            [np.repeat(keys[inline], 3), np.repeat(keys[listed][order], values[listed, 2][order])]
        )
        sparse = np.concatenate([values[inline].ravel(), np.asarray(self._lists)])
        sparse_labels, sparse_values = sparse.view(np.uint16)[::2], sparse.view(np.int16)[1::2]
        used = sparse_values != 0
        rows = np.asarray(self._rows).reshape(-1, self.store.width)[values[dense, 1]]
        numbers, labels = np.nonzero(rows)
        return (
            np.concatenate([sparse_keys[used], keys[dense][numbers]]),
            np.concatenate([sparse_labels[used], labels]),
            np.concatenate([sparse_values[used], rows[numbers, labels]]),
        )


def pack_weights(keys: Array, labels: Array, values: Array, label_count: int) -> Arrays:
    """The arrays of ``PackedWeights``, from int16 weights with each key's side by side."""
    import numpy as np

    width = _row_width(label_count)
    first = np.ones(len(keys), bool)
    first[1:] = keys[1:] != keys[:-1]
    starts, feature = np.flatnonzero(first), np.cumsum(first) - 1
    sizes = np.diff(starts, append=len(keys))
    inline = sizes <= 3
    dense = ~inline & (8 * sizes >= width)
    listed = ~inline & ~dense
    pairs = labels.astype(np.uint32) | values.view(np.uint16).astype(np.uint32) << 16

    slots = np.zeros((len(starts), 3), np.uint32)
    chosen = np.flatnonzero(inline[feature])
    slots[feature[chosen], chosen - starts[feature[chosen]]] = pairs[chosen]

    slots[listed, 0] = LISTED
    slots[listed, 1] = np.cumsum(sizes[listed]) - sizes[listed]
    slots[listed, 2] = sizes[listed]

    rows = np.zeros((dense.sum(), width), np.int16)
    slots[dense, 0] = DENSE
    slots[dense, 1] = np.arange(len(rows))
    chosen = dense[feature]
    rows[slots[feature[chosen], 1], labels[chosen]] = values[chosen]
    return {
        **build_table("weights", keys[starts], slots),
        "weights.lists": pairs[listed[feature]],
        "weights.dense": rows,
    }
