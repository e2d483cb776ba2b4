from libc.string cimport memcpy

from wordclass._native.strings cimport Characters

cdef bint needs_guard(Characters* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil

cdef inline bint may_be_truth_value(unsigned char* word) noexcept nogil:
    """From four bytes of UTF-8, which may run past the word's end."""
    cdef unsigned int head, yes, no
    memcpy(&head, word, 4)
    memcpy(&yes, <char*>b"true", 4)
    memcpy(&no, <char*>b"fals", 4)
    head |= 0x20202020
    return head == yes or head == no
