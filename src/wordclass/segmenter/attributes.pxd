cimport cython

from wordclass._native.memory cimport Buffer, prefetch
from wordclass._native.perfect_hash cimport Slots, Table, bucket_of, slot_of
from wordclass.perceptron.templates cimport Templates

cdef enum:  # a row's columns, as `features.ATTRIBUTES` names them
    DECISION, CHAR, KINDS, WORDS, STRIDE

cdef enum:
    PAD = 4  # blank rows on either side
    WINDOW = (2 * PAD + 1) * STRIDE  # the values of a row and its neighbours
    RUN_FAMILIES = 3
    CACHE_SIZE = 0x10000  # slots for each attribute; only the pages in use take memory
    WEIGHT_UNIT = 4  # points of a score for each point of a weight

cdef enum:  # a slot's flags for a run of characters
    IS_KNOWN = 1
    IS_LISTED = 2
    IS_WORD = IS_KNOWN | IS_LISTED
    KNOWN_BITS = 0b010101  # in three pairs of those flags

cdef struct Slot:  # a row of the table: as wide as a vector register
    unsigned int check
    short lanes[6]

cdef struct Probe:  # a look-up in three steps, each done for many probes before the next
    unsigned long long key
    void* address  # of its pilot, and then of its slot

cdef inline void start_probe(Probe* probe, Slots* table, unsigned long long key) noexcept nogil:
    cdef unsigned short* pilot = table.pilots + bucket_of(key, table.bucket_count)
    prefetch(pilot)
    probe.key, probe.address = key, pilot

cdef inline void fetch_all(Probe* probes, Py_ssize_t count, Slots table) noexcept nogil:
    cdef Py_ssize_t i
    cdef Slot* slot
    for i in range(count):
        slot = <Slot*>table.rows
        slot += slot_of(probes[i].key, (<unsigned short*>probes[i].address)[0], table.slot_count)
        prefetch(slot)
        probes[i].address = slot

cdef inline Slot* found_slot(Probe* probe, Slot* empty) noexcept nogil:
    cdef Slot* slot = <Slot*>probe.address
    return slot if slot.check == <unsigned int>probe.key else empty

cdef inline unsigned short longer_run_flag(unsigned int length, unsigned short last) noexcept nogil:
    """The flag that a pair has if the table holds a run that starts with it and ends in `last`."""
    # A shift by `last & 7`, spelt so that it can be done on vectors.
    cdef unsigned short flag = 1 + (last & 1)
    flag = flag << 2 if last & 2 else flag
    flag = flag << 4 if last & 4 else flag
    return flag << (2 + 6 * (length - 3))

@cython.final
cdef class CharacterRows:
    cdef Table _table
    cdef Templates _families
    cdef Buffer _memory
    cdef Slot* _caches
    cdef Py_ssize_t _count, _rounded
    cdef unsigned int* _chars
    cdef unsigned short* _own_kinds
    cdef unsigned short* _kinds
    cdef unsigned short* _run_flags
    cdef unsigned char* _marks
    cdef unsigned short* _words
    cdef unsigned short* _starts[RUN_FAMILIES]  # by length, the flags of the run that starts here
    cdef unsigned int* _threes
    cdef unsigned int* _fours
    cdef Slot* _totals
    cdef Probe* _probes
    cdef int* sums
    cdef int describe(
        self, unsigned int* text, unsigned char* kinds, Py_ssize_t length
    ) except -1 nogil
    cdef int mark_words(
        self, unsigned int* text, unsigned char* kinds, Py_ssize_t length,
        unsigned long long* sizes, Py_ssize_t count,
    ) except -1 nogil
    cdef void copy_rows(self, Py_ssize_t first, Py_ssize_t count, unsigned int* row) noexcept nogil
    cdef int _look_up(
        self, unsigned int* text, unsigned char* kinds, Py_ssize_t length
    ) except -1 nogil
    cdef int _make_room(self, Py_ssize_t length) except -1 nogil
    cdef void _read(self, unsigned int* text, unsigned char* kinds, Py_ssize_t length) noexcept nogil
    cdef void _add_pairs(self) noexcept nogil
    cdef void _add_longer_runs(self) noexcept nogil
    cdef inline void _start_probes(
        self, Probe* probes, unsigned int* places, Py_ssize_t count, int length
    ) noexcept nogil
    cdef inline void _add_all(
        self, Probe* probes, unsigned int* places, Py_ssize_t count, int length
    ) noexcept nogil
    cdef void _measure_words(self) noexcept nogil
    cdef void _sum(self) noexcept nogil
    cdef void _fill_cache(self, Slot* entry, int column, unsigned int value) noexcept nogil
