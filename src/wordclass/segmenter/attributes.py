"""Each character's row of attributes, and the sum of the early templates at each gap.

Every step is a pass over a block of text with next to no branch that depends on it, so that reads
of the table overlap instead of waiting for one another.
"""

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.perfect_hash import Slots, Table, find
from cython.cimports.wordclass.language.folding import narrow
from cython.cimports.wordclass.perceptron.gaps import FLAG_LANE, LANES
from cython.cimports.wordclass.perceptron.templates import Template, Templates, family_key
from cython.cimports.wordclass.segmenter import attributes
from cython.cimports.wordclass.segmenter.attributes import CHAR, PAD, STRIDE, Probe, Slot, hit_mask
from cython.cimports.wordclass.segmenter.rules import FINAL_MARK, KIND_BITS

from wordclass.segmenter.features import ATTRIBUTES, EARLY_FAMILIES


class CharacterRows:
    """Positions count from the first blank row, so the text's first character is at ``PAD``."""

    def __init__(self, table: Table) -> None:
        self._table, self._memory = table, Buffer()
        self._families = Templates(EARLY_FAMILIES, ATTRIBUTES)
        cache_count = self._families.count - attributes.RUN_FAMILIES
        self._caches = cython.cast(
            cython.pointer[Slot], calloc(cache_count * attributes.CACHE_SIZE, cython.sizeof(Slot))
        )
        if self._caches == cython.NULL:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self._caches)

    def describe(
        self, text: cython.p_uint, kinds: cython.p_uchar, length: cython.Py_ssize_t
    ) -> cython.int:
        """Fill the rows from ``first`` on, all but their decisions."""
        self._make_room(length)
        row: cython.p_uint = self.first
        recent: cython.uint = 0
        i: cython.Py_ssize_t
        for i in range(length):
            # The end of a sentence reads like white space and like the edge of the text.
            inside: cython.uint = -cython.cast(cython.uint, kinds[i] > FINAL_MARK)
            recent = (recent << KIND_BITS | kinds[i] & inside) & attributes.THREE_KINDS
            row[CHAR], row[attributes.KINDS] = narrow(text[i]) & inside, recent
            row += STRIDE
        row[attributes.KINDS] = recent << KIND_BITS & attributes.THREE_KINDS
        self._add_pairs()
        self._add_longer_runs()
        self._measure_words()
        return 0

    def sum_early(self) -> cython.p_int:
        """After ``describe``: the score of the gap before each character, in scratch memory."""
        sums: cython.p_int = cython.cast(cython.p_int, self._probes)
        i: cython.Py_ssize_t
        for i in range(attributes.RUN_FAMILIES, self._families.count):
            self._add_single(i)
        totals: cython.pointer[Slot] = self._totals
        # Lanes 5 to 1 belong to the gap one back from a slot's position, to three ahead of it.
        back: cython.int = 0
        here: cython.int = 0
        ahead: cython.int = 0
        two_ahead: cython.int = 0
        for i in range(self._count):
            lanes: cython.p_short = totals[i].lanes
            sums[i] = attributes.WEIGHT_UNIT * (back + lanes[5])
            back, here, ahead = here + lanes[4], ahead + lanes[3], two_ahead + lanes[2]
            two_ahead = lanes[1]
        return cython.cast(cython.p_int, sums + PAD + 1)

    def _make_room(self, length: cython.Py_ssize_t) -> cython.int:
        count: cython.Py_ssize_t = PAD + length + 1
        row_size: cython.size_t = 4 * STRIDE
        size: cython.size_t = cython.sizeof(Slot) + 2 * cython.sizeof(Probe) + row_size + 1
        self._count = count
        self._totals = cython.cast(cython.pointer[Slot], self._memory.reserve(size * (count + PAD)))
        self._probes = cython.cast(cython.pointer[Probe], self._totals + count)
        self.first = cython.cast(cython.p_uint, self._probes + 2 * count) + PAD * STRIDE
        self._starts = cython.cast(cython.p_uchar, self.first + (length + 1 + PAD) * STRIDE)
        memset(self.first - PAD * STRIDE, 0, PAD * row_size)
        memset(self.first + length * STRIDE, 0, (1 + PAD) * row_size)
        return 0

    def _add_pairs(self) -> cython.void:
        """Start each position's total with the slot of the pair that begins there."""
        table: Slots = self._table.slots
        template: Template = _run_template(self._families.items, 2)
        rows: cython.p_uint = self.first - PAD * STRIDE
        probes: cython.pointer[Probe] = self._probes
        totals: cython.pointer[Slot] = self._totals
        starts: cython.p_uchar = self._starts
        i: cython.Py_ssize_t
        for i in range(self._count):
            attributes.start_probe(
                probes + i, cython.address(table), cython.address(template), rows + i * STRIDE
            )
        attributes.fetch_all(probes, self._count, cython.address(table))
        memset(totals, 0, self._count * cython.sizeof(Slot))
        for i in range(self._count):
            _add(totals + i, probes[i].slot, hit_mask(probes + i))
            starts[i] = totals[i].lanes[FLAG_LANE] & (attributes.IS_KNOWN | attributes.IS_LISTED)

    def _add_longer_runs(self) -> cython.void:
        """Add the runs of three and four characters that their first pair does not rule out."""
        table: Slots = self._table.slots
        rows: cython.p_uint = self.first - PAD * STRIDE
        totals: cython.pointer[Slot] = self._totals
        starts: cython.p_uchar = self._starts
        threes: cython.pointer[Probe] = self._probes
        fours: cython.pointer[Probe] = self._probes + self._count
        three: cython.pointer[Probe] = threes
        four: cython.pointer[Probe] = fours
        i: cython.Py_ssize_t
        for i in range(self._count):
            flags: cython.uint = totals[i].lanes[FLAG_LANE]
            three.position = four.position = i
            three += flags & attributes.longer_run_flag(3, rows[(i + 2) * STRIDE + CHAR]) != 0
            four += flags & attributes.longer_run_flag(4, rows[(i + 3) * STRIDE + CHAR]) != 0
        template: Template = _run_template(self._families.items, 3)
        _start_probes(threes, three - threes, cython.address(table), cython.address(template), rows)
        template = _run_template(self._families.items, 4)
        _start_probes(fours, four - fours, cython.address(table), cython.address(template), rows)
        attributes.fetch_all(threes, three - threes, cython.address(table))
        attributes.fetch_all(fours, four - fours, cython.address(table))
        _add_all(threes, three - threes, totals, starts, 2)
        _add_all(fours, four - fours, totals, starts, 4)

    def _measure_words(self) -> cython.void:
        """Describe the longest words that end at each gap, cross it and start at it."""
        row: cython.p_uint = self.first - PAD * STRIDE
        starts: cython.p_uchar = self._starts
        recent: cython.uint = 0  # the starts of the last four positions, a byte each
        i: cython.Py_ssize_t
        for i in range(self._count):
            ends: cython.uint = attributes.words_ending(recent)
            spans: cython.uint = attributes.words_crossing(recent)
            row[attributes.WORDS] = _LONGEST[ends] << 4 | _LONGEST[spans] << 2 | _LONGEST[starts[i]]
            recent = recent << 8 | starts[i]
            row += STRIDE

    def _add_single(self, family: cython.Py_ssize_t) -> cython.void:
        """Add a family that reads one value, whose slots are copied out as they are first met."""
        template: cython.pointer[Template] = self._families.items + family
        cache: cython.pointer[Slot] = (
            self._caches + (family - attributes.RUN_FAMILIES) * attributes.CACHE_SIZE
        )
        rows: cython.p_uint = self.first - PAD * STRIDE
        values: cython.p_uint = rows + template.places[0]
        totals: cython.pointer[Slot] = self._totals
        i: cython.Py_ssize_t
        for i in range(self._count):
            value: cython.uint = values[i * STRIDE]
            entry: cython.pointer[Slot] = cache + value % attributes.CACHE_SIZE
            if entry.check != ~value:
                key: cython.ulonglong = family_key(template, rows + i * STRIDE)
                memcpy(entry.lanes, find(cython.address(self._table.slots), key), 2 * LANES)
                entry.check = ~value
            _add(totals + i, entry, -1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _run_template(runs: cython.pointer[Template], length: cython.int) -> Template:
    """The template of a run, with its layout spelt out so that the compiler can specialise."""
    template: Template = runs[length - 2]
    i: cython.int
    for i in range(4):
        template.places[i] = i * STRIDE + CHAR
        template.factors[i] *= i < length
    return template


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _start_probes(
    probes: cython.pointer[Probe],
    count: cython.Py_ssize_t,
    table: cython.pointer[Slots],
    template: cython.pointer[Template],
    rows: cython.p_uint,
) -> cython.void:
    i: cython.Py_ssize_t
    for i in range(count):
        attributes.start_probe(probes + i, table, template, rows + probes[i].position * STRIDE)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_all(
    probes: cython.pointer[Probe],
    count: cython.Py_ssize_t,
    totals: cython.pointer[Slot],
    starts: cython.p_uchar,
    shift: cython.int,
) -> cython.void:
    i: cython.Py_ssize_t
    for i in range(count):
        probe: Probe = probes[i]
        mask: cython.int = hit_mask(probes + i)
        starts[probe.position] |= (probe.slot.lanes[FLAG_LANE] & mask) << shift
        _add(totals + probe.position, probe.slot, mask)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(
    total: cython.pointer[Slot], slot: cython.pointer[Slot], mask: cython.short
) -> cython.void:
    """Add a slot's lanes, masked. On copies, this compiles to vector operations."""
    sums = cython.declare(cython.short[8])  # type: ignore[misc, valid-type]
    terms = cython.declare(cython.short[8])  # type: ignore[misc, valid-type]
    memcpy(sums, total, cython.sizeof(Slot))
    memcpy(terms, slot, cython.sizeof(Slot))
    i: cython.int
    for i in range(8):
        sums[i] += terms[i] & mask
    memcpy(total, sums, cython.sizeof(Slot))


# From the two bits for each length to the longest known word and, six bits up, the longest listed.
_LONGEST = cython.declare(cython.ushort[256])  # type: ignore[misc, valid-type]
for _bits in range(256):
    _known, _listed = _bits & attributes.KNOWN_BITS, _bits & attributes.LISTED_BITS
    _LONGEST[_bits] = (_known.bit_length() + 1) // 2 | _listed.bit_length() // 2 << 6
