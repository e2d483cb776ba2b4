from wordclass.markup.events cimport Scanner

cdef class TagScanner(Scanner):
    cdef bint _in_cdata
    cdef int _failures  # to find a tag's end in the present range

    cdef Py_ssize_t scan_range(self, Py_ssize_t start, Py_ssize_t end, bint is_whole) except -1
    cdef int add_entity(self, str entity, Py_ssize_t start) except -1
    cdef int start_element(
        self, unsigned long long key, int role, Py_ssize_t start, Py_ssize_t end, str tag
    ) except -1
    cdef int end_element(self, unsigned long long key, Py_ssize_t place) except -1
    cdef int _add_plain(self, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Py_ssize_t _entity(self, Py_ssize_t start, Py_ssize_t end, bint is_whole) except -1
    cdef Py_ssize_t _markup(self, Py_ssize_t start, Py_ssize_t end, bint is_whole) except -1
    cdef Py_ssize_t _tag_end(self, Py_ssize_t i, Py_ssize_t end, bint is_declaration) noexcept
    cdef int _end_implied(self, unsigned long long key, int role, Py_ssize_t place) except -1
