cdef struct Slots:
    unsigned short* pilots
    unsigned int* rows  # four values a slot: the key's low half, then its three values
    unsigned long long bucket_count
    unsigned long long slot_count
    unsigned int* zeros  # the values of a key that is not in the table

cdef inline size_t bucket_of(unsigned long long key, unsigned long long count) noexcept nogil:
    return ((key >> 32) * count) >> 32

cdef inline unsigned long long salt_of(unsigned long long pilot) noexcept nogil:
    return pilot * 0x9E3779B97F4A7C15ULL

cdef inline unsigned long long spread(unsigned long long salted_key) noexcept nogil:
    return salted_key * 0xD6E8FEB86659FD93ULL

cdef inline size_t slot_of(
    unsigned long long key, unsigned long long pilot, unsigned long long count
) noexcept nogil:
    return ((spread(key ^ salt_of(pilot)) >> 32) * count) >> 32

cdef inline unsigned int* locate(Slots* slots, unsigned long long key) noexcept nogil:
    """The only row that can hold `key`. Prefetch it, do other work, then call `values_at`."""
    return slots.rows + 4 * slot_of(
        key, slots.pilots[bucket_of(key, slots.bucket_count)], slots.slot_count
    )

cdef inline unsigned int* values_at(
    Slots* slots, unsigned int* row, unsigned long long key
) noexcept nogil:
    # Arithmetic, because a branch here is mispredicted about every third time.
    cdef size_t found = -<size_t>(row[0] == <unsigned int>key)
    return <unsigned int*>((<size_t>(row + 1) & found) | (<size_t>slots.zeros & ~found))

cdef inline unsigned int* find(Slots* slots, unsigned long long key) noexcept nogil:
    """The three values of `key`, or three zeros."""
    return values_at(slots, locate(slots, key), key)

cdef class Table:
    cdef Slots slots
    cdef object _pilots, _rows, _high_halves, _traces
