cimport cython

from wordclass._native.memory cimport Buffer
from wordclass._native.tokens cimport TokenBuffer, TokenSpan
from wordclass.columns cimport LabelTable
from wordclass.engine.batch cimport Batch, Item
from wordclass.engine.pipeline cimport Pipeline
from wordclass.engine.routing cimport Route, Router
from wordclass.engine.tidying cimport Tidier

cdef struct Waiting:  # whole sentences in a row, which one pipeline is to label together
    void* pipeline
    Py_ssize_t first, stop  # in the batch's tokens
    Py_ssize_t first_spelling

@cython.final
cdef class Worker:
    cdef Batch scratch
    cdef tuple _models
    cdef Router _router
    cdef object _dictionary, _compat
    cdef bint _wants_tags
    cdef list _pipelines
    cdef void* _opened[256]  # the same, for use without the GIL
    cdef int _first_borrowed[256]  # by host: the first of its labels for a guest's words, or 0
    cdef TokenBuffer _aside
    cdef Tidier _tidier
    cdef Buffer _unseen_labels  # for each label, the X of its model
    cdef list _label_rows
    cdef LabelTable _labels
    cdef Py_ssize_t _unchecked
    cdef Waiting _waiting

    cdef int run(self, Batch batch, bint wants_tags) except -1
    cdef int _open(self, Py_ssize_t place) except -1
    cdef int _open_borrowed(self, Route route) except -1
    cdef int _add_labels(self, list more, Pipeline owner) except -1
    cdef int _run_items(self, Batch batch) except -1 nogil
    cdef int _run_lines(self, Batch batch, Item* item) except -1 nogil
    cdef void* _pipeline(self, int place) except NULL nogil
    cdef int _tag_tidied(
        self,
        Route route,
        Batch batch,
        Py_ssize_t start,
        Py_ssize_t end,
        int traits,
        bint is_one_sentence,
    ) except -1 nogil
    cdef int _tag_paragraph(
        self, Route route, Batch batch, Py_ssize_t start, Py_ssize_t end
    ) except -1 nogil
    cdef Py_ssize_t _sentence_end(self, Batch batch, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef int _tag_text(
        self, Route route, Batch batch, Py_ssize_t start, Py_ssize_t end, bint is_one_sentence
    ) except -1 nogil
    cdef int _tag_piece(
        self,
        Pipeline pipeline,
        Route route,
        Batch batch,
        Py_ssize_t start,
        Py_ssize_t end,
        bint is_one_sentence,
    ) except -1 nogil
    cdef int _split_runs(self, Route route, Batch batch, Py_ssize_t first) except -1 nogil
    cdef int _label_runs(
        self, Route route, Batch batch, TokenSpan* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef int _tag_given(self, Batch batch, Py_ssize_t first, Py_ssize_t stop) except -1 nogil
    cdef int _label_soon(self, Route route, Batch batch, Waiting more) except -1 nogil
    cdef int _label_waiting(self, Batch batch) except -1 nogil
    cdef int _check_interrupts(self, Py_ssize_t work) except -1 nogil
