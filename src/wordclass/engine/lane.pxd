cimport cython

from wordclass.core.lexicon cimport Lexicon
from wordclass.core.memory cimport Buffer
from wordclass.core.records cimport Decoder, Record, Splitter
from wordclass.engine.batch cimport Batch
from wordclass.engine.conventions cimport Reviser
from wordclass.text.folding cimport Folding
from wordclass.text.matching cimport Matcher

@cython.final
cdef class Lane:
    cdef list labels
    cdef object _model
    cdef Folding _folding
    cdef Lexicon _lexicon
    cdef Splitter _splitter
    cdef Decoder _decoder
    cdef Matcher _matcher
    cdef Reviser _reviser
    cdef unsigned char _is_unseen[256]  # by script
    cdef unsigned short _offset, _foreign_label
    cdef Buffer _forced_labels, _overrides

    cdef unsigned int* _view(self, Batch batch) noexcept nogil
    cdef void fold(self, Batch batch, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int split(self, Batch batch, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef void look_up(self, Batch batch, Record* tokens, Py_ssize_t count) noexcept nogil
    cdef int label(self, Batch batch, Record* tokens, Py_ssize_t count) except -1 nogil
    cdef int _decode(self, unsigned int* text, Record* tokens, Py_ssize_t count) except -1 nogil
    cdef int _decode_listed(
        self, unsigned int* text, Record* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef void _mark_foreign(self, unsigned int* text, Record* tokens, Py_ssize_t count) noexcept nogil
    cdef bint _has_unseen(self, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
