from wordclass.lexicon cimport Entry, Lexicon

cdef enum:
    ATTRIBUTE_COUNT = 19
    MAX_CLOSED = 15
    SHARED_COUNT = 8  # the first columns: templates that read several words may use only these

cdef Entry describe(
    unsigned int* word, Py_ssize_t length, Lexicon lexicon, unsigned int* row
) noexcept nogil
cdef Py_ssize_t closed_size(Entry entry, Py_ssize_t closed_count) noexcept nogil
