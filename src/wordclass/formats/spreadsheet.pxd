from wordclass.core.strings cimport Characters, characters_of, code_at

cdef bint needs_guard(Characters* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
