cdef bint needs_guard(unsigned int* text, Py_ssize_t length) noexcept nogil
