from wordclass.core.records cimport Decoder, Record, Records

cdef class Reviser:
    cdef public object labels
    cdef int revise_tokens(self, unsigned int* text, Records tokens, Py_ssize_t first) except -1 nogil
    cdef int decode(
        self, Decoder decoder, unsigned int* text, Record* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef void revise_labels(self, unsigned int* text, Record* tokens, Py_ssize_t count) noexcept nogil
