cdef struct Feature:
    unsigned long long key  # 0 in a free slot
    unsigned int first  # its first cell
    unsigned short size  # how many labels it has weights for
    unsigned short room  # how many it has cells for; 0 once it has a cell for every label

cdef struct Choice:  # the labels that one decision is between
    unsigned short* labels
    Py_ssize_t size

cdef class TrainingWeights:
    cdef object _feature_memory, _cell_memory, _delay_memory
    cdef Feature* _features
    cdef float* _cells
    cdef double* _delays
    cdef size_t _mask, _feature_count, _cell_count, _cell_room
    cdef Py_ssize_t _label_count
    cdef void score(
        self, unsigned long long* keys, Py_ssize_t count, Choice choice, float* scores
    ) noexcept nogil
    cdef int add(
        self, unsigned long long key, int label, float change, double step
    ) except -1 nogil
    cdef Feature* _slot(self, unsigned long long key) noexcept nogil
    cdef int _widen(self, Feature* feature) except -1 nogil
    cdef int _grow_features(self, size_t slot_count) except -1
    cdef int _grow_cells(self, size_t room) except -1
