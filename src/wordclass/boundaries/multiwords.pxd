cimport cython

from wordclass._native.memory cimport Buffer
from wordclass._native.spellings cimport Spellings
from wordclass._native.tokens cimport TokenBuffer, TokenSpan
from wordclass.boundaries.rows cimport COLUMNS
from wordclass.morphology.analyser cimport Analyser
from wordclass.perceptron.ranker cimport Candidate
from wordclass.perceptron.templates cimport Templates

cdef enum:
    SPLIT = 1  # the part that every candidate has but the whole token
    FIRST_PART = 2
    MOST_MATCHES = 8  # at each edge of a token

cdef struct Edge:  # what a split does at the front or the back of a token; the first does nothing
    unsigned int cut  # how many characters it takes off
    unsigned int letters, size  # what it puts there, with a tab between words
    unsigned int stem  # how many of those, at the inner end, belong to the stem
    unsigned int is_closed  # it takes only known stems
    unsigned int parts[3]  # its own, and those of its innermost and outermost words

@cython.final
cdef class Splitter(Analyser):
    cdef Templates _tiebreakers
    cdef object _arrays
    cdef Edge* _edges
    cdef unsigned int* _letters
    cdef unsigned int* _splits
    cdef unsigned int _edge_count, _split_count
    cdef TokenBuffer _tokens
    cdef Buffer _words
    cdef unsigned int _window[5 * COLUMNS]
    cdef int expand(
        self, unsigned int* text, TokenBuffer tokens, Py_ssize_t first, Spellings spellings
    ) except -1 nogil
    cdef Py_ssize_t _choose(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t i, Py_ssize_t count
    ) except -1 nogil
    cdef int _offer(self, unsigned int split, unsigned int* word, Py_ssize_t length) except -1 nogil
    cdef int _match_edges(
        self, int kind, unsigned int* word, Py_ssize_t length, unsigned int* found
    ) noexcept nogil
    cdef bint _describe_split(
        self, Candidate* candidate, unsigned int* word, Py_ssize_t length, unsigned int* row
    ) noexcept nogil
    cdef Py_ssize_t _spell(
        self, unsigned int split, unsigned int* word, Py_ssize_t length, bint is_stem
    ) except -1 nogil
    cdef int _append_words(
        self, unsigned int split, unsigned int* text, TokenSpan* token, TokenBuffer tokens,
        Spellings spellings,
    ) except -1 nogil
