from wordclass.perceptron.templates cimport Templates
from wordclass.perceptron.weights cimport PackedWeights

cdef class HistoryCache:
    cdef PackedWeights _weights
    cdef Templates _templates
    cdef object _memory
    cdef unsigned int* _pairs
    cdef short* _rows
    cdef short* scores(self, unsigned int* row) noexcept nogil
