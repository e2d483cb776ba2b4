cimport cython

from wordclass._native.tokens cimport TokenSpan
from wordclass.columns cimport Column, LabelTable

cdef enum:  # more of TokenSpan.flags
    FOREIGN = 4  # in a script that the model never saw
    LISTED = 8  # tagged by the user's dictionary
    RULED = 2048  # tagged by a fixed rule
    UNSEEN = 4096  # by the other words: an HTML tag, or characters of no width

@cython.final
cdef class Doc:
    cdef TokenSpan* _tokens  # the last one always ends a sentence
    cdef Py_ssize_t _count
    cdef LabelTable _labels
    cdef readonly Py_ssize_t start  # the offset of the first character of `text`
    cdef object _source  # the text, or a tuple of given words
    cdef object _joined, _sentences
    cdef bytes _spellings  # the entries of its Spellings, or None
    cdef dict _annotations  # what `_work_out` has returned, by name
    cdef Doc _whole  # what a slice was taken from, which is the context for its annotations
    cdef Py_ssize_t _first  # a slice's place in that
    cdef Column _column(self, str name)
    cdef Column _work_out(self, str name)
    cdef list _labelled(self, str name)
    cdef Doc _part(self, Py_ssize_t first, Py_ssize_t stop)
    cdef object _token(self, Py_ssize_t i, object attributes)

cdef Doc new_doc(
    object source, LabelTable labels, TokenSpan* tokens, Py_ssize_t count, Py_ssize_t shift
)
