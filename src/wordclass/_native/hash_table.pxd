# Open addressing with linear probing. A table is a power of two of slots, and is never full.
# A slot is any struct that starts with a 64-bit key, which is 0 while the slot is free.

cdef inline void* find_slot(
    void* slots,
    size_t slot_size,
    size_t slot_mask,  # the number of slots, less one
    unsigned long long hashed,  # says where the search starts; usually the key itself
    unsigned long long key,
    unsigned long long value_mask,  # low bits of a stored key that hold a value; usually 0
) noexcept nogil:
    """The slot that holds `key`, or else the free one where it belongs."""
    cdef size_t place = hashed & slot_mask
    cdef unsigned long long* slot = <unsigned long long*>(<char*>slots + place * slot_size)
    while slot[0] ^ key > value_mask and slot[0]:
        place = (place + 1) & slot_mask
        slot = <unsigned long long*>(<char*>slots + place * slot_size)
    return slot
