cimport cython

from wordclass._native.memory cimport Buffer
from wordclass.language.word_roles cimport Rules
from wordclass.language.shapes cimport Piece

cdef enum:
    CACHE_BITS = 14
    CACHED_PIECES = 4
    CACHED_LENGTH = 255  # an offset is kept in a byte
    SMALL_BIT = 0x20  # which tells a small ASCII letter from its capital
    MARGIN = 3  # empty pieces on each side of a paragraph's

cdef struct CachedChunk:
    unsigned long long key
    unsigned char ends[CACHED_PIECES]
    unsigned char shapes[CACHED_PIECES]

@cython.final
cdef class PieceCutter(Buffer):
    cdef Rules _rules
    cdef Buffer _non_letters
    cdef object _memory
    cdef CachedChunk* _cache
    cdef Piece* pieces
    cdef Py_ssize_t count, _room
    cdef int cut(self, unsigned int* text, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef unsigned int* _find_non_letters(
        self, unsigned int* text, Py_ssize_t start, Py_ssize_t end
    ) except NULL nogil
    cdef int _cut_chunk(self, unsigned int* text, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef int _grow(self) except -1 nogil
    cdef int _apply_rules(self, unsigned int* text, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef void _store(self, CachedChunk* entry, unsigned long long key, Py_ssize_t first) noexcept nogil
