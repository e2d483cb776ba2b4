from wordclass._native.perfect_hash cimport Slots, Table

cdef enum:  # in place of a label, in the first of a feature's three values
    LISTED = 0xFFFF
    DENSE = 0xFFFE

cdef struct Weight:
    unsigned short label
    short value

cdef struct Store:
    Slots slots
    Weight* lists
    short* rows
    size_t list_length, row_count, width

cdef inline void add_unchecked(Weight* weights, size_t count, short* scores) noexcept nogil:
    """`scores` must have room for every label that a damaged weight can hold."""
    cdef size_t i
    for i in range(count):
        scores[weights[i].label] += weights[i].value

cdef inline void add_listed(
    Store* store, Weight* weights, size_t count, short* scores
) noexcept nogil:
    cdef size_t i, last = store.width - 1
    for i in range(count):
        scores[min(<size_t>weights[i].label, last)] += weights[i].value

cdef inline void add_feature(Store* store, unsigned int* values, short* scores) noexcept nogil:
    cdef unsigned int form = values[0] & 0xFFFF
    cdef size_t i, width = store.width
    cdef short* row
    if form < DENSE:
        add_listed(store, <Weight*>values, 3, scores)
    elif form == DENSE:
        if values[1] < store.row_count:
            row = store.rows + values[1] * width
            for i in range(width):
                scores[i] += row[i]
    elif <size_t>values[1] + values[2] <= store.list_length:
        add_listed(store, store.lists + values[1], values[2], scores)

cdef class PackedWeights:
    cdef Store store
    cdef Table _table
    cdef object _lists, _rows, _copy
    cdef bint is_in_huge_pages
