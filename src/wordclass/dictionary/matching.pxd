cimport cython

from wordclass.lexicon cimport Lexicon
from wordclass._native.memory cimport Buffer
from wordclass._native.tokens cimport TokenSpan, TokenBuffer
from wordclass.dictionary.index cimport Dictionary, Index

cdef enum:  # more of TokenSpan.flags
    MATCHED = 16  # an entry of the user's dictionary, with or without a tag

@cython.final
cdef class Matcher:
    cdef Dictionary _dictionary
    cdef Index* _index
    cdef Lexicon _lexicon
    cdef unsigned int* _text
    cdef unsigned int* _folded
    cdef Py_ssize_t _start, _end
    cdef int* _gaps
    cdef TokenSpan* _last  # of the paragraph's tokens
    cdef Buffer _starts
    cdef TokenBuffer _matches, _before

    cdef void tag_pretokenized(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count
    ) noexcept nogil
    cdef void open(
        self, unsigned int* text, unsigned int* folded, Py_ssize_t start, Py_ssize_t end, int* gaps
    ) noexcept nogil
    cdef int apply(self, TokenBuffer tokens, Py_ssize_t first) except -1 nogil
    cdef Py_ssize_t _list_token_starts(
        self, TokenSpan* tokens, Py_ssize_t count, unsigned int* starts
    ) noexcept nogil
    cdef Py_ssize_t _list_character_starts(self, unsigned int* starts) noexcept nogil
    cdef TokenSpan _longest(self, Py_ssize_t start, TokenSpan* first, bint is_edge) noexcept nogil
    cdef bint _cuts_known_word(self, TokenSpan* token, Py_ssize_t place, Py_ssize_t length) noexcept nogil
    cdef unsigned long long _frequency(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int _rewrite(self, TokenBuffer tokens, Py_ssize_t first) except -1 nogil
    cdef int _append_piece(self, TokenBuffer tokens, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef Py_ssize_t _likeliest_gap(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
