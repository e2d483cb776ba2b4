from wordclass.sentences.lines cimport Lines
from wordclass.language.usage cimport Usage
from wordclass.language.word_roles cimport Rules
from wordclass.language.shapes cimport Piece
from wordclass.sentences.rules cimport Gap

cdef class SentenceFinder:
    cdef Rules rules
    cdef Usage usage  # or None
    cdef Lines _lines
    cdef int mark(self, unsigned int* text, Piece* pieces, Py_ssize_t count) except -1 nogil
    cdef int _starts_line(self, Piece* piece) except -1 nogil
    cdef int _ends_at(self, Gap* gap) except -1 nogil
    cdef bint _settles_dot(self, Gap* gap) noexcept nogil
    cdef int decide(self, Gap* gap) except -1 nogil
