from wordclass._native.tokens cimport TokenSpan
from wordclass.sentences.lines cimport Lines

cdef int mark_sentences(
    unsigned int* text, unsigned char* kinds, TokenSpan* tokens, Py_ssize_t count, Lines lines
) except -1 nogil
