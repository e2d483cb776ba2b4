cimport cython

from wordclass._native.tokens cimport TokenSpan
from wordclass.perceptron.attributes cimport SHARED_COUNT, View
from wordclass.perceptron.sums cimport Sums
from wordclass.perceptron.templates cimport LANES, Template, Templates
from wordclass.perceptron.weights cimport PackedWeights
from wordclass.perceptron.words cimport Word, WordMaker

cdef enum:
    MOST_PLACES = 256  # at most MOST_NEW
    USUAL_NEIGHBOURS = 4  # loops over just this many are unrolled

cdef struct Place:  # of a word in a run of sentences, or of an edge between them
    # A row of attributes, with one more column: an edge's value, or 0.
    unsigned int label
    unsigned int attributes[SHARED_COUNT - 1]
    View view
    unsigned int edge
    Word* word
    short* rows  # the scores that it gives its neighbours, a row for each
    TokenSpan* token
    short* bases  # each candidate's score, as far as no label can change it
    short* ties  # a row for the scores of its tiebreakers
    int lead  # of its label, over the best with another tag
    unsigned char is_open  # its label is to be chosen
    unsigned char is_close  # before any tiebreakers

cdef struct Neighbour:
    Py_ssize_t offset  # from the word being tagged
    Py_ssize_t row  # where its scores for that word start, in its `rows`
    Template* templates
    Py_ssize_t template_count

@cython.final
cdef class HistoryCache:
    cdef PackedWeights _weights
    cdef Templates _templates
    cdef size_t size
    cdef size_t _label_count, _slot_mask, _width
    cdef unsigned int* _pairs
    cdef short* _rows
    cdef void use(self, char* memory) noexcept
    cdef void _fill(self, unsigned int* row, short* scores) noexcept nogil

@cython.final
cdef class WordCache:
    cdef Place before_start, after_end
    cdef Py_ssize_t neighbour_count
    cdef Neighbour neighbours[LANES]
    cdef WordMaker maker
    cdef HistoryCache history
    cdef Sums sums
    cdef short* own_scores  # a row for each place, which is free between calls

    cdef Py_ssize_t _label_count
    cdef list _held
    cdef unsigned long long* _index
    cdef unsigned long long* _frequent_keys
    cdef char* _frequent
    cdef char* _rare
    cdef short* _lent_rows
    cdef size_t _head_size, _frequent_size, _frequent_count, _frequent_room
    cdef size_t _rare_size, _rare_count, _rare_room, _row_bytes, _first_promoted

    cdef int fetch(self, unsigned int* text, Place** places, Py_ssize_t count) except -1 nogil
    cdef void _make_room(self) noexcept nogil
    cdef Place _add_edge(self, unsigned int value) noexcept
    cdef size_t _promote(self, Word* word) noexcept nogil
    cdef inline short* _rows_for(self, size_t borrower) noexcept nogil
    cdef void _add_up(self) noexcept nogil
    cdef void _lend_rows(self, Place* place, short* rows) noexcept nogil

cdef inline size_t history_slot(HistoryCache cache, size_t second_last, size_t last) noexcept nogil:
    # Labels are numbered by frequency, so common pairs seldom share a slot.
    return (second_last * (cache._label_count | 1) + last) & cache._slot_mask

cdef inline short* history_scores(HistoryCache cache, Place* place) noexcept nogil:
    """A score for each label at a place. They are valid until the next call."""
    cdef size_t slot = history_slot(cache, place[-2].label, place[-1].label)
    cdef short* scores = cache._rows + slot * cache._width
    if cache._pairs[slot] != place[-2].label << 16 | place[-1].label:
        cache._pairs[slot] = place[-2].label << 16 | place[-1].label
        cache._fill(<unsigned int*>place, scores)
    return scores
