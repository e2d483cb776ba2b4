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

cdef enum:
    GROUP = 256  # words that are looked up together
    KEY_BYTES = 16
    SLOT_BITS = 15

cdef struct Key:  # a word's bytes, padded with zeros; the last byte says how many and how wide
    unsigned long long low, high

cdef struct Slot:
    Key key
    PyObject* string

cdef struct Wanted:
    Key key
    Slot* slot

cdef list cut_words(str text, Py_ssize_t origin, TokenSpan* tokens, Py_ssize_t count)
