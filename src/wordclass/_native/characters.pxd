from wordclass._native.memory cimport Buffer

cdef enum:  # Character.kind
    OTHER = 0  # controls, format characters, surrogates, unassigned
    SPACE = 1  # exactly what str.isspace() accepts
    UPPER = 2
    LOWER = 3
    LETTER = 4  # without case
    DIGIT = 5
    MARK = 6
    PUNCTUATION = 7
    SYMBOL = 8

cdef enum:  # Character.script; every other script has a number of its own
    COMMON = 0
    LATIN = 1
    HAN = 2

cdef enum:  # Character.flags
    NEWLINE = 1
    EXTENDS = 2  # never starts a grapheme: marks, joiners, variation selectors, skin tones
    PICTOGRAPH = 4
    REGIONAL = 8  # half of a flag
    UNSPACED = 16  # of a script that is written without spaces
    TERMINAL = 32  # can end a sentence
    OPENING = 64
    CLOSING = 128
    NUMERIC = 256  # has a numeric value, like 7, ½ and 七

cdef struct Character:
    int to_lower  # add this to the code point
    unsigned char kind
    unsigned char script
    unsigned short flags

cdef unsigned short* character_blocks
cdef Character* character_entries

cdef inline Character* character(unsigned int code) noexcept nogil:
    return character_entries + (character_blocks[code >> 7] << 7) + (code & 127)

cdef inline unsigned int lower(unsigned int code) noexcept nogil:
    return code + character(code).to_lower

cdef inline unsigned int plain_form(unsigned int code) noexcept nogil:
    """In lower case, and with one kind of apostrophe. Saved models depend on it."""
    return ord("'") if code == ord("’") else lower(code)

cdef int copy_text(str text, unsigned int* codes) except -1
cdef unsigned int* codes_of(str text, Buffer memory) except NULL
