from wordclass._native.strings cimport Characters

cdef enum:  # CoNLL-U's columns
    ID = 0
    FORM = 1
    UPOS = 3
    XPOS = 4
    MISC = 9
    COLUMNS = 10

cdef struct Fields:
    Py_ssize_t count
    Py_ssize_t[COLUMNS] starts
    Py_ssize_t[COLUMNS + 1] ends  # the last one is for all the fields too many

cdef Py_ssize_t split_line(
    Characters* source, Py_ssize_t start, Py_ssize_t limit, Fields* fields
) noexcept nogil
cdef Py_ssize_t number_in(Characters* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef unsigned int first_mark(Characters* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
