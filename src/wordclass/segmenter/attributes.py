"""Each character's attributes, and the sum of the early templates at each gap.

Every step is a pass over a block of text with next to no branch that depends on it, so that reads
of the table overlap instead of waiting for one another. Each attribute has an array of its own,
which lets the compiler work out eight positions at once.
"""

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.marks import list_marked
from cython.cimports.wordclass._native.memory import Buffer, prefetch
from cython.cimports.wordclass._native.perfect_hash import Slots, Table, find
from cython.cimports.wordclass._native.vectors import add_eight
from cython.cimports.wordclass.language.folding import narrow
from cython.cimports.wordclass.perceptron.gaps import FLAG_LANE, LANES
from cython.cimports.wordclass.perceptron.templates import Template, Templates, family_key
from cython.cimports.wordclass.segmenter import attributes
from cython.cimports.wordclass.segmenter.attributes import (
    CACHE_SIZE,
    CHAR,
    IS_WORD,
    KINDS,
    KNOWN_BITS,
    PAD,
    STRIDE,
    WORDS,
    Probe,
    Slot,
    fetch_all,
    found_slot,
    longer_run_flag,
    start_probe,
)
from cython.cimports.wordclass.segmenter.rules import FINAL_MARK, KIND_BITS

from wordclass.segmenter.features import ATTRIBUTES, EARLY_FAMILIES

_EMPTY = cython.declare(Slot)


