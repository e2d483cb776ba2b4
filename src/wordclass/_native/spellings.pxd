cimport cython

from wordclass._native.memory cimport Buffer
from wordclass._native.tokens cimport TokenBuffer, TokenSpan

@cython.final
cdef class Spellings(Buffer):
    cdef unsigned int* entries  # each is a flag, a size, and that many code points
    cdef Py_ssize_t length
    cdef unsigned int* add(self, int flag, Py_ssize_t size) except NULL nogil
    cdef int extend(self, Spellings other) except -1 nogil
    cdef bytes part(self, Py_ssize_t start, Py_ssize_t end)

@cython.final
cdef class RespeltText(TokenBuffer):
    cdef Buffer _text
    cdef unsigned int* codes
    cdef Py_ssize_t length
    cdef int fill(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count, int flag, unsigned int* entry
    ) except -1 nogil
    cdef int _append(self, unsigned int* codes, Py_ssize_t size) except -1 nogil
