from wordclass._native.strings cimport Characters

cdef Py_ssize_t lines_in(Characters* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
