cimport cython

from wordclass._native.characters cimport plain_form
from wordclass._native.hashing cimport absorb, scramble, text_seed

cdef enum:  # the roles of a listed word
    TITLE = 1  # keeps its dot and never ends a sentence: Dr.
    ABBREVIATION = 2  # keeps its dot inside a sentence: etc.
    CAPITAL_ABBREVIATION = 4  # the same, but only with a capital: Sat.
    NUMBERING = 8  # keeps its dot before a number: no. 4
    PREFIX = 16  # keeps its hyphen: non-stop
    CLITIC = 32  # a word of its own after an apostrophe: 'll
    CLIPPED = 64  # keeps the apostrophe before it: 'em
    ENDING = 128  # stays on a number: 4th
    UNIT = 256  # leaves a number: 9 pm
    WHOLE = 512  # stays whole despite its punctuation: w/o
    ELIDED = 1024  # ends at its apostrophe: French l'
    EXTENSION = 2048  # of a file name
    LINKING = 4096  # hardly ever ends a sentence
    OPENER = 8192  # with a capital, hardly ever anything but the start of a sentence
    REPORTING = 16384  # says who spoke: asked
    CALENDAR = 32768  # has a capital wherever it stands: Monday
    LAST_ITEM = 65536  # an abbreviation that no name follows: etc.
    FUSED = 131072  # times the length of the first of two words written as one: gon na

cdef enum:
    ANY_FUSED = 15 * FUSED
    LONGEST_LISTED = 16

cdef struct Listed:
    unsigned long long key
    unsigned int roles

cdef inline unsigned long long hash_word(unsigned int* text, Py_ssize_t length) noexcept nogil:
    """A hash that is blind to case and to the kind of apostrophe, and is never 0."""
    cdef unsigned long long state = text_seed()
    cdef Py_ssize_t i
    for i in range(length):
        state = absorb(state, plain_form(text[i]))
    return scramble(state) | (1ULL << 63)

cdef inline unsigned int _letter(unsigned int code) noexcept nogil:
    return (code if code < 0x80 else plain_form(code)) & 31

cdef inline unsigned int outline_of(unsigned int* word, Py_ssize_t length) noexcept nogil:
    """A much quicker hash of 12 bits, from the length and three letters."""
    return 4095 & (
        _letter(word[0]) * 128 + _letter(word[length >> 1]) * 541 + _letter(word[length - 1]) * 5
        + length
    )

@cython.final
cdef class Rules:
    cdef object _array
    cdef Listed* _slots
    cdef size_t _mask
    cdef unsigned int outline_roles[4096]  # of all the words with an outline
    cdef bint is_english, splits_hyphens
    cdef Listed* slot(self, unsigned long long key) noexcept nogil

cdef inline unsigned int roles_of(
    Rules rules, unsigned int* word, Py_ssize_t length, unsigned int wanted
) noexcept nogil:
    """Those of the `wanted` roles that the word has."""
    if not (0 < length <= LONGEST_LISTED and rules.outline_roles[outline_of(word, length)] & wanted):
        return 0
    return rules.slot(hash_word(word, length)).roles & wanted
