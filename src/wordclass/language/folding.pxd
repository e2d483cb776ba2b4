cdef class Folding:
    cdef readonly object section
    cdef object _array
    cdef unsigned short* _forms
    cdef void apply(
        self, unsigned int* text, unsigned int* folded, Py_ssize_t length
    ) noexcept nogil

cdef inline unsigned int narrow(unsigned int code) noexcept nogil:
    """The ASCII form of any full-width character, the punctuation that `Folding` keeps included."""
    return code - 0xFEE0u if code - 0xFF01u < 0x5Eu else code
