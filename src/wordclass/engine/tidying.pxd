cimport cython

from wordclass._native.tokens cimport TokenBuffer
from wordclass.engine.accidents cimport Accident, Accidents
from wordclass.engine.batch cimport Batch
from wordclass.language.usage cimport Usage

@cython.final
cdef class Tidier:
    cdef Batch copy
    cdef Accidents _accidents
    cdef Accident* _next  # the first that `restore` has not passed
    cdef Accident* _stop
    cdef Py_ssize_t _shift  # from the copy to the source, between the last accident and the next
    cdef Py_ssize_t _first  # the paragraph's first token in the source's batch
    cdef int tidy(
        self, unsigned int* text, Py_ssize_t start, Py_ssize_t end, int suspected, Usage usage
    ) except -1 nogil
    cdef int restore(self, Batch batch, unsigned short* unseen_labels, int label) except -1 nogil
    cdef void _pass(self) noexcept nogil
    cdef void _add_unseen(self, TokenBuffer tokens, int label, bint is_last) noexcept nogil
