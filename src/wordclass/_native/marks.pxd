cdef Py_ssize_t list_marked(
    unsigned char* marks, Py_ssize_t count, unsigned int origin, unsigned int* places
) noexcept nogil
