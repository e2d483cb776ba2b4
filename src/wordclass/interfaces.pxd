from wordclass._native.spellings cimport Spellings
from wordclass._native.tokens cimport TokenBuffer, TokenSpan

cdef class Tokenizer:
    cdef int split(
        self, unsigned int* text, Py_ssize_t start, Py_ssize_t end, TokenBuffer tokens
    ) except -1 nogil
    cdef int expand(
        self, unsigned int* text, TokenBuffer tokens, Py_ssize_t first, Spellings spellings
    ) except -1 nogil
    cdef int* gap_scores(self) noexcept nogil

cdef class Decoder:
    cdef int decode(self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count) except -1 nogil
    cdef int decode_sentence(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count
    ) except -1 nogil
