from libc.string cimport memcpy

cdef inline void add_eight(void* total, const void* first, const void* second) noexcept nogil:
    """Add two runs of eight 16-bit numbers. On copies, this compiles to one vector operation."""
    cdef short sums[8]
    cdef short terms[8]
    cdef int i
    memcpy(sums, first, 16)
    memcpy(terms, second, 16)
    for i in range(8):
        sums[i] += terms[i]
    memcpy(total, sums, 16)
