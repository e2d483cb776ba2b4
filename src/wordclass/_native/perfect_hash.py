"""A read-only map from 64-bit hashes to three 32-bit values, used straight from a model file.

The hash is perfect, after PTHash (Pibiri and Trani 2021): keys fall into small buckets, and each
bucket stores a *pilot* that sends its keys to free slots. A look-up is two reads and no branch,
and it stays inside the arrays whatever they hold.
"""

import cython
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.perfect_hash import Slots, bucket_of, slot_of

from wordclass.errors import ModelError
from wordclass.section import Array, Arrays, Section

_KEYS_PER_BUCKET = 4
_SPARE_SLOTS = 1.08
_ZEROS = bytes(16)


class Table:
    slots: Slots

    def __init__(self, section: Section, name: str) -> None:
        self._pilots = section.array(f"{name}.pilots", "H")
        self._high_halves = section.array(f"{name}.tops", "I")
        self._rows = section.array(f"{name}.rows", "I", 4 * len(self._high_halves))
        if not (self._pilots and self._rows):
            raise ModelError(f"the table {name!r} is empty")
        self.slots.pilots = cython.cast(cython.p_ushort, address_of(self._pilots))
        self.slots.rows = cython.cast(cython.p_uint, address_of(self._rows))
        self.slots.zeros = cython.cast(cython.p_uint, address_of(_ZEROS))
        self.slots.bucket_count = len(self._pilots)
        self.slots.slot_count = len(self._high_halves)

    def items(self) -> tuple[Array, Array]:
        """The keys and their rows of values, as ``build_table`` took them but in another order."""
        import numpy as np

        rows = np.asarray(self._rows).reshape(-1, 4)
        keys = np.asarray(self._high_halves).astype(np.uint64) << np.uint64(32) | rows[:, 0]
        return keys[keys != 0], rows[keys != 0, 1:]


def build_table(name: str, keys: Array, values: Array) -> Arrays:
    """The arrays of a ``Table``, from distinct scrambled keys and three values for each."""
    import numpy as np

    keys = np.asarray(keys, np.uint64)
    order = np.argsort(keys)
    keys = keys[order]
    if (keys[1:] == keys[:-1]).any():
        raise ValueError("a table's keys must be distinct")
    pilots = np.zeros(len(keys) // _KEYS_PER_BUCKET + 1, np.uint16)
    slots = np.zeros(len(keys), np.uint32)
    slot_count = len(keys) + 8
    while True:
        slot_count = int(slot_count * _SPARE_SLOTS) + 1
        if _place(keys, pilots, slots, slot_count):
            break
    rows = np.zeros((slot_count, 4), np.uint32)
    high_halves = np.zeros(slot_count, np.uint32)
    rows[slots, 0] = keys.astype(np.uint32)
    rows[slots, 1:] = np.asarray(values).reshape(-1, 3)[order]
    high_halves[slots] = keys >> np.uint64(32)
    return {f"{name}.pilots": pilots, f"{name}.rows": rows, f"{name}.tops": high_halves}


def _place(
    sorted_keys: Array, pilot_array: Array, slot_array: Array, slot_count: cython.size_t
) -> bool:
    """Find every bucket's pilot, the fullest first; false if some bucket has none."""
    import numpy as np

    keys: cython.p_ulonglong = cython.cast(cython.p_ulonglong, address_of(sorted_keys))
    pilots: cython.p_ushort = cython.cast(cython.p_ushort, address_of(pilot_array))
    slots: cython.p_uint = cython.cast(cython.p_uint, address_of(slot_array))
    bucket_count: cython.size_t = len(pilot_array)
    size_array = np.zeros(bucket_count, np.int64)
    sizes: cython.p_longlong = cython.cast(cython.p_longlong, address_of(size_array))
    i: cython.Py_ssize_t
    for i in range(len(sorted_keys)):
        sizes[bucket_of(keys[i], bucket_count)] += 1

    first_array = np.cumsum(size_array) - size_array
    order_array = np.argsort(-size_array, kind="stable").astype(np.int64)
    taken_array = np.zeros(slot_count, np.uint8)
    firsts: cython.p_longlong = cython.cast(cython.p_longlong, address_of(first_array))
    order: cython.p_longlong = cython.cast(cython.p_longlong, address_of(order_array))
    taken: cython.p_uchar = cython.cast(cython.p_uchar, address_of(taken_array))
    for i in range(len(order_array)):
        first: cython.longlong = firsts[order[i]]
        pilot: cython.int = _pilot(keys + first, sizes[order[i]], slots + first, taken, slot_count)
        if pilot < 0:
            return False
        pilots[order[i]] = pilot
    return True


@cython.cfunc
@cython.exceptval(check=False)
def _pilot(
    keys: cython.p_ulonglong,
    count: cython.Py_ssize_t,
    slots: cython.p_uint,
    taken: cython.p_uchar,
    slot_count: cython.size_t,
) -> cython.int:
    pilot: cython.int
    i: cython.Py_ssize_t
    for pilot in range(0x10000):
        placed: cython.Py_ssize_t = 0
        while placed < count:
            slots[placed] = slot_of(keys[placed], pilot, slot_count)
            if taken[slots[placed]]:
                break
            taken[slots[placed]] = True
            placed += 1
        if placed == count:
            return pilot
        for i in range(placed):
            taken[slots[i]] = False
    return -1
