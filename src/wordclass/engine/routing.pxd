cimport cython

from wordclass._native.tokens cimport TokenSpan

cdef enum:
    NO_MODEL = -1

cdef struct Route:  # places among a tagger's models
    int host  # the model that takes the text
    int guest  # the one for runs of the other script inside it, or NO_MODEL

@cython.final
cdef class Router:
    cdef readonly dict scripts
    cdef bint _has_choice
    cdef unsigned char _models[256]  # by script
    cdef Route choose(self, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef Route choose_by(
        self, int traits, unsigned int* text, Py_ssize_t start, Py_ssize_t end
    ) noexcept nogil
    cdef int model_of(self, unsigned int* text, TokenSpan* token) noexcept nogil
    cdef Py_ssize_t guest_run(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count, Route route, bint* is_phrase
    ) noexcept nogil

cdef Py_ssize_t next_stop(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef Py_ssize_t after_stop(
    unsigned int* text, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t end
) noexcept nogil
