from wordclass._native.perfect_hash cimport Slots, Table, find
from wordclass.perceptron.templates cimport Template, Templates, family_key

cdef enum:
    FLAG_LANE = 0  # the lane that holds no weight, and is free for the owner's flags
    LANES = 6

cdef inline int gap_weight(Slots* slots, Template* template, unsigned int* row) noexcept nogil:
    return (<short*>find(slots, family_key(template, row)))[template.lane]

cdef class GapWeights:
    cdef readonly Table table
    cdef Templates templates
    cdef int score(self, unsigned int* row) noexcept nogil
    cdef list weights(self, unsigned int* row)
