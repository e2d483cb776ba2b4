cdef enum:  # where blocks of code points start
    GREEK = 0x370  # the first script after Latin
    SYMBOLS = 0x2000  # 2,048 of them, punctuation included
    EMOJI = 0x1F000  # 4,096 of them

cdef int main_script(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
