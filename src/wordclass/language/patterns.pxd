from wordclass._native.characters cimport DIGIT, LOWER, MARK, UNSPACED, UPPER, character

cdef enum:  # what `pattern_of` returns; saved models hold these numbers
    NO_PATTERN = 0
    URL = 1
    EMAIL = 2
    DATE = 3
    TIME = 4
    PHONE = 5
    NUMBER = 6
    EMOJI = 7

cdef enum:
    FIRST_NON_ASCII = 0x80

cdef inline Py_UCS4 peek(unsigned int* text, Py_ssize_t i, Py_ssize_t length) noexcept nogil:
    """The character at `i`, or a space outside the text."""
    return text[i] if <size_t>i < <size_t>length else ord(" ")

cdef inline bint is_digit(Py_UCS4 code) noexcept nogil:
    return character(code).kind == DIGIT

cdef inline bint is_lower(Py_UCS4 code) noexcept nogil:
    return character(code).kind == LOWER

cdef inline bint has_case(Py_UCS4 code) noexcept nogil:
    return UPPER <= character(code).kind <= LOWER

cdef inline bint is_alphanumeric(Py_UCS4 code) noexcept nogil:
    """A letter, a digit or a combining mark."""
    return UPPER <= character(code).kind <= MARK

cdef inline bint is_spaced_alphanumeric(Py_UCS4 code) noexcept nogil:
    """One of a script that is written with spaces."""
    return (character(code).flags & UNSPACED == 0) & is_alphanumeric(code)

cdef Py_ssize_t url_length(unsigned int* text, Py_ssize_t length, bint for_segmenter) noexcept nogil
cdef Py_ssize_t email_length(unsigned int* text, Py_ssize_t length) noexcept nogil
cdef Py_ssize_t date_length(unsigned int* text, Py_ssize_t length) noexcept nogil
cdef Py_ssize_t time_length(unsigned int* text, Py_ssize_t length) noexcept nogil
cdef Py_ssize_t phone_length(unsigned int* text, Py_ssize_t length) noexcept nogil
cdef Py_ssize_t number_length(unsigned int* text, Py_ssize_t length) noexcept nogil
cdef Py_ssize_t emoji_length(unsigned int* text, Py_ssize_t length) noexcept nogil
cdef Py_ssize_t emoticon_length(
    unsigned int* text, Py_ssize_t start, Py_ssize_t end, bint starts_chunk
) noexcept nogil
cdef Py_ssize_t face_length(unsigned int* text, Py_ssize_t length) noexcept nogil
cdef Py_ssize_t grapheme_length(unsigned int* text, Py_ssize_t length) noexcept nogil
cdef bint is_address(unsigned int* text, Py_ssize_t length) noexcept nogil
cdef int pattern_of(unsigned int* text, Py_ssize_t length) noexcept nogil

cdef Py_ssize_t count_digits(
    unsigned int* text, Py_ssize_t start, Py_ssize_t length, Py_ssize_t most
) noexcept nogil
cdef bint is_listed(unsigned int* text, Py_ssize_t length, char* words) noexcept nogil
