from wordclass._native.tokens cimport TokenBuffer
from wordclass.language.usage cimport Usage
from wordclass.sentences.lines cimport Lines

cdef void join_compounds(unsigned int* text, TokenBuffer tokens, Py_ssize_t first) noexcept nogil
cdef int continue_after_entries(
    unsigned int* text, TokenBuffer tokens, Py_ssize_t first, Usage usage, Lines lines
) except -1 nogil
