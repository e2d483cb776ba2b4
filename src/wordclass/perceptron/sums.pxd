cimport cython

from wordclass.perceptron.templates cimport MAX_TEMPLATES, Template
from wordclass.perceptron.weights cimport PackedWeights

cdef enum:
    BLOCK = 32  # labels, which are numbered by frequency: most candidates are in the first block
    MOST_WAITING = 512  # look-ups
    ROOM = MOST_WAITING + MAX_TEMPLATES
    OVERRUN = 0x20000  # bytes after a row of scores that a damaged model's weights can reach

cdef enum:  # the forms of a feature's weights
    IN_SLOT, IN_ROW, IN_LIST, ABSENT

cdef struct Target:
    short* scores
    size_t labels

cdef struct Lookup:
    unsigned long long key
    unsigned int* slot
    Target* target

@cython.final
cdef class Sums:
    cdef PackedWeights _weights
    cdef object _zero_array
    cdef short* _zeros
    cdef size_t _count, _located, _target_count
    cdef Lookup _lookups[ROOM]
    cdef Target _targets[ROOM]
    cdef Lookup* _by_form[4 * ROOM]
    cdef short* _rows[ROOM]
    cdef void ask(
        self, Template* first, Py_ssize_t count, unsigned int* row, short* scores, size_t labels
    ) noexcept nogil
    cdef void add_up(self) noexcept nogil
    cdef void _locate(self, size_t end) noexcept nogil
    cdef void _sum_rows(self, Lookup** lookups, size_t count) noexcept nogil
