from wordclass._native.memory cimport prefetch
from wordclass._native.perfect_hash cimport Slots, Table, locate, values_at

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

cdef inline void prefetch_weights(Store* store, unsigned int* values) noexcept nogil:
    cdef unsigned int form = values[0] & 0xFFFF
    cdef size_t row = <size_t>store.rows + 2 * store.width * values[1]
    cdef size_t listed = <size_t>store.lists + sizeof(Weight) * values[1]
    cdef size_t first = row if form == DENSE else listed if form == LISTED else <size_t>values
    prefetch(<char*>first)
    prefetch(<char*>first + 64 * (form == DENSE))

cdef inline void find_features(
    Store* store, unsigned long long* keys, Py_ssize_t count, unsigned int** found
) noexcept nogil:
    """Each key's three values. Each pass starts the memory reads that the next one needs."""
    cdef Py_ssize_t i
    for i in range(count):
        found[i] = locate(&store.slots, keys[i])
        prefetch(found[i])
    for i in range(count):
        found[i] = values_at(&store.slots, found[i], keys[i])
        prefetch_weights(store, found[i])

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
