cimport cython

from wordclass.lexicon cimport Lexicon

cdef struct Counts:  # of one word
    long long total  # as it is written, and in lower case
    long long written  # only as it is written
    long long names  # of those, with the tag of a proper noun

@cython.final
cdef class Usage:
    cdef Lexicon _lexicon
    cdef bytes _name_labels
    cdef unsigned char* _is_name  # by label
    cdef long long size  # about how many words the model learnt from
    cdef bint has_clitics  # like 's; so ʼ is an apostrophe, and not a letter as in Hausa
    cdef Counts counts(self, unsigned int* word, Py_ssize_t length) noexcept nogil
    cdef long long per_million(self, unsigned int* word, Py_ssize_t length) noexcept nogil
    cdef bint is_ordinary(self, unsigned int* word, Py_ssize_t length) noexcept nogil
    cdef int usual_label(self, str word) except -1
