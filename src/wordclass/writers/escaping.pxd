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

cdef unsigned char* write_escaped(
    unsigned char* out, Characters* text, Py_ssize_t start, Py_ssize_t end, int style
) noexcept nogil
cdef bint fits_form(Characters* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
