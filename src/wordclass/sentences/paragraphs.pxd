cdef struct Paragraph:
    Py_ssize_t start  # its first character that is not white space
    Py_ssize_t end  # just after its last one
    Py_ssize_t cut  # where a stream may be cut after it; 0 if more text could move its end
    int traits

cdef struct LineSpan:  # one line, cut short if a long paragraph is closed inside it
    Py_ssize_t indent, start, end, line_break
    int traits

cdef bint next_paragraph(
    unsigned int* text, Py_ssize_t start, Py_ssize_t end, Paragraph* paragraph
) noexcept nogil
