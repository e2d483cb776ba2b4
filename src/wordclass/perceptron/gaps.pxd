from wordclass._native.perfect_hash cimport Slots, Table, find
from wordclass.perceptron.templates cimport Template, Templates, family_key

cdef enum:
    NOTE = 0  # the lane that holds no weight, and is free for the owner's flags
    LANES = 6

cdef inline int gap_weight(Slots* slots, Template* shape, unsigned int* row) noexcept nogil:
    return (<short*>find(slots, family_key(shape, row)))[shape.lane]

cdef class GapWeights:
    cdef readonly Table table
    cdef Templates templates
    cdef int score(self, unsigned int* row) noexcept nogil
    cdef list weights(self, unsigned int* row)
