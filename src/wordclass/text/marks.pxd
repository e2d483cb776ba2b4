from wordclass.text.rules cimport Rules
from wordclass.text.shapes cimport Match

cdef Match match_mark(Rules rules, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
