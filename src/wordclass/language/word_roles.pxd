cimport cython

from wordclass._native.characters cimport plain_form
from wordclass._native.hash_table cimport find_slot
from wordclass._native.hashing cimport absorb, scramble, text_seed

cdef enum:  # the roles of a listed word
    TITLE = 1 << 0  # keeps its dot and never ends a sentence: Dr.
    ABBREVIATION = 1 << 1  # keeps its dot inside a sentence: etc.
    CAPITAL_ABBREVIATION = 1 << 2  # the same, but only with a capital: Sat.
    NUMBERING = 1 << 3  # keeps its dot before a number: no. 4
    PREFIX = 1 << 4  # keeps its hyphen: non-stop
    CLITIC = 1 << 5  # a word of its own after an apostrophe: 'll
    NEGATION = 1 << 6  # the same, but it starts a letter before the apostrophe: n't
    CLIPPED = 1 << 7  # keeps the apostrophe before it: 'em
    ELIDED = 1 << 8  # ends at its apostrophe: l'
    ENDING = 1 << 9  # stays on a number: 4th
    UNIT = 1 << 10  # leaves a number: 9 pm
    WHOLE = 1 << 11  # stays whole despite its punctuation: w/o
    EXTENSION = 1 << 12  # of a file name
    LINKING = 1 << 13  # hardly ever ends a sentence: of
    OPENER = 1 << 14  # with a capital, nearly always starts a sentence: The
    REPORTING = 1 << 15  # says who spoke: asked
    CALENDAR = 1 << 16  # has a capital wherever it stands: Monday; only format 1 models list any
    LAST_ITEM = 1 << 17  # an abbreviation that no name follows: etc.
    LETTER_WORD = 1 << 18  # a capital letter that is more often a word than an initial: I
    FUSED = 1 << 19  # times the length of the first of two words written as one: gon|na

cdef enum:
    KEEPS_DOT = TITLE | ABBREVIATION | CAPITAL_ABBREVIATION | NUMBERING
    LONGEST_LISTED = 16
    ANY_FUSED = (LONGEST_LISTED - 1) * FUSED
    OUTLINES = 4096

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
    return (code if code <= ord("~") else plain_form(code)) & 31

cdef inline unsigned int outline_of(unsigned int* word, Py_ssize_t length) noexcept nogil:
    """A much quicker hash, of the length and three letters, that rules most words out."""
    return (OUTLINES - 1) & (
        _letter(word[0]) * 128 + _letter(word[length >> 1]) * 541 + _letter(word[length - 1]) * 5
        + length
    )

@cython.final
cdef class Rules:
    cdef bint split_hyphens  # well - known
    cdef bint split_units  # 9 pm
    cdef bint thousands_comma  # so a comma before three digits or more is no decimal comma
    cdef bint join_digit_groups  # 9/11 and 90210-1234
    cdef bint apostrophe_years  # '90s and 80's
    cdef bint ordinal_dot  # 3. can mean third
    cdef bint abbreviations_listed  # so a dot after any other short word is a full stop
    cdef bint has_clitics  # whether any word has that role
    cdef unsigned int outline_roles[OUTLINES]  # of all the words with an outline
    cdef object _array
    cdef Listed* _slots
    cdef size_t _mask

cdef inline Listed* listed_slot(Rules rules, unsigned long long key) noexcept nogil:
    return <Listed*>find_slot(rules._slots, sizeof(Listed), rules._mask, key, key, 0)

cdef inline unsigned int roles_of(
    Rules rules, unsigned int* word, Py_ssize_t length, unsigned int wanted
) noexcept nogil:
    """Those of the `wanted` roles that the word has."""
    if not (0 < length <= LONGEST_LISTED and rules.outline_roles[outline_of(word, length)] & wanted):
        return 0
    return listed_slot(rules, hash_word(word, length)).roles & wanted
