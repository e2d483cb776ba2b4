cimport cython
from wordclass._native.perfect_hash cimport Table

cdef enum:
    NO_STATE = 0xFFFF  # in place of a label that is too far back to count

cdef struct CachedTransition:
    unsigned int check  # the history plus one, so that zeroed memory matches nothing
    float probability

@cython.final
cdef class Transitions:
    cdef readonly int order
    cdef readonly unsigned int boundary
    cdef bint _add_one
    cdef double[3] _weights
    cdef Table _counts
    cdef object _memory
    cdef CachedTransition* cache
    cdef unsigned int mask
    cdef double _count(self, unsigned int history, unsigned int label) noexcept nogil
    cpdef double probability(self, unsigned int history, unsigned int label) noexcept nogil

cdef inline unsigned int cache_row(Transitions transitions, unsigned int history) noexcept nogil:
    """Rows overlap only when the whole table would not fit in the cache."""
    cdef unsigned int states = (transitions.boundary + 1) | 1
    return (((history >> 16) * states) + (history & 0xFFFF)) * states

cdef inline double cached_probability(
    Transitions transitions, unsigned int history, unsigned int row, unsigned int label
) noexcept nogil:
    # A slot and a history together fix the label, so the label needs no check.
    cdef CachedTransition* slot = transitions.cache + ((row + label) & transitions.mask)
    if slot.check != history + 1:
        slot.check, slot.probability = history + 1u, transitions.probability(history, label)
    return slot.probability
