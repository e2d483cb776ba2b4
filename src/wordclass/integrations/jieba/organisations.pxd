cimport cython

from wordclass.lexicon cimport Lexicon
from wordclass._native.tokens cimport TokenSpan, TokenBuffer
from wordclass.perceptron.gaps cimport GapWeights
from wordclass.dictionary.index cimport Dictionary

cdef enum:
    JOINED = 32  # more of TokenSpan.flags
    MOST_WORDS = 8
    COLUMNS = 17
    ENDINGS = 4096

cdef struct Word:
    unsigned int key, kind, ending

cdef struct Row:  # the COLUMNS attributes of one run of words, in the order of ATTRIBUTES
    unsigned int label, first, first_kind, first_ending, second, second_kind, before, before_kind
    unsigned int inner, inner_kind, head, head_ending, after, after_kind, kinds, kind_set, whole

@cython.final
cdef class Organisations:
    cdef Dictionary _heads, _refused
    cdef GapWeights _weights
    cdef Lexicon _lexicon
    cdef object _kind_array
    cdef unsigned char* _kinds  # by label
    cdef unsigned char _endings[ENDINGS]  # whether some head's last character has this remainder
    cdef int _threshold
    cdef unsigned short _label
    cdef unsigned int _rows[MOST_WORDS * COLUMNS]

    cdef void join(self, unsigned int* text, TokenBuffer tokens, Py_ssize_t first) noexcept nogil
    cdef inline bint _is_head(self, unsigned int* text, TokenSpan* token) noexcept nogil
    cdef Py_ssize_t _words_before(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count, Py_ssize_t head
    ) noexcept nogil
    cdef Py_ssize_t _describe(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count, Py_ssize_t head
    ) noexcept nogil
    cdef Word _word(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count, Py_ssize_t i
    ) noexcept nogil
