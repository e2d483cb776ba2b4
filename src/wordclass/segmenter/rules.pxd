cdef enum:
    FORCED = 1000000  # the score of a gap that a rule cuts; one that a rule joins has minus this

cdef enum:  # kinds of character; saved models hold these numbers
    BLANK = 0  # white space
    FINAL_MARK = 1  # punctuation that ends a sentence
    SEPARATOR = 2  # whatever else always stands alone: most punctuation, addresses, emoji
    SYMBOL = 3  # other punctuation and symbols
    FIGURE = 4
    YEAR = 5  # a figure among four that start with 1 or 20
    HAN_NUMERAL = 6
    WORD_LETTER = 7  # a letter of a script that is written with spaces
    LETTERS = 8  # the first of the kinds for scripts that are written without spaces
    SCRIPT_KINDS = 24
    KIND_BITS = 5

cdef void apply_rules(
    unsigned int* text, Py_ssize_t length, int* scores, unsigned char* kinds, bint joins_faces
) noexcept nogil
