"""Each character's row of attributes, and the sum of the early templates at each gap.

Every step is a pass over a block of text with no branch that depends on it, so that reads of the
table overlap instead of waiting for one another.
"""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.wordclass.core.memory import Buffer, prefetch
from cython.cimports.wordclass.core.table import Slots, Table, locate, values_at
from cython.cimports.wordclass.perceptron.gaps import NOTE
from cython.cimports.wordclass.perceptron.templates import Template, Templates, family_key
from cython.cimports.wordclass.text.folding import narrow
from cython.cimports.wordclass.text.unspaced.rows import (
    CHAR,
    IS_KNOWN,
    IS_LISTED,
    KIND,
    KNOWN,
    LISTED,
    PAD,
    RUN_FAMILIES,
    STRIDE,
    longer_run_flag,
)
from cython.cimports.wordclass.text.unspaced.rules import END

from wordclass.perceptron.templates import atoms_of
from wordclass.text.unspaced.features import ATTRIBUTES, EARLY, RUNS


def families_of(templates: tuple[str, ...]) -> list[str]:
    """One template for each family, shifted so that it starts at +0. ``RUNS`` come first."""
    shifted = [
        " ".join([f"{name}{offset - atoms[0][1]:+}" for name, offset in atoms])
        for atoms in map(atoms_of, templates)
    ]
    return list(dict.fromkeys([*RUNS, *shifted]))


