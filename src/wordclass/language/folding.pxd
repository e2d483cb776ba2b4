cdef enum:
    TABLE_SIZE = 0x10000
    FIRST_FULL_WIDTH = 0xFF01  # ！, and then the rest of printable ASCII in order
    FULL_WIDTH_COUNT = 94

cdef class Folding:
    cdef readonly object section
    cdef object _array
    cdef unsigned short* _forms
    cdef void apply(
        self, unsigned int* text, unsigned int* folded, Py_ssize_t length
    ) noexcept nogil

cdef inline unsigned int narrow(unsigned int code) noexcept nogil:
    """The ASCII form of any full-width character, the punctuation that `Folding` keeps included."""
    cdef unsigned int place = code - FIRST_FULL_WIDTH
    return place + <unsigned int>ord("!") if place < FULL_WIDTH_COUNT else code
