from wordclass._native.strings cimport Characters

cdef bint needs_guard(Characters* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
