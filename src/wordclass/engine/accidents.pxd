cimport cython

from wordclass._native.memory cimport Buffer
from wordclass.language.usage cimport Usage
from wordclass.sentences.lines cimport Lines

cdef enum:  # what `suspects` returns, as bits
    MARKS = 1  # a tag's bracket, a hyphen that may end a line, or an odd character
    WIDE_LETTERS = 2  # full-width, where there is no script that would explain it
    UNSPACED_LINES = 4

cdef enum Kind:
    SPELLING  # part of the word that it is in or follows
    BLANK  # white space
    TRAILING  # a token that no other sees, which stays with a sentence that has just ended
    LEADING  # the same, but it goes with the next sentence

cdef struct Accident:
    Py_ssize_t start, end  # in the source
    Kind kind
    int size  # of what is read in its place
    unsigned int codes[3]

cdef int suspects(unsigned int* text, Py_ssize_t start, Py_ssize_t end, int traits) noexcept nogil

@cython.final
cdef class Accidents(Buffer):
    cdef Accident* items
    cdef Py_ssize_t count
    cdef bint _joins_spaces, _is_needed
    cdef Lines _lines
    cdef object _table
    cdef unsigned short* _composed  # in that table; NULL until an accent is met
    cdef unsigned int* _text
    cdef Py_ssize_t _start, _end
    cdef int find(
        self, unsigned int* text, Py_ssize_t start, Py_ssize_t end, int suspected, Usage usage
    ) except -1 nogil
    cdef Py_ssize_t _add(
        self, Py_ssize_t start, Py_ssize_t end, Kind kind, unsigned int code
    ) except -1 nogil
    cdef Py_ssize_t _read_letter(self, Py_ssize_t i, int suspected, Usage usage) except -1 nogil
    cdef Py_ssize_t _read_accents(self, Py_ssize_t i, Usage usage) except -1 nogil
    cdef Py_ssize_t _read_invisible(self, Py_ssize_t i, Usage usage) except -1 nogil
    cdef Py_ssize_t _read_tag(self, Py_ssize_t i) except -1 nogil
    cdef Py_ssize_t _read_hyphen(self, Py_ssize_t i, Usage usage) except -1 nogil
    cdef Py_ssize_t _read_line_break(self, Py_ssize_t i, int suspected) except -1 nogil
    cdef Py_ssize_t _next_line(self, Py_ssize_t i) noexcept nogil
    cdef Py_UCS4 _at(self, Py_ssize_t i) noexcept nogil
    cdef Py_UCS4 _read_before(self, Py_ssize_t i) noexcept nogil
    cdef Py_ssize_t _word_start(self, Py_ssize_t i) noexcept nogil
    cdef Py_ssize_t _word_end(self, Py_ssize_t i) noexcept nogil
    cdef unsigned int _compose(self, unsigned int letter, Py_UCS4 accent) except? 1 nogil
    cdef Py_ssize_t _spell(
        self, Py_ssize_t start, Py_ssize_t end, unsigned int* word, Usage usage
    ) except -1 nogil
    cdef int _is_one_word(self, Py_ssize_t left, Py_ssize_t right, Usage usage) except -1 nogil
    cdef bint _is_interrupted(self, Py_ssize_t left, Py_ssize_t right, Usage usage) noexcept nogil
