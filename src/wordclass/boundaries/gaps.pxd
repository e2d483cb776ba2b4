cimport cython

from wordclass._native.tokens cimport TokenBuffer, TokenSpan
from wordclass.boundaries.rows cimport COLUMNS
from wordclass.morphology.analyser cimport Analyser
from wordclass.perceptron.templates cimport Templates
from wordclass.sentences.lines cimport Lines

cdef enum:  # a run's flags, for the gap before it
    SPACED = 1
    CUTS = 2  # a token ends here
    ENDS = 4  # and a sentence
    IN_PATTERN = ENDS  # without CUTS: the gap is inside a date, a time or a phone number
    GAP_STATES = 8
    SETTLED = 8  # by the layout of the lines; so is a gap that has the flag CONTINUES

cdef enum:  # the runs that templates may read, around the one after a gap
    BEFORE = 4
    AFTER = 2

@cython.final
cdef class GapDecider(Analyser):
    cdef Templates _token_tiebreakers, _sentence_templates
    cdef bytes _table
    cdef unsigned char* _open
    cdef bint _cuts_tokens
    cdef Lines _lines
    cdef TokenBuffer _runs
    cdef unsigned int* _text
    cdef unsigned int _window[(BEFORE + 1 + AFTER) * COLUMNS]
    cdef Py_ssize_t _centre  # the run that the window was last filled for
    cdef Py_ssize_t _searched, _verbs  # the sentence's runs up to here have so many verbs
    cdef int revise(self, unsigned int* text, TokenBuffer tokens, Py_ssize_t first) except -1 nogil
    cdef int _find_runs(self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count) except -1 nogil
    cdef int _rough_gap(self, TokenSpan* token) except -1 nogil
    cdef bint _may_join(self, Py_ssize_t i) noexcept nogil
    cdef unsigned int* _row(self, Py_ssize_t i) noexcept nogil
    cdef int _decide_cut(self, Py_ssize_t i, Py_ssize_t token) except -1 nogil
    cdef int _decide_end(self, Py_ssize_t i, Py_ssize_t sentence, int nesting) except -1 nogil
    cdef bint _is_in_phrase(self, Py_ssize_t i) noexcept nogil
    cdef bint _is_verb(self, Py_ssize_t i) noexcept nogil
    cdef int _offer(self, Py_ssize_t i, int flag) except -1 nogil
    cdef int _decide(self, Py_ssize_t i, int flag, bint if_clear) except -1 nogil
    cdef unsigned long long _absorb(self, unsigned long long state, Py_ssize_t i) noexcept nogil
    cdef unsigned int _longest_known(self, unsigned long long state, Py_ssize_t i) noexcept nogil
