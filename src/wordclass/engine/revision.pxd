from wordclass._native.spellings cimport Spellings
from wordclass._native.tokens cimport TokenBuffer, TokenSpan
from wordclass.language.usage cimport Usage
from wordclass.sentences.lines cimport Lines

cdef void join_compounds(unsigned int* text, TokenBuffer tokens, Py_ssize_t first) noexcept nogil
cdef int continue_after_entries(
    unsigned int* text, TokenBuffer tokens, Py_ssize_t first, Usage usage, Lines lines
) except -1 nogil
cdef int squeeze_spaces(
    unsigned int* text, TokenSpan* tokens, Py_ssize_t count, Spellings spellings, Py_ssize_t first,
    Spellings aside,
) except -1 nogil
