cimport cython

from wordclass._native.strings cimport Characters
from wordclass._native.tokens cimport TokenSpan

cdef enum:  # in the flags of a column's span
    NO_VALUE = 0x8000

@cython.final
cdef class Column:
    cdef readonly str text
    cdef Characters characters
    cdef Py_ssize_t origin  # the offset at which `text` begins
    cdef TokenSpan* spans
    cdef Py_ssize_t count
    cdef object _owner  # of the spans
    cdef Column part(self, Py_ssize_t first, Py_ssize_t count)
    cdef object value(self, Py_ssize_t i)

cdef Column new_column(
    str text, Py_ssize_t origin, TokenSpan* spans, Py_ssize_t count, object owner
)

cdef Column respelt(Column words, int flag, bytes spellings)
cdef Column multiwords_in(Column words)
cdef Column contexts_in(Column words)

cdef class Annotator:
    cdef readonly frozenset names
    cdef Column annotate(self, str name, unsigned int* text, TokenSpan* tokens, Py_ssize_t count)

@cython.final
cdef class LabelTable:
    cdef readonly dict columns
    cdef readonly tuple rows
    cdef Annotator annotator