class Rows:
    """Positions count from the first blank row, so the text's first character is at ``PAD``."""

    first: cython.p_uint

    def __init__(self, table: Table) -> None:
        self._table, self._memory = table, Buffer()
        self._families = Templates(families_of(EARLY), ATTRIBUTES)

    def describe(
        self, text: cython.p_uint, kinds: cython.p_uchar, length: cython.Py_ssize_t
    ) -> cython.int:
        """Fill the rows from ``first`` on, all but their decisions."""
        self._make_room(length)
        row: cython.p_uint = self.first
        i: cython.Py_ssize_t
        for i in range(length):
            # The end of a sentence reads like white space and like the edge of the text.
            inside: cython.uint = -cython.cast(cython.uint, kinds[i] > END)
            row[CHAR], row[KIND] = narrow(text[i]) & inside, kinds[i] & inside
            row += STRIDE
        self._look_up(0)
        self._look_up_longer_runs()
        self._measure_words()
        return 0

    def sum_early(self, sums: cython.p_int) -> cython.void:
        """Write the score of the gap before each character to ``sums``."""
        family_count: cython.Py_ssize_t = self._families.count
        count: cython.Py_ssize_t = self._count
        family: cython.Py_ssize_t
        for family in range(RUN_FAMILIES, family_count):
            self._look_up(family)
        # A slot's lanes 5 to 1 belong to the gap one back from its position, to three ahead.
        back: cython.int = 0
        here: cython.int = 0
        ahead: cython.int = 0
        two_ahead: cython.int = 0
        i: cython.Py_ssize_t
        for i in range(count):
            three_ahead: cython.int = 0
            for family in range(family_count):
                lanes: cython.p_short = self._slots[family * count + i]
                back += lanes[5]
                here += lanes[4]
                ahead += lanes[3]
                two_ahead += lanes[2]
                three_ahead += lanes[1]
            sums[max(i - 1 - PAD, 0)] = back
            back, here, ahead, two_ahead = here, ahead, two_ahead, three_ahead

    def _make_room(self, length: cython.Py_ssize_t) -> cython.int:
        count: cython.Py_ssize_t = PAD + length + 1
        row_size: cython.size_t = 4 * STRIDE
        slot_count: cython.size_t = self._families.count * count
        size: cython.size_t = 8 * slot_count + (16 + 8) * count + row_size * (count + PAD)
        self._count = count
        self._keys = cython.cast(cython.p_ulonglong, self._memory.reserve(size))
        self._slots = cython.cast(cython.pointer[cython.p_short], self._keys + 2 * count)
        self._places = cython.cast(cython.p_int, self._slots + slot_count)
        self.first = cython.cast(cython.p_uint, self._places + 2 * count) + PAD * STRIDE
        memset(self.first - PAD * STRIDE, 0, PAD * row_size)
        memset(self.first + length * STRIDE, 0, (1 + PAD) * row_size)
        return 0

    def _look_up(self, family: cython.Py_ssize_t) -> cython.void:
        """Find a family's slot at every position."""
        table: Slots = self._table.slots
        shape: Template = self._families.items[family]
        rows: cython.p_uint = self.first - PAD * STRIDE
        keys: cython.p_ulonglong = self._keys
        slots: cython.pointer[cython.p_short] = self._slots + family * self._count
        i: cython.Py_ssize_t
        for i in range(self._count):
            keys[i] = family_key(cython.address(shape), rows + i * STRIDE)
            slots[i] = cython.cast(cython.p_short, locate(cython.address(table), keys[i]))
            prefetch(slots[i])
        for i in range(self._count):
            slots[i] = _confirm(cython.address(table), slots[i], keys[i])

    def _look_up_longer_runs(self) -> cython.void:
        """Find the runs of three and four characters that their first pair does not rule out."""
        table: Slots = self._table.slots
        rows: cython.p_uint = self.first - PAD * STRIDE
        keys: cython.p_ulonglong = self._keys
        places: cython.p_int = self._places
        slots: cython.pointer[cython.p_short] = self._slots
        count: cython.Py_ssize_t = self._count
        hopes: cython.Py_ssize_t = 0
        family: cython.Py_ssize_t
        i: cython.Py_ssize_t
        for family in range(1, RUN_FAMILIES):
            shape: Template = self._families.items[family]
            earlier: cython.Py_ssize_t = hopes
            for i in range(count):
                last: cython.uint = rows[(i + family + 1) * STRIDE + CHAR]
                slots[family * count + i] = cython.cast(cython.p_short, table.nothing)
                places[hopes] = i
                hopes += slots[i][NOTE] & longer_run_flag(family + 2, last) != 0
            for i in range(earlier, hopes):
                keys[i] = family_key(cython.address(shape), rows + places[i] * STRIDE)
                places[i] += family * count
                slot: cython.p_uint = locate(cython.address(table), keys[i])
                slots[places[i]] = cython.cast(cython.p_short, slot)
                prefetch(slot)
        for i in range(hopes):
            slots[places[i]] = _confirm(cython.address(table), slots[places[i]], keys[i])

    def _measure_words(self) -> cython.void:
        """Fill ``known`` and ``listed``. Each length is 0 for none, or one less than a word's."""
        count: cython.Py_ssize_t = self._count
        slots: cython.pointer[cython.p_short] = self._slots
        row: cython.p_uint = self.first - PAD * STRIDE
        recent: cython.uint = 0  # a byte for each of the last four positions
        i: cython.Py_ssize_t
        for i in range(count):
            # Two bits for each length, one for each list.
            starts: cython.uint = (
                slots[i][NOTE] & (IS_KNOWN | IS_LISTED)
                | (slots[count + i][NOTE] & (IS_KNOWN | IS_LISTED)) << 2
                | (slots[2 * count + i][NOTE] & (IS_KNOWN | IS_LISTED)) << 4
            )
            ends: cython.uint = recent >> 8 & 0x03 | recent >> 16 & 0x0C | recent >> 24 & 0x30
            spans: cython.uint = recent & 0x3F | recent >> 8 & 0x3C | recent >> 16 & 0x30
            both: cython.uint = _LONGEST[ends] << 4 | _LONGEST[spans] << 2 | _LONGEST[starts]
            row[KNOWN], row[LISTED] = both & 0xFF, both >> 8
            recent = recent << 8 | starts
            row += STRIDE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _confirm(
    table: cython.pointer[Slots], slot: cython.p_short, key: cython.ulonglong
) -> cython.p_short:
    return cython.cast(cython.p_short, values_at(table, cython.cast(cython.p_uint, slot), key))


# From the two bits for each length to the longest known word and, a byte up, the longest listed.
_LONGEST = cython.declare(cython.ushort[64])  # type: ignore[misc, valid-type]
for _bits in range(64):
    _LONGEST[_bits] = ((_bits & 0x15).bit_length() + 1) // 2 | (_bits & 0x2A).bit_length() // 2 << 8
