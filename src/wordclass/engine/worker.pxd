cimport cython

from wordclass._native.tokens cimport TokenSpan
from wordclass.doc cimport LabelTable
from wordclass.engine.batch cimport Batch, Item
from wordclass.engine.pipeline cimport Pipeline

@cython.final
cdef class Worker:
    cdef Batch scratch
    cdef tuple _openers
    cdef object _dictionary, _conventions
    cdef bint _is_auto, _wants_tags
    cdef Pipeline _lane, _han_lane
    cdef list _label_rows
    cdef LabelTable _labels
    cdef Py_ssize_t _unwatched

    cdef int run(self, Batch batch, bint wants_tags) except -1
    cdef Pipeline _open(self, Py_ssize_t which)
    cdef int _run_items(self, Batch batch) except -1 nogil
    cdef int _run_lines(self, Batch batch, Item* item) except -1 nogil
    cdef bint _choose(self, Batch batch, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef int _tag_text(
        self, Batch batch, Py_ssize_t start, Py_ssize_t end, bint is_one_sentence
    ) except -1 nogil
    cdef int _tag_piece(
        self, Pipeline lane, Batch batch, Py_ssize_t start, Py_ssize_t end, bint is_one_sentence
    ) except -1 nogil
    cdef int _tag_given(self, Batch batch, TokenSpan* tokens, Py_ssize_t count) except -1 nogil
    cdef int _tag_stretch(
        self, Pipeline lane, Batch batch, TokenSpan* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef int _watch(self, Py_ssize_t work) except -1 nogil
