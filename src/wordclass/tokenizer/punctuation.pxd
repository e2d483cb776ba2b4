from wordclass.language.word_roles cimport Rules
from wordclass.language.shapes cimport Match

cdef Match match_punctuation(Rules rules, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
