cimport cython

from wordclass.core.lexicon cimport Lexicon
from wordclass.core.memory cimport Buffer
from wordclass.core.records cimport Record, Records
from wordclass.text.dictionary cimport Dictionary, Index

cdef enum:  # what is true of the place before a character
    BEGINS = 1  # a token
    ENDS = 2
    ENDS_SENTENCE = 4
    OPEN = 8  # it is next to a script without spaces, so an entry may cut a token here

@cython.final
cdef class Matcher:
    cdef Dictionary _dictionary
    cdef Index* _index
    cdef Lexicon _lexicon
    cdef unsigned int* _text
    cdef unsigned int* _folded
    cdef Py_ssize_t _start, _end
    cdef int* _gaps
    cdef Buffer _edges
    cdef Records _matches, _before

    cdef void tag_given(self, unsigned int* text, Record* tokens, Py_ssize_t count) noexcept nogil
    cdef void open(
        self, unsigned int* text, unsigned int* folded, Py_ssize_t start, Py_ssize_t end, int* gaps
    ) noexcept nogil
    cdef int apply(self, Records tokens, Py_ssize_t first) except -1 nogil
    cdef int _mark_edges(self, Record* tokens, Py_ssize_t count) except -1 nogil
    cdef int _find_matches(self, Record* tokens, Py_ssize_t count) except -1 nogil
    cdef Record _longest(
        self, Py_ssize_t start, Py_ssize_t taken, Record* tokens, Py_ssize_t count
    ) noexcept nogil
    cdef bint _tears(self, Py_ssize_t place, Record* tokens, Py_ssize_t count) noexcept nogil
    cdef unsigned long long _frequency(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int _rewrite(self, Records tokens, Py_ssize_t first) except -1 nogil
    cdef int _append_piece(self, Records tokens, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef Py_ssize_t _likeliest_gap(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
