cimport cython

cdef enum:  # an entry's value; its low bits are one of the first three, or a later tag
    ABSENT = 0
    NEVER = 1  # never one word
    UNTAGGED = 2
    FIRST_TAG = 3
    FORCED = 0x8000

cdef enum:  # what `Dictionary.hints` says
    MAY_GO_ON = 1
    MAY_END = 2

cdef struct Index:
    unsigned long long* slots  # the top 48 bits of an entry's hash, then its value
    unsigned char* hints  # two bits for each hash of a prefix
    size_t slot_mask, hint_mask

cdef inline unsigned int hints_for(Index* index, unsigned long long state) noexcept nogil:
    """What may be true of the entries that begin with the characters absorbed into `state`."""
    cdef size_t place = state & index.hint_mask
    return index.hints[place >> 2] >> (2 * (place & 3)) & 3

cdef inline unsigned long long* slot_for(Index* index, unsigned long long key) noexcept nogil:
    """The slot that holds `key`, or else the empty one where it belongs."""
    cdef size_t place = key & index.slot_mask
    while index.slots[place] and (index.slots[place] ^ key) >> 16:
        place = (place + 1) & index.slot_mask
    return index.slots + place

cdef unsigned long long EMPTY_STATE

@cython.final
cdef class Dictionary:
    cdef readonly object section, tags
    cdef Index index
    cdef bint has_never
    cdef object _slot_memory, _hint_memory
    cdef int _insert_all(self, str words, object values) except -1

cdef unsigned int value_of(Index* index, unsigned int* word, Py_ssize_t length) noexcept nogil
