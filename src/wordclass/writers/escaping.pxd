from libc.string cimport memcpy

from wordclass._native.strings cimport Characters

cdef enum Style:
    VERBATIM
    ITEM  # between spaces
    PART  # of an item, after a slash
    COLUMN  # between tabs
    XML  # between tabs, in VRT
    CELL  # between tabs, for a spreadsheet
    JSON
    FORM  # CoNLL-U's, which has no escapes

cdef enum:
    MOST_BYTES = 9  # that a character can take, with its word's guard and quotes
    LONGEST_COPIED = 16  # bytes; less than a line's id has
    UNUSUAL = 1 << 24  # what a character that does not stand for itself adds to a place

cdef struct Encoded:  # a whole text as UTF-8, from which most words can simply be copied
    unsigned char* data
    unsigned int* places  # for each character, where it starts, and the unusual ones before it

cdef unsigned char* write_escaped(
    unsigned char* out, Characters* text, Py_ssize_t start, Py_ssize_t end, int style
) noexcept nogil
cdef void encode(Characters* text, Py_ssize_t length, int style, Encoded encoded) noexcept nogil
cdef bint is_composed(unsigned int code) noexcept nogil
cdef bint fits_form(Characters* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil

cdef inline bint is_usual(Encoded* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Whether a word is short and has no unusual character. No word of a NULL text is."""
    return (
        text.places != NULL
        and end - start <= LONGEST_COPIED
        and text.places[end] - text.places[start] <= LONGEST_COPIED
    )

cdef inline unsigned char* copy_usual(
    unsigned char* out, Encoded* text, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    """A copy of a fixed size has no branch to mispredict."""
    cdef unsigned int first = text.places[start], size = text.places[end] - first
    memcpy(out, text.data + first % UNUSUAL, LONGEST_COPIED)
    return out + size
