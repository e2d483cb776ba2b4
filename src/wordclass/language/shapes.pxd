# What a token of the rule tokenizer looks like. Saved sentence models hold these numbers.

cdef enum:
    NOTHING = 0  # beyond the paragraph
    LOWERCASE = 1  # word
    CAPITALISED = 2  # Word
    UPPERCASE = 3  # WORD
    CASELESS = 4
    NUMERAL = 5
    DATE_TIME = 6
    ADDRESS = 7  # a URL, an e-mail address, a phone number or a file name
    HANDLE = 8  # @name or #tag
    SYMBOL = 9
    DASH = 10
    DECORATION = 11  # ***
    OPENING_MARK = 12
    LONE_QUOTE = 13  # with spaces on both sides
    EMOTICON = 14  # or an emoji
    # No sentence begins with any of the rest.
    CLOSING_MARK = 15
    COMMA = 16
    COLON = 17
    # The rest can end one.
    ELLIPSIS = 18
    FULL_STOP = 19
    OTHER_STOP = 20  # ? ! 。
    # These dots join the word before them unless the sentence ends there.
    NUMBERING_DOT = 21
    INITIAL_DOT = 22
    ABBREVIATION_DOT = 23
    # These always do.
    ACRONYM_DOT = 24
    TITLE_DOT = 25

cdef enum:  # Piece.spacing
    JOINED = 0
    SPACED = 1
    LINE_BREAK = 2

cdef struct Piece:  # a token, or the dot of an abbreviation
    unsigned int start
    unsigned int end
    unsigned char shape
    unsigned char spacing  # before it
    unsigned char ends_sentence

cdef struct Match:
    Py_ssize_t end
    int shape

cdef inline Match match(Py_ssize_t end, int shape) noexcept nogil:
    cdef Match found
    found.end, found.shape = end, shape
    return found
