cdef int main_script(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
