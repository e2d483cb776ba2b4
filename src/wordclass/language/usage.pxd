cimport cython

from wordclass.lexicon cimport Lexicon

cdef struct Counts:  # of one word
    long long total  # as it is written, and in lower case
    long long written  # only as it is written
    long long names  # of those, with the tag of a proper noun

cdef enum:  # a corpus's habits, as bits: spellings that are its own, and so no accidents
    ODD_HYPHENS = 1  # U+2010 and U+2011
    LONG_S = 2
    DECOMPOSED = 4  # accents

@cython.final
cdef class Usage:
    cdef Lexicon _lexicon
    cdef bytes _name_labels
    cdef unsigned char* _is_name  # by label
    cdef long long size  # about how many words the model learnt from
    cdef bint has_clitics  # like 's; so ʼ is an apostrophe, and not a letter as in Hausa
    cdef int _habits  # -1 until one is asked for
    cdef Counts counts(self, unsigned int* word, Py_ssize_t length) noexcept nogil
    cdef long long per_million(self, unsigned int* word, Py_ssize_t length) noexcept nogil
    cdef bint is_ordinary(self, unsigned int* word, Py_ssize_t length) noexcept nogil
    cdef bint has_habit(self, int habit) except -1 nogil
    cdef int _find_habits(self) except -1
    cdef int usual_label(self, str word) except -1