class CharacterRows:
    """Positions count from the first blank one, so the text's first character is at ``PAD``."""

    _starts: cython.pointer[cython.p_ushort]

    def __init__(self, table: Table) -> None:
        self._table, self._memory = table, Buffer()
        self._families = Templates(EARLY_FAMILIES, ATTRIBUTES)
        self._caches = cython.cast(
            cython.pointer[Slot], calloc((STRIDE - CHAR) * CACHE_SIZE, cython.sizeof(Slot))
        )
        if self._caches == cython.NULL:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self._caches)

    def describe(
        self, text: cython.p_uint, kinds: cython.p_uchar, length: cython.Py_ssize_t
    ) -> cython.int:
        """Work out the attributes, and in ``sums`` the score of the gap before each character."""
        self._look_up(text, kinds, length)
        self._measure_words()
        self._sum()
        return 0

    def mark_words(
        self,
        text: cython.p_uint,
        kinds: cython.p_uchar,
        length: cython.Py_ssize_t,
        sizes: cython.p_ulonglong,
        count: cython.Py_ssize_t,
    ) -> cython.int:
        """Set a bit for the length of each word that starts at the first ``count`` places."""
        self._look_up(text, kinds, length)
        family: cython.int
        i: cython.Py_ssize_t
        for family in range(attributes.RUN_FAMILIES):
            flags: cython.p_ushort = self._starts[family] + PAD
            for i in range(count):
                sizes[i] |= cython.cast(cython.uint, flags[i] & IS_WORD != 0) << family + 2
        return 0

    def copy_rows(
        self, first: cython.Py_ssize_t, count: cython.Py_ssize_t, row: cython.p_uint
    ) -> cython.void:
        """Write some characters' rows, all but their decisions. They may start at ``-PAD``."""
        i: cython.Py_ssize_t
        for i in range(PAD + first, PAD + first + count):
            row[CHAR], row[KINDS], row[WORDS] = self._chars[i], self._kinds[i], self._words[i]
            row += STRIDE

    def _look_up(
        self, text: cython.p_uint, kinds: cython.p_uchar, length: cython.Py_ssize_t
    ) -> cython.int:
        self._make_room(length)
        self._read(text, kinds, length)
        self._add_pairs()
        self._add_longer_runs()
        return 0

    def _make_room(self, length: cython.Py_ssize_t) -> cython.int:
        self._count = PAD + length + 1
        # Passes that run to a multiple of 16 have no slow remainder.
        self._rounded = (self._count + 15) & ~15
        room: cython.Py_ssize_t = self._rounded + 2 * PAD
        size: cython.size_t = cython.sizeof(Slot) + 2 * cython.sizeof(Probe) + 3 * 4 + 8 * 2
        self._totals = cython.cast(cython.pointer[Slot], self._memory.reserve(size * room))
        self._probes = cython.cast(cython.pointer[Probe], self._totals + room)
        self._threes = cython.cast(cython.p_uint, self._probes + 2 * room)
        self._fours = self._threes + room
        self._chars = self._fours + room
        shorts: cython.p_ushort = cython.cast(cython.p_ushort, self._chars + room)
        self._own_kinds = shorts + PAD
        i: cython.Py_ssize_t
        for i in range(attributes.RUN_FAMILIES):
            self._starts[i] = shorts + (1 + i) * room + PAD
        self._kinds, self._words = shorts + 4 * room, shorts + 5 * room
        self._run_flags = shorts + 6 * room
        self._marks = cython.cast(cython.p_uchar, shorts + 7 * room)
        memset(self._chars, 0, (4 + 6 * 2) * room)
        return 0

    def _read(
        self, text: cython.p_uint, kinds: cython.p_uchar, length: cython.Py_ssize_t
    ) -> cython.void:
        chars: cython.p_uint = self._chars
        own: cython.p_ushort = self._own_kinds
        recent: cython.p_ushort = self._kinds
        i: cython.Py_ssize_t
        for i in range(length):
            # The end of a sentence reads like white space and like the edge of the text.
            inside: cython.uint = -cython.cast(cython.uint, kinds[i] > FINAL_MARK)
            chars[PAD + i], own[PAD + i] = narrow(text[i]) & inside, kinds[i] & inside
        for i in range(self._rounded):
            recent[i] = own[i - 2] << 2 * KIND_BITS | own[i - 1] << KIND_BITS | own[i]

    def _add_pairs(self) -> cython.void:
        """Start each position's total with its character and the pair that begins there."""
        table: Slots = self._table.slots
        template: Template = _run_template(self._families.items, 2)
        chars: cython.p_uint = self._chars
        probes: cython.pointer[Probe] = self._probes
        caches: cython.pointer[Slot] = self._caches
        count: cython.Py_ssize_t = self._count
        i: cython.Py_ssize_t
        for i in range(count):
            start_probe(
                probes + i, cython.address(table), family_key(cython.address(template), chars + i)
            )
            prefetch(caches + (chars[i] & (CACHE_SIZE - 1)))
        fetch_all(probes, count, table)
        totals: cython.pointer[Slot] = self._totals
        starts: cython.p_ushort = self._starts[0]
        for i in range(count):
            single: cython.pointer[Slot] = caches + (chars[i] & (CACHE_SIZE - 1))
            if cython.unlikely(single.check != ~chars[i]):
                self._fill_cache(single, CHAR, chars[i])
            pair: cython.pointer[Slot] = found_slot(probes + i, cython.address(_EMPTY))
            starts[i] = pair.lanes[FLAG_LANE]
            add_eight(totals + i, single, pair)

    def _add_longer_runs(self) -> cython.void:
        """Add the runs of three and four characters that their first pair does not rule out."""
        chars: cython.p_uint = self._chars
        pairs: cython.p_ushort = self._starts[0]
        flags: cython.p_ushort = self._run_flags
        marks: cython.p_uchar = self._marks
        rounded: cython.Py_ssize_t = self._rounded
        i: cython.Py_ssize_t
        for i in range(rounded + 2 * PAD):
            flags[i] = longer_run_flag(3, chars[i])
        for i in range(rounded):
            marks[i] = pairs[i] & flags[i + 2] != 0
        three: cython.Py_ssize_t = list_marked(marks, self._count, 0, self._threes)
        for i in range(rounded):
            marks[i] = pairs[i] >> 6 & flags[i + 3] != 0
        four: cython.Py_ssize_t = list_marked(marks, self._count, 0, self._fours)
        self._start_probes(self._probes, self._threes, three, 3)
        self._start_probes(self._probes + three, self._fours, four, 4)
        fetch_all(self._probes, three + four, self._table.slots)
        self._add_all(self._probes, self._threes, three, 3)
        self._add_all(self._probes + three, self._fours, four, 4)

    def _start_probes(
        self,
        probes: cython.pointer[Probe],
        places: cython.p_uint,
        count: cython.Py_ssize_t,
        length: cython.int,
    ) -> cython.void:
        table: Slots = self._table.slots
        template: Template = _run_template(self._families.items, length)
        chars: cython.p_uint = self._chars
        i: cython.Py_ssize_t
        for i in range(count):
            start_probe(
                probes + i,
                cython.address(table),
                family_key(cython.address(template), chars + places[i]),
            )

    def _add_all(
        self,
        probes: cython.pointer[Probe],
        places: cython.p_uint,
        count: cython.Py_ssize_t,
        length: cython.int,
    ) -> cython.void:
        totals: cython.pointer[Slot] = self._totals
        starts: cython.p_ushort = self._starts[length - 2]
        i: cython.Py_ssize_t
        for i in range(count):
            place: cython.size_t = places[i]
            run: cython.pointer[Slot] = found_slot(probes + i, cython.address(_EMPTY))
            starts[place] = run.lanes[FLAG_LANE]
            add_eight(totals + place, totals + place, run)

    def _measure_words(self) -> cython.void:
        """Describe the longest words that end at each gap, cross it and start at it."""
        two: cython.p_ushort = self._starts[0]
        three: cython.p_ushort = self._starts[1]
        four: cython.p_ushort = self._starts[2]
        words: cython.p_ushort = self._words
        i: cython.Py_ssize_t
        for i in range(self._rounded):
            of_2: cython.ushort = _at_gap(two[i - 2], two[i - 1], two[i])
            of_3: cython.ushort = _at_gap(three[i - 3], three[i - 2] | three[i - 1], three[i])
            of_4: cython.ushort = _at_gap(
                four[i - 4], four[i - 3] | four[i - 2] | four[i - 1], four[i]
            )
            # The two bits of each longest length, less one, for known and for listed words.
            low: cython.ushort = of_4 | of_2 & ~of_3
            high: cython.ushort = of_4 | of_3
            known: cython.ushort = low & KNOWN_BITS | (high & KNOWN_BITS) << 1
            listed: cython.ushort = low >> 1 & KNOWN_BITS | high & KNOWN_BITS << 1
            words[i] = known | listed << 6

    def _sum(self) -> cython.void:
        totals: cython.pointer[Slot] = self._totals
        by_kinds: cython.pointer[Slot] = self._caches + (KINDS - CHAR) * CACHE_SIZE
        by_words: cython.pointer[Slot] = self._caches + (WORDS - CHAR) * CACHE_SIZE
        kinds: cython.p_ushort = self._kinds
        words: cython.p_ushort = self._words
        count: cython.Py_ssize_t = self._count
        both = cython.declare(Slot)
        i: cython.Py_ssize_t
        for i in range(count):
            first: cython.pointer[Slot] = by_kinds + kinds[i]
            second: cython.pointer[Slot] = by_words + words[i]
            if cython.unlikely(not first.check & second.check):
                self._fill_cache(first, KINDS, kinds[i])
                self._fill_cache(second, WORDS, words[i])
            add_eight(cython.address(both), first, second)
            add_eight(totals + i, totals + i, cython.address(both))
        # Lanes 5 to 1 belong to the gap one back from a slot's position, to three ahead of it.
        sums: cython.p_int = cython.cast(cython.p_int, self._probes)
        back: cython.int = 0
        here: cython.int = 0
        ahead: cython.int = 0
        two_ahead: cython.int = 0
        for i in range(count):
            lanes: cython.p_short = totals[i].lanes
            sums[i] = back + lanes[5]
            back, here, ahead = here + lanes[4], ahead + lanes[3], two_ahead + lanes[2]
            two_ahead = lanes[1]
        self.sums = sums + PAD + 1

    def _fill_cache(
        self, entry: cython.pointer[Slot], column: cython.int, value: cython.uint
    ) -> cython.void:
        """Copy out the slot of a family that reads one value, when that is first met."""
        row = cython.declare(cython.uint[STRIDE])  # type: ignore[misc]
        memset(row, 0, cython.sizeof(row))
        row[column] = value
        family: cython.int = attributes.RUN_FAMILIES + column - CHAR
        key: cython.ulonglong = family_key(self._families.items + family, row)
        memcpy(entry.lanes, find(cython.address(self._table.slots), key), 2 * LANES)
        entry.check = ~value


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _at_gap(
    ending: cython.ushort, crossing: cython.ushort, starting: cython.ushort
) -> cython.ushort:
    flags: cython.ushort = (ending & IS_WORD) << 4 | (crossing & IS_WORD) << 2 | starting & IS_WORD
    return flags


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _run_template(runs: cython.pointer[Template], length: cython.int) -> Template:
    """The template of a run, with its layout spelt out so that the compiler can specialise."""
    template: Template = runs[length - 2]
    i: cython.int
    for i in range(4):
        template.places[i] = i
        template.factors[i] *= i < length
    return template
