from wordclass._native.perfect_hash cimport Table

cdef struct LabelCount:
    unsigned int label
    unsigned int count

cdef struct Entry:
    LabelCount* counts  # commonest first; every label is in range
    Py_ssize_t size  # 0 for a word that is out of vocabulary
    unsigned long long total

cdef class Lexicon:
    cdef Table _table
    cdef object _array
    cdef LabelCount* _lists
    cdef size_t _list_length, _label_count
    cdef Entry entry(self, unsigned long long key) noexcept nogil
    cdef void look_ahead(self, unsigned long long key) noexcept nogil
    cdef void look_further(self, unsigned long long key) noexcept nogil
