from wordclass._native.memory cimport Buffer, prefetch
from wordclass._native.perfect_hash cimport Slots, Table, bucket_of, locate
from wordclass.perceptron.templates cimport Template, Templates, family_key

cdef enum:  # a row's columns, as `features.ATTRIBUTES` names them
    DECISION, CHAR, KINDS, WORDS, STRIDE

cdef enum:
    PAD = 4  # blank rows on either side
    RUN_FAMILIES = 3
    THREE_KINDS = 0x7FFF  # a mask: five bits for each
    CACHE_SIZE = 0x10000
    WEIGHT_UNIT = 4  # points of a score for each point of a weight

cdef enum:  # a slot's flags for a run of characters
    IS_KNOWN = 1
    IS_LISTED = 2

cdef enum:  # the words that start at a position: those two flags for each length from 2 to 4
    OF_2 = 0b000011
    OF_3 = 0b001100
    FROM_2 = 0b111111
    FROM_3 = 0b111100
    FROM_4 = 0b110000
    KNOWN_BITS = 0b010101
    LISTED_BITS = 0b101010

cdef struct Slot:  # a row of the table: as wide as a vector register
    unsigned int check
    short lanes[6]

cdef struct Probe:  # a look-up in three steps, each done for many probes before the next
    unsigned long long key
    Slot* slot
    Py_ssize_t position

cdef inline void start_probe(Probe* probe, Slots* table, Template* template, unsigned int* row) noexcept nogil:
    probe.key = family_key(template, row)
    prefetch(table.pilots + bucket_of(probe.key, table.bucket_count))

cdef inline void fetch_all(Probe* probes, Py_ssize_t count, Slots* table) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        probes[i].slot = <Slot*>locate(table, probes[i].key)
        prefetch(probes[i].slot)

cdef inline int hit_mask(Probe* probe) noexcept nogil:
    """All ones if the slot is the key's, else 0."""
    return -<int>(probe.slot.check == <unsigned int>probe.key)

cdef inline unsigned int longer_run_flag(unsigned int length, unsigned int last) noexcept nogil:
    """The flag that a pair has if the table holds a run that starts with it and ends in `last`."""
    return 4 << ((last & 7) + 6 * (length - 3))

cdef inline unsigned int words_ending(unsigned int starts) noexcept nogil:
    """The words that end at a gap, from those that start at the four positions before it."""
    return starts >> 8 & OF_2 | starts >> 16 & OF_3 | starts >> 24 & FROM_4

cdef inline unsigned int words_crossing(unsigned int starts) noexcept nogil:
    return starts & FROM_2 | starts >> 8 & FROM_3 | starts >> 16 & FROM_4

cdef class CharacterRows:
    cdef Table _table
    cdef Templates _families
    cdef Buffer _memory
    cdef Slot* _caches
    cdef unsigned int* first
    cdef Py_ssize_t _count
    cdef Slot* _totals
    cdef Probe* _probes
    cdef unsigned char* _starts
    cdef int describe(
        self, unsigned int* text, unsigned char* kinds, Py_ssize_t length
    ) except -1 nogil
    cdef int* sum_early(self) noexcept nogil
    cdef int _make_room(self, Py_ssize_t length) except -1 nogil
    cdef void _add_pairs(self) noexcept nogil
    cdef void _add_longer_runs(self) noexcept nogil
    cdef void _measure_words(self) noexcept nogil
    cdef void _add_single(self, Py_ssize_t family) noexcept nogil
