from wordclass._native.memory cimport Buffer
from wordclass._native.tokens cimport TokenSpan, TokenBuffer
from wordclass.interfaces cimport Decoder

cdef class Retokenized(TokenBuffer):
    cdef Buffer _text_memory, _place_memory
    cdef unsigned int* _text
    cdef Py_ssize_t _length

    cdef int decode(
        self, Decoder decoder, unsigned int* text, TokenSpan* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef void _add_sentence(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count, unsigned int* places
    ) noexcept nogil
    cdef void _add(self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count) noexcept nogil
    cdef void _mark_sentences(self, Py_ssize_t first) noexcept nogil

cdef inline Py_UCS4 lone_mark(unsigned int* text, TokenSpan* token) noexcept nogil:
    """The character of a token that has just one; else a space."""
    return text[token.start] if token.end - token.start == 1 else ord(" ")
