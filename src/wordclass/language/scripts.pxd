cdef bint is_mostly_han(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef int main_script(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
