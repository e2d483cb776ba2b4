"""A read-only map from 64-bit hashes to three 32-bit values, used straight from a model file.

The hash is perfect, after PTHash (Pibiri and Trani 2021): keys fall into small buckets, and each
bucket stores a *pilot* that sends its keys to free slots. A look-up is two reads and no branch,
and it stays inside the arrays whatever they hold.

A slot holds its key's low half. Only ``items`` needs the high half, which a small table keeps as it
is. A large one keeps *traces*, from which it follows, and which are a quarter smaller when zipped.
"""

import cython
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.perfect_hash import (
    Slots,
    bucket_of,
    salt_of,
    slot_of,
    spread,
)

from wordclass.errors import ModelError
from wordclass.section import Array, Arrays, Section

_PILOT_FACTOR, _SLOT_FACTOR = salt_of(1), spread(1)
_KEYS_PER_BUCKET = 4
_SPARE_SLOTS = 1.08
_ZEROS = bytes(16)
_MANY_SLOTS = 1 << 16  # with more, fewer than that many hashes share a slot


class Table:
    slots: Slots

    def __init__(self, section: Section, name: str) -> None:
        self._pilots = section.array(f"{name}.pilots", "H")
        self._rows = section.array(f"{name}.rows", "I")
        count = len(self._rows) // 4
        if f"{name}.traces" in section.arrays:
            self._traces = section.array(f"{name}.traces", "H", 2 * count)
        else:
            self._high_halves = section.array(f"{name}.tops", "I", count)
        section.array(f"{name}.rows", "I", 4 * count)
        if not (self._pilots and self._rows):
            raise ModelError(f"the table {name!r} is empty")
        self.slots.pilots = cython.cast(cython.p_ushort, address_of(self._pilots))
        self.slots.rows = cython.cast(cython.p_uint, address_of(self._rows))
        self.slots.zeros = cython.cast(cython.p_uint, address_of(_ZEROS))
        self.slots.bucket_count = len(self._pilots)
        self.slots.slot_count = count

    def items(self) -> tuple[Array, Array]:
        """The keys and their rows of values, as ``build_table`` took them but in another order."""
        import numpy as np

        rows = np.asarray(self._rows).reshape(-1, 4)
        if self._traces is None:
            keys = np.asarray(self._high_halves).astype(np.uint64) << np.uint64(32) | rows[:, 0]
        else:
            keys = _traced_keys(rows[:, 0], *np.asarray(self._traces).reshape(2, -1))
        return keys[keys != 0], rows[keys != 0, 1:]


def build_table(name: str, keys: Array, values: Array) -> Arrays:
    """The arrays of a ``Table``, from distinct scrambled keys and three values for each."""
    import numpy as np

    keys = np.asarray(keys, np.uint64)
    pilots, slots, slot_count = place_keys(keys)
    rows = np.zeros((slot_count, 4), np.uint32)
    rows[slots, 0] = keys.astype(np.uint32)
    rows[slots, 1:] = np.asarray(values).reshape(-1, 3)
    arrays = {f"{name}.pilots": pilots, f"{name}.rows": rows}
    if slot_count > _MANY_SLOTS:
        own = pilots[(keys >> 32) * len(pilots) >> 32]
        hashes = (keys ^ own * np.uint64(_PILOT_FACTOR)) * np.uint64(_SLOT_FACTOR) >> 32
        traces = arrays[f"{name}.traces"] = np.zeros((2, slot_count), np.uint16)
        traces[:, slots] = own, 1 + hashes - _first_hashes(slot_count)[slots]
    else:
        high_halves = arrays[f"{name}.tops"] = np.zeros(slot_count, np.uint32)
        high_halves[slots] = keys >> 32
    return arrays


def place_keys(keys: Array) -> tuple[Array, Array, int]:
    """The buckets' pilots, the slot of each of the distinct keys, and the number of slots."""
    import numpy as np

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
            slots[order] = slots.copy()
            return pilots, slots, slot_count


def _first_hashes(slot_count: int) -> Array:
    """The least of the 32-bit hashes that ``slot_of`` scales to each slot."""
    import numpy as np

    firsts: Array = ((np.arange(slot_count, dtype=np.uint64) << 32) + slot_count - 1) // slot_count
    return firsts


def _traced_keys(low_halves: Array, pilots: Array, places: Array) -> Array:
    """Run ``slot_of`` backwards. ``places`` count each hash among its slot's, and 0 is none."""
    import numpy as np

    salts = pilots * np.uint64(_PILOT_FACTOR)
    low = (low_halves ^ salts) & 0xFFFFFFFF
    hashes = _first_hashes(len(places)) + places - 1
    high = (hashes - (low * np.uint64(_SLOT_FACTOR) >> 32)) * pow(_SLOT_FACTOR, -1, 1 << 32)
    return np.where(places, (high << 32 | low) ^ salts, 0)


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
