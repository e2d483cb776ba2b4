from wordclass._native.tokens cimport TokenSpan, TokenBuffer
from wordclass.interfaces cimport Decoder

cdef class CompatLayer:
    cdef public object labels
    cdef int revise_tokens(self, unsigned int* text, TokenBuffer tokens, Py_ssize_t first) except -1 nogil
    cdef int decode(
        self, Decoder decoder, unsigned int* text, TokenSpan* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef void revise_labels(self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count) noexcept nogil
