from wordclass.lexicon cimport Entry, Lexicon

cdef enum:
    ATTRIBUTE_COUNT = 19
    MAX_CLOSED = 15  # candidates of a word that takes only labels that it has had
    SHARED_COUNT = 8

cdef struct Attributes:  # a word's row; templates call the columns by these names
    # The shared columns: a template that reads several words may use only these.
    unsigned int label, lower, likely, commonest, shape, prefix1, suffix1, suffix3
    unsigned int suffix2, suffix4, suffix5, prefix2, prefix3, prefix4
    unsigned int word, initial, length, pattern, recased

cdef Entry describe(
    unsigned int* word, Py_ssize_t length, Lexicon lexicon, unsigned int* columns
) noexcept nogil
cdef Py_ssize_t closed_size(Entry entry, Py_ssize_t closed_count) noexcept nogil
