cdef enum:
    RULED = 1000000  # the score of a gap that a rule cuts; one that a rule joins has minus this

cdef enum:  # kinds of character; a letter of an unspaced script has LETTERS or more, under 32
    BLANK = 0  # white space
    END = 1  # punctuation that ends a sentence
    STOP = 2  # whatever else always stands alone: most punctuation, addresses, emoji
    SIGN = 3  # other punctuation and symbols
    FIGURE = 4
    YEAR = 5  # a figure among four that start with 1 or 20
    NUMERAL = 6
    SPACED = 7  # a letter of a script that is written with spaces
    LETTERS = 8

cdef void rule_gaps(
    unsigned int* text, Py_ssize_t length, int* scores, unsigned char* kinds
) noexcept nogil
