cdef extern from *:
    void prefetch "__builtin_prefetch"(const void* address) noexcept nogil

cdef void* address_of(object array) except? NULL

cdef class Buffer:
    cdef void* data
    cdef size_t capacity
    cdef void* reserve(self, size_t size) except NULL nogil
