cimport cython

from wordclass.core.characters cimport lower
from wordclass.core.hashing cimport absorb, scramble

cdef enum:  # the roles of a listed word
    TITLE = 1  # keeps its dot and never ends a sentence: Dr.
    ABBREVIATION = 2  # keeps its dot inside a sentence: etc.
    CAPITAL_ABBREVIATION = 4  # the same, but only with a capital: Sat.
    NUMBERING = 8  # keeps its dot before a number: no. 4
    PREFIX = 16  # keeps its hyphen: non-stop
    CLITIC = 32  # a word of its own after an apostrophe: 'll
    CLIPPED = 64  # keeps the apostrophe before it: 'em
    ENDING = 128  # stays on a number: 4th
    UNIT = 256  # leaves a number: 9 pm
    WHOLE = 512  # stays whole despite its punctuation: w/o
    ELIDED = 1024  # ends at its apostrophe: French l'
    EXTENSION = 2048  # of a file name
    LINKING = 4096  # hardly ever ends a sentence
    OPENER = 8192  # with a capital, hardly ever anything but the start of a sentence
    FUSED = 65536  # times the length of the first of two words written as one: gon na

cdef struct Listed:
    unsigned long long key
    unsigned int roles

cdef inline unsigned long long hash_word(unsigned int* text, Py_ssize_t length) noexcept nogil:
    """A hash that is blind to case and to the kind of apostrophe, and is never 0."""
    cdef unsigned long long state = 0x243F6A8885A308D3ULL
    cdef Py_ssize_t i
    for i in range(length):
        state = absorb(state, 0x27 if text[i] == 0x2019 else lower(text[i]))
    return scramble(state) | (1ULL << 63)

@cython.final
cdef class Rules:
    cdef object _array
    cdef Listed* _slots
    cdef size_t _mask
    cdef bint is_english, splits_hyphens
    cdef Listed* slot(self, unsigned long long key) noexcept nogil
    cdef unsigned int roles(self, unsigned int* text, Py_ssize_t length) noexcept nogil
