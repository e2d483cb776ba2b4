# What every finder of sentence ends agrees on. A *stop* is a mark that can end a sentence.

from wordclass._native.characters cimport CLOSING, TERMINAL, character

cdef inline bint is_stop(Py_UCS4 mark) noexcept nogil:
    """One of . ! ? and their equivalents in other scripts, or an ellipsis."""
    return character(mark).flags & TERMINAL or mark == "…"

cdef inline bint is_closer(Py_UCS4 mark, bint in_quotes) noexcept nogil:
    """A closing quote or bracket, which stays with the stop before it.

    A straight double quote closes only if the text before it is `in_quotes`.
    """
    return in_quotes if mark == '"' else character(mark).flags & CLOSING != 0

cdef inline bint ends_with_stop(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Whether a stop comes last, closing quotes, brackets and marks of emphasis aside."""
    while end > start and (is_closer(text[end - 1], True) or <Py_UCS4>text[end - 1] in "'*_"):
        end -= 1
    return end > start and is_stop(text[end - 1])
