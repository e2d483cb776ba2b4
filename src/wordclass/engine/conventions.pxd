from wordclass.core.records cimport Record

cdef class Reviser:
    cdef public object labels
    cdef public bint joins_by_tags
    cdef Py_ssize_t after_splitting(
        self, unsigned int* text, Record* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef Py_ssize_t after_decoding(
        self, unsigned int* text, Record* tokens, Py_ssize_t count, bint may_join
    ) except -1 nogil
