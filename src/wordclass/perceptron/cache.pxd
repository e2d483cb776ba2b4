cimport cython

from wordclass._native.tokens cimport TokenSpan
from wordclass.lexicon cimport Entry, Lexicon
from wordclass.perceptron.attributes cimport SHARED_COUNT
from wordclass.perceptron.sums cimport Features
from wordclass.perceptron.templates cimport Templates
from wordclass.perceptron.weights cimport PackedWeights, Weight

cdef struct Word:
    unsigned int attributes[SHARED_COUNT]
    unsigned char frequency, purity  # two of the ConfidenceFeatures
    unsigned short candidate_count
    Weight candidates[1]  # that many, the commonest first, each with its own features' score

cdef enum:
    MOST_FETCHED = 256
    TOGETHER = 8  # new words whose memory reads overlap

cdef struct NewWord:
    Word* word
    TokenSpan* token
    Entry entry
    Py_ssize_t closed
    Features features

@cython.final
cdef class WordCache:
    cdef Word* before_start
    cdef Word* after_end
    # For each neighbour that the templates read: its offset from the token being tagged, and how
    # many shorts into its Word lies the row of scores that it gives the token.
    cdef Py_ssize_t neighbour_count
    cdef int neighbour_offsets[8]
    cdef int neighbour_rows[8]

    cdef Lexicon _lexicon
    cdef PackedWeights _weights
    cdef Templates _templates
    cdef Py_ssize_t _label_count, _closed_count, _guesses, _guess_beam
    cdef object _memory, _tag_array, _score_array
    cdef unsigned short* tag_numbers  # equal for labels that differ only in UPOS
    cdef short* _own_scores
    cdef unsigned long long* _index
    cdef char* _words
    cdef size_t _word_size, _count, _capacity
    cdef unsigned int _lanes  # as bits: those of the neighbours, and the word's own
    cdef NewWord _new[TOGETHER]

    cdef int _make_room(self, size_t more) except -1 nogil
    cdef int fetch(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count, Word** words
    ) except -1 nogil
    cdef void _add_new(self, unsigned int* text, Py_ssize_t count) noexcept nogil
    cdef inline Word* _numbered(self, size_t number) noexcept nogil
    cdef Word* _add_edge(self, unsigned int value) noexcept
    cdef void _set_keys(self, NewWord* new, unsigned int* row) noexcept nogil
    cdef void _score(self, NewWord* new) noexcept nogil
    cdef void _set_frequency_and_purity(self, Word* word, Entry entry) noexcept nogil
    cdef void _guess(self, Word* word, short* scores) noexcept nogil

@cython.final
cdef class HistoryCache:
    cdef PackedWeights _weights
    cdef Templates _templates
    cdef object _memory
    cdef size_t _label_count, _slot_count
    cdef unsigned int* _pairs
    cdef short* _rows
    cdef short* scores(self, unsigned int* row) noexcept nogil
