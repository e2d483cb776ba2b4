cimport cython
from wordclass._native.tokens cimport TokenSpan
from wordclass.interfaces cimport Decoder
from wordclass.hmm.emissions cimport Emissions
from wordclass.hmm.lattice cimport Lattice

cdef enum:
    LOOK_AHEAD = 32

@cython.final
cdef class Viterbi(Decoder):
    cdef readonly Lattice lattice
    cdef Emissions emissions
    cdef public Py_ssize_t block_size
    cdef unsigned int _label_count
    cdef Py_ssize_t _unchecked
    cdef object _tag_array
    cdef unsigned short* _tags
    cdef unsigned long long[LOOK_AHEAD] _keys
    cdef Py_ssize_t _read_block(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef void _look_ahead(self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count) noexcept nogil
    cdef Py_ssize_t _label_block(
        self, TokenSpan* tokens, Py_ssize_t first, Py_ssize_t chosen
    ) noexcept nogil
