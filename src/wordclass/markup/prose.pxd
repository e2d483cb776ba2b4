cimport cython

cdef struct Run:  # characters of prose that lie together in the source
    Py_ssize_t at  # in the prose
    Py_ssize_t start, end  # in the source; the end is 0 unless they all stand for one entity

@cython.final
cdef class Passage:
    cdef readonly str source, prose
    cdef Py_ssize_t origin, prose_origin
    cdef bytes runs, marks
