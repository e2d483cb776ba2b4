from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.list cimport PyList_SET_ITEM
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND

from wordclass._native.tokens cimport TokenSpan

cdef struct Characters:  # a string's own memory, which can be read without the GIL
    void* data
    int width  # bytes a character

cdef inline Characters characters_of(str text) noexcept:
    return Characters(PyUnicode_DATA(text), PyUnicode_KIND(text))

cdef inline unsigned int code_at(Characters* text, Py_ssize_t i) noexcept nogil:
    if text.width == 1:
        return (<unsigned char*>text.data)[i]
    if text.width == 2:
        return (<unsigned short*>text.data)[i]
    return (<unsigned int*>text.data)[i]

cdef inline void fill_item(list items, Py_ssize_t i, object item) noexcept:
    """Fill one place of a list that `PyList_New` has just made."""
    Py_INCREF(item)
    PyList_SET_ITEM(items, i, item)

cdef struct Slot:
    unsigned long long low, high  # the word's bytes, padded with zeros
    PyObject* string
    unsigned int sizes  # bytes in the word, then in a character; 0 if the word is too long
    unsigned int credit  # earned by hits, and spent on keeping the slot

cdef list cut_words(str text, Py_ssize_t origin, TokenSpan* tokens, Py_ssize_t count)
