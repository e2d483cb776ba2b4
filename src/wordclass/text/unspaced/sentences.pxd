from wordclass.core.records cimport Record
from wordclass.text.lines cimport Lines

cdef int mark_sentences(
    unsigned int* text, unsigned char* kinds, Record* tokens, Py_ssize_t count, Lines lines
) except -1 nogil
