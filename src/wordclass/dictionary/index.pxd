cimport cython

from wordclass._native.characters cimport MARK, UNSPACED, UPPER, character
from wordclass._native.hash_table cimport find_slot
from wordclass._native.hashing cimport absorb

cdef enum:
    LONGEST_ENTRY = 256  # matching costs at most this much for each character of a text
    EMPTY_STATE = 0x4F6CDD1D  # the hash of no characters
    END_OF_ENTRY = 10  # a line feed

cdef enum:  # an entry's value; its low bits are one of the first three, or a later tag
    ABSENT = 0
    NEVER = 1  # never one word
    UNTAGGED = 2
    FIRST_TAG = 3
    FORCED = 0x8000
    VALUE_MASK = 0xFFFF

cdef enum:  # what `hints_for` says
    MAY_GO_ON = 1
    MAY_END = 2

cdef struct Index:
    unsigned long long* slots  # the top 48 bits of an entry's hash, then its value
    unsigned char* hints  # two bits for each hash of a prefix
    unsigned char* openings  # a bit for each hash of an entry's first two characters
    size_t slot_mask, hint_mask, opening_mask

cdef inline unsigned long long state_of(unsigned int* word, Py_ssize_t length) noexcept nogil:
    cdef unsigned long long state = EMPTY_STATE
    cdef Py_ssize_t i
    for i in range(length):
        state = absorb(state, word[i])
    return state

cdef inline bint is_checkpoint(unsigned int last, unsigned int following) noexcept nogil:
    """Whether a prefix gets the hint `MAY_GO_ON`. To keep hints few, half a Latin word does not."""
    cdef bint is_in_word = UPPER <= character(following).kind <= MARK
    return (character(last).flags & UNSPACED) | (not is_in_word)

cdef inline unsigned int hints_for(Index* index, unsigned long long state) noexcept nogil:
    """What may be true of the entries that begin with the characters absorbed into `state`."""
    cdef size_t place = state & index.hint_mask
    return index.hints[place >> 2] >> (2 * (place & 3)) & 3

cdef inline void add_hint(Index* index, unsigned long long state, unsigned int hint) noexcept nogil:
    cdef size_t place = state & index.hint_mask
    index.hints[place >> 2] |= hint << (2 * (place & 3))

cdef inline size_t opening_of(Index* index, unsigned int first, unsigned int second) noexcept nogil:
    """In an entry of one character, `second` is `END_OF_ENTRY`."""
    return absorb(<unsigned long long>first << 21, second) & index.opening_mask

cdef inline int may_open(Index* index, unsigned int first, unsigned int second) noexcept nogil:
    cdef size_t place = opening_of(index, first, second)
    return index.openings[place >> 3] >> (place & 7) & 1

cdef inline void add_opening(Index* index, unsigned int first, unsigned int second) noexcept nogil:
    cdef size_t place = opening_of(index, first, second)
    index.openings[place >> 3] |= 1 << (place & 7)

cdef inline unsigned long long* slot_for(Index* index, unsigned long long key) noexcept nogil:
    return <unsigned long long*>find_slot(index.slots, 8, index.slot_mask, key, key, VALUE_MASK)

@cython.final
cdef class Dictionary:
    cdef readonly object section, tags
    cdef Index index
    cdef bint has_never, has_untagged
    cdef Py_ssize_t _room
    cdef object _numbers, _slot_memory, _hint_memory, _opening_memory
    cdef int _insert_all(self, str words, object values) except -1

cdef unsigned int value_of(Index* table, unsigned int* word, Py_ssize_t length) noexcept nogil
