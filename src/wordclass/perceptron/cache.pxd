cimport cython

from wordclass.lexicon cimport Entry, Lexicon
from wordclass.perceptron.attributes cimport SHARED_COUNT
from wordclass.perceptron.templates cimport Templates
from wordclass.perceptron.weights cimport PackedWeights, Weight

cdef struct Word:
    unsigned int attributes[SHARED_COUNT]
    unsigned char frequency, purity  # two of the ConfidenceFeatures
    unsigned short candidate_count
    Weight candidates[1]  # that many, the commonest first, each with its own features' score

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
    cdef int _row_of_lane[8]

    cdef int make_room(self, size_t more) except -1 nogil
    cdef Word* cached(self, unsigned int* text, Py_ssize_t length) noexcept nogil
    cdef Word* word(self, unsigned int* text, Py_ssize_t length) noexcept nogil
    cdef inline unsigned long long* _place(self, unsigned long long key) noexcept nogil
    cdef inline Word* _numbered(self, size_t number) noexcept nogil
    cdef Word* _add_edge(self, unsigned int value) noexcept
    cdef Word* _add(self, unsigned int* row, Entry entry) noexcept nogil
    cdef void _set_frequency_and_purity(self, Word* word, Entry entry) noexcept nogil
    cdef void _guess(self, Word* word, short* scores) noexcept nogil

@cython.final
cdef class HistoryCache:
    cdef PackedWeights _weights
    cdef Templates _templates
    cdef object _memory
    cdef unsigned int* _pairs
    cdef short* _rows
    cdef short* scores(self, unsigned int* row) noexcept nogil
