from wordclass._native.perfect_hash cimport Table

cdef unsigned int word_sizes(Table table, unsigned int* text, Py_ssize_t length) noexcept
