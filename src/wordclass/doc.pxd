cimport cython

from wordclass._native.tokens cimport TokenSpan

cdef enum:  # more of TokenSpan.flags
    FOREIGN = 4  # in a script that the model never saw
    LISTED = 8  # tagged by the user's dictionary

cdef class LabelTable:
    cdef readonly tuple tags, upos, models

@cython.final
cdef class Doc:
    cdef TokenSpan* records  # the last one always ends a sentence
    cdef Py_ssize_t count
    cdef LabelTable labels
    cdef readonly Py_ssize_t start  # the offset of the first character of `text`
    cdef object _source  # the text, or a tuple of given words
    cdef object _joined, _sentences
    cdef list _column(self, tuple values)
    cdef Doc _part(self, Py_ssize_t first, Py_ssize_t stop)
    cdef object _token(self, Py_ssize_t i)

cdef Doc new_doc(
    object source, LabelTable labels, TokenSpan* records, Py_ssize_t count, Py_ssize_t shift
)
