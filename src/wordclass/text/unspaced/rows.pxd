from wordclass.core.memory cimport Buffer
from wordclass.core.table cimport Slots, Table
from wordclass.perceptron.templates cimport Template, Templates

cdef enum:  # a row's columns, as `features.ATTRIBUTES` names them
    DECISION, CHAR, KIND, KNOWN, LISTED, STRIDE

cdef enum:
    PAD = 4  # blank rows on either side
    RUN_FAMILIES = 3

cdef enum:  # a slot's note on a run of characters
    IS_KNOWN = 1
    IS_LISTED = 2

cdef inline unsigned int longer_run_flag(unsigned int length, unsigned int last) noexcept nogil:
    """What a pair's note has if the table holds a run that starts with it and ends in `last`."""
    return 4 << (last + length) % 14

cdef class Rows:
    cdef Table _table
    cdef Templates _families
    cdef Buffer _memory
    cdef unsigned int* first
    cdef Py_ssize_t _count
    cdef short** _slots
    cdef unsigned long long* _keys
    cdef int* _places
    cdef int describe(self, unsigned int* text, unsigned char* kinds, Py_ssize_t length) except -1 nogil
    cdef void sum_early(self, int* sums) noexcept nogil
    cdef int _make_room(self, Py_ssize_t length) except -1 nogil
    cdef void _look_up(self, Py_ssize_t family) noexcept nogil
    cdef void _look_up_longer_runs(self) noexcept nogil
    cdef void _measure_words(self) noexcept nogil
