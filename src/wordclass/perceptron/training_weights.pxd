cimport cython

cdef struct Feature:
    unsigned long long key  # 0 in a free slot
    unsigned int first  # its first cell
    unsigned short size  # how many labels it has weights for
    unsigned short room  # how many it has cells for; 0 once it has a cell for every label

cdef struct Candidates:  # the labels that one decision is between
    unsigned short* labels
    Py_ssize_t size

cdef struct ActiveFeatures:  # those of one decision
    unsigned long long* keys
    float* step_sizes  # how far an update moves each one's weights
    Py_ssize_t count

@cython.final
cdef class TrainingWeights:
    cdef double decisions  # so far; whoever takes a decision counts it, update or not
    cdef object _feature_memory, _cell_memory, _delay_memory
    cdef Feature* _features
    cdef float* _cells
    cdef double* _delays
    cdef size_t _mask, _feature_count, _cell_count, _cell_room
    cdef Py_ssize_t _label_count
    cdef void score(
        self, unsigned long long* keys, Py_ssize_t count, Candidates candidates, float* scores
    ) noexcept nogil
    cdef int update(self, ActiveFeatures* features, int label, float sign) except -1 nogil
    cdef int add(self, unsigned long long key, int label, float change) except -1 nogil
    cdef Feature* _slot(self, unsigned long long key) noexcept nogil
    cdef int _widen(self, Feature* feature) except -1 nogil
    cdef int _grow_features(self, size_t slot_count) except -1
    cdef int _grow_cells(self, size_t room) except -1
