from wordclass._native.memory cimport Buffer, prefetch
from wordclass._native.perfect_hash cimport Slots, Table, bucket_of, locate
from wordclass.perceptron.templates cimport Template, Templates, family_key

cdef enum:  # a row's columns, as `features.ATTRIBUTES` names them
    DECISION, CHAR, KINDS, WORDS, STRIDE

cdef enum:
    PAD = 4  # blank rows on either side
    RUN_FAMILIES = 3
    MEMO_SIZE = 0x10000
    UNIT = 4  # points of a score for each point of a weight

cdef enum:  # a slot's note on a run of characters
    IS_KNOWN = 1
    IS_LISTED = 2

cdef struct Slot:  # a row of the table: as wide as a vector register
    unsigned int check
    short lanes[6]

cdef struct Probe:  # a look-up in three steps, each done for many probes before the next
    unsigned long long key
    Slot* slot
    Py_ssize_t position

cdef inline void aim(Probe* probe, Slots* table, Template* shape, unsigned int* row) noexcept nogil:
    probe.key = family_key(shape, row)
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
    """What a pair's note has if the table holds a run that starts with it and ends in `last`."""
    return 4 << ((last & 7) + 6 * (length - 3))

cdef class Rows:
    cdef Table _table
    cdef Templates _families
    cdef Buffer _memory
    cdef Slot* _memos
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
