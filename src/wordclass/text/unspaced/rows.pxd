from wordclass.core.memory cimport Buffer
from wordclass.core.table cimport Table
from wordclass.perceptron.templates cimport Templates

cdef enum:  # a row's columns, as `features.ATTRIBUTES` names them
    DECISION, CHAR, KINDS, KNOWN, LISTED, WORDS, STRIDE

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

cdef struct Probe:
    Slot* slot
    unsigned int check
    unsigned int position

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
    cdef void sum_early(self, int* sums) noexcept nogil
    cdef int _make_room(self, Py_ssize_t length) except -1 nogil
    cdef void _add_pairs(self) noexcept nogil
    cdef void _add_longer_runs(self) noexcept nogil
    cdef void _measure_words(self) noexcept nogil
    cdef void _add_single(self, Py_ssize_t family) noexcept nogil
