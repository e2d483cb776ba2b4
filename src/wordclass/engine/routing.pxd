cimport cython

@cython.final
cdef class Router:
    cdef readonly dict scripts
    cdef bint _has_choice
    cdef unsigned char _models[256]  # by script
    cdef int choose(self, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
