cimport cython

from wordclass.lexicon cimport Lexicon
from wordclass._native.memory cimport Buffer
from wordclass._native.spellings cimport RespeltText, Spellings
from wordclass._native.tokens cimport TokenSpan
from wordclass.interfaces cimport Decoder, Tokenizer
from wordclass.engine.batch cimport Batch
from wordclass.engine.compat cimport CompatLayer
from wordclass.language.folding cimport Folding
from wordclass.language.usage cimport Usage
from wordclass.sentences.lines cimport Lines
from wordclass.dictionary.matching cimport Matcher

@cython.final
cdef class Pipeline:
    cdef list labels
    cdef object _model
    cdef Folding _folding
    cdef Lexicon _lexicon
    cdef Usage usage
    cdef Lines _lines
    cdef bint _keeps_hyphens
    cdef Tokenizer _tokenizer
    cdef Decoder _decoder, _refiner
    cdef Decoder _remembered, _remembered_upos  # run before the decoder, and after the refiner
    cdef Matcher _matcher
    cdef CompatLayer _compat
    cdef unsigned char _is_unseen[256]  # by script
    cdef unsigned short _offset, _foreign_label, _first_refined
    cdef Buffer _forced_labels, _overrides
    cdef bytearray _own_tags
    cdef unsigned char* _is_own  # by dictionary tag: whether it is one of the model's
    cdef RespeltText _expanded
    cdef Spellings _aside  # None unless a word can hold white space

    cdef int foreign_label(self) noexcept nogil
    cdef unsigned int* _view(self, Batch batch) noexcept nogil
    cdef void fold(self, Batch batch, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int split(self, Batch batch, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef void look_up(self, Batch batch, TokenSpan* tokens, Py_ssize_t count) noexcept nogil
    cdef int label(
        self, Batch batch, TokenSpan* tokens, Py_ssize_t count, Py_ssize_t first_spelling
    ) except -1 nogil
    cdef int _label(self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count) except -1 nogil
    cdef int _decode(self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count) except -1 nogil
    cdef int _decode_listed(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef void _mark_foreign(self, unsigned int* text, TokenSpan* token) noexcept nogil
    cdef Py_ssize_t _next_unseen(
        self, unsigned int* text, Py_ssize_t start, Py_ssize_t end
    ) noexcept nogil
