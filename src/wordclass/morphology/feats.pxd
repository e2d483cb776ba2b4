cimport cython

from wordclass._native.memory cimport Buffer
from wordclass._native.tokens cimport TokenSpan
from wordclass.lexicon cimport Entry
from wordclass.morphology.analyser cimport Analyser, WordClass

cdef struct Clause:  # the last word of each kind before the present one, as its row
    unsigned int* subject
    unsigned int* verb
    unsigned int* preposition  # only while its phrase lasts
    unsigned int* opener

@cython.final
cdef class FeatsAnalyser(Analyser):
    cdef object _array
    cdef Buffer _entries
    cdef unsigned short* _parts  # for each bundle: how many parts it has, then those
    cdef Py_ssize_t _bundle_count
    cdef int _list_candidates(self, Entry own, WordClass* word_class, unsigned int* text, TokenSpan* token) except -1 nogil
    cdef void _describe_candidates(self, Entry own, unsigned int* row) noexcept nogil
    cdef void _add_letter_runs(self, unsigned int* word, Py_ssize_t length, unsigned int* row) noexcept nogil
    cdef void _add_agreement(self, int which, unsigned int* row, unsigned int* other, int column) noexcept nogil
