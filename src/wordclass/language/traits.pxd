from wordclass._native.characters cimport COMMON, HAN, LATIN

cdef enum:  # what a stretch of text holds, as bits
    LINE_BREAK = 1
    ODDITY = 2  # a tag's bracket, a hyphen that ends a line, or a character like a ligature
    ODD_QUOTE = 4  # which may stand for an apostrophe
    FULL_WIDTH = 8
    KANA = 16
    HANZI = 32
    ASCII_LETTER = 64
    OTHER_LETTER = 128  # or a rare symbol

cdef inline int only_script(int traits) noexcept nogil:
    """Han or Latin if the traits show no other letters, else COMMON."""
    cdef int letters = traits & (ASCII_LETTER | HANZI | OTHER_LETTER)
    return HAN if letters == HANZI else LATIN if letters == ASCII_LETTER else COMMON

cdef Py_ssize_t scan_line(
    unsigned int* text, Py_ssize_t start, Py_ssize_t end, int* traits
) noexcept nogil
cdef int traits_of(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
