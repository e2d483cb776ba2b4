from wordclass._native.perfect_hash cimport Table

cdef struct LabelCount:
    unsigned int label
    unsigned int count

cdef struct Entry:
    LabelCount* sightings  # commonest first; every label is in range
    Py_ssize_t size  # 0 for an unseen word
    unsigned long long total

cdef class Lexicon:
    cdef Table _table
    cdef object _array
    cdef LabelCount* _sightings
    cdef size_t _sighting_count, _label_count
    cdef Entry entry(self, unsigned long long key) noexcept nogil
