from wordclass._native.characters cimport NEWLINE, SPACE, character
from wordclass._native.memory cimport Buffer

cdef enum:  # code points
    NEXT_LINE = 0x85  # the first white space past ASCII
    PARAGRAPH_SEPARATOR = 0x2029
    FIRST_WIDE = 0x2E80  # from here on, most characters take two columns

cdef enum:
    WIDEST = 136  # the most columns of a line that may have been wrapped

cdef struct Line:
    Py_ssize_t end  # where the line break is
    int width  # in columns, of which a Han character takes two
    int length  # in characters
    int indent  # part of both; unknown, and so 0, for a paragraph's first line
    int first_word  # the columns that it would have needed on the line before
    bint is_wide  # mostly of such characters
    bint starts_lower
    bint ends_sentence, ends_in_hyphen
    bint has_stop  # anywhere

cdef struct Layout:  # of the lines around one line break
    int width  # of the widest
    bint is_wide  # any of the lines
    bint is_full  # the next word would hardly have fitted before this break
    int full, ragged  # the other breaks, less short lines that end a sentence
    bint is_exact  # no word would have fitted before any break: the work of a program
    bint is_sliced  # every line but the last has the same number of characters
    bint runs_on  # this break is plainly inside a sentence, though the lines are few or uneven
    int lower_starts, breaks  # breaks before a small letter, of all the other breaks
    bint is_prose  # a sentence ends somewhere
    bint is_finished  # the paragraph's last line is near and ends a sentence

cdef inline bint is_space(unsigned int code) noexcept nogil:
    return not ord(" ") < code < NEXT_LINE and character(code).kind == SPACE

cdef inline bint is_line_break(unsigned int code) noexcept nogil:
    return not ord("\r") < code < NEXT_LINE and character(code).flags & NEWLINE

cdef Py_ssize_t find_line_break(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil

cdef class Lines(Buffer):
    cdef unsigned int* _text
    cdef Py_ssize_t _next, _end, _count, _current
    cdef void open(self, unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int describe(self, Py_ssize_t position, Layout* layout) except -1 nogil
    cdef int is_hard_wrap(self, Py_ssize_t position) except -1 nogil

cdef bint looks_wrapped(Layout* layout) noexcept nogil
