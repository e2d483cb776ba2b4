cimport cython

from wordclass._native.memory cimport Buffer
from wordclass._native.spellings cimport Spellings
from wordclass._native.tokens cimport TokenBuffer
from wordclass.doc cimport Doc
from wordclass.columns cimport LabelTable

cdef enum:  # Item.layout
    MISSING = 0
    WORDS = 1  # one sentence whose tokens are made already
    TEXT = 2
    LINES = 3  # a sentence a line, still to be split into words
    TOKENS = 4  # a sentence a line, with white space between its words

cdef struct Item:
    Py_ssize_t start, end  # in the batch's text
    Py_ssize_t first, stop  # in the batch's tokens
    int layout
    Py_ssize_t first_spelling, spellings_end

@cython.final
cdef class Batch:
    cdef unsigned int* text
    cdef unsigned int* folded  # room for as much again
    cdef Py_ssize_t length
    cdef Item* items
    cdef readonly Py_ssize_t count
    cdef TokenBuffer tokens
    cdef Spellings spellings
    cdef LabelTable labels
    cdef list _sources
    cdef Buffer _text_memory, _folded_memory, _item_memory

    cdef int clear(self) except -1
    cdef int make_room(self, Py_ssize_t characters) except -1 nogil
    cdef int close_item(self, Py_ssize_t end, int layout) except -1 nogil
    cdef int add_text(self, object text, int layout) except -1
    cdef int add_words(self, object words) except -1
    cdef int add(self, object item) except -1
    cdef Doc doc(self, Py_ssize_t i)
    cdef Doc whole_doc(self)
    cdef list words(self, Py_ssize_t i)

cdef int check_length(Py_ssize_t characters) except -1 nogil
