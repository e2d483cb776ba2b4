from wordclass.text.rules cimport Rules
from wordclass.text.shapes cimport Match

cdef inline bint is_apostrophe(Py_UCS4 code) noexcept nogil:
    return code in "'’`´"

cdef Match match_word(Rules rules, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef Py_ssize_t run_end(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef bint is_clitic(Rules rules, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef int dot_shape(Rules rules, unsigned int* word, Py_ssize_t length) noexcept nogil
