cimport cython

from wordclass._native.memory cimport Buffer
from wordclass._native.tokens cimport TokenSpan
from wordclass.lexicon cimport Entry
from wordclass.morphology.analyser cimport Analyser, WordClass
from wordclass.perceptron.templates cimport Templates

cdef enum:
    CASING_SHIFT = 16  # an answer is an edit's number, with a Casing above it
    EDIT_MASK = 0xFFFF
    UNCHANGED = 0x80000  # set in an answer whose lemma is the word itself
    CACHE_BITS = 18

cdef enum Part:  # those that every model has; each edit's own follow
    FIRST_CASING = 1
    FIRST_EVIDENCE = 6
    FIRST_EDIT = 14

cdef struct Edit:  # its four strings lie end to end in the table's letters
    unsigned int letters
    unsigned int front_cut, front_added, back_cut, back_added  # their lengths
    unsigned int kept  # characters after the back's change, as in sang and sing
    unsigned int parts[2]  # itself, and what it adds at the back

cdef struct Sieve:  # rules out most words that an edit does not fit, by a byte of eight letters
    unsigned long long mask, value

@cython.final
cdef class Lemmatiser(Analyser):
    cdef Templates _context_templates, _casing_templates
    cdef object _arrays, _cache_memory
    cdef Edit* _edits
    cdef unsigned int* _letters
    cdef Py_ssize_t longest_addition
    cdef unsigned long long* _cache
    cdef Buffer _keys, _lower, _lemma, _sieves
    cdef unsigned int _small_i
    cdef inline unsigned int _small(self, unsigned int code) noexcept nogil
    cdef bint _read_context
    cdef inline unsigned long long* _slot(self, unsigned long long key) noexcept nogil
    cdef Py_ssize_t _answer(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count, WordClass* classes,
        Py_ssize_t place, bint is_first,
    ) except -1 nogil
    cdef Py_ssize_t _choose_edit(self, Entry own, unsigned int* row, Py_ssize_t length, unsigned int gold) except -1 nogil
    cdef int _offer(self, Entry edits, Py_ssize_t length, bint is_own) except -1 nogil
    cdef void _describe_candidates(self, Entry own, unsigned int* row, Py_ssize_t length) noexcept nogil
    cdef Py_ssize_t _choose_casing(
        self, unsigned int* row, unsigned int edit, Py_ssize_t length, unsigned int gold
    ) except -1 nogil
    cdef Py_ssize_t write(
        self, unsigned int answer, unsigned int* word, Py_ssize_t length, unsigned int* out
    ) noexcept nogil
    cdef Py_ssize_t _apply(
        self, Edit* edit, unsigned int* word, Py_ssize_t length, unsigned int* out
    ) noexcept nogil
