from wordclass._native.characters cimport LOWER, UPPER, character
from wordclass.language.word_roles cimport Rules
from wordclass.language.shapes cimport CASELESS, LOWERCASE, Match

cdef inline bint is_apostrophe(Py_UCS4 code) noexcept nogil:
    return code in "'’`´"

cdef inline int case_of(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """The shape of a word, by its first and last letters."""
    cdef int kind = character(text[start]).kind
    cdef bint is_all = (end > start + 1) & (character(text[end - 1]).kind != LOWER)
    if kind > LOWER:
        return CASELESS
    return LOWERCASE + (kind == UPPER) * (1 + is_all)  # CAPITALISED or UPPERCASE, without a branch

cdef Match match_word(Rules rules, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef Py_ssize_t run_end(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef bint is_clitic(Rules rules, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef Py_ssize_t path_length(
    Rules rules, unsigned int* text, Py_ssize_t start, Py_ssize_t end
) noexcept nogil
cdef int dot_shape(Rules rules, unsigned int* word, Py_ssize_t length) noexcept nogil
