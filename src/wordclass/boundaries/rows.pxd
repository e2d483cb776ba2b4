from wordclass._native.characters cimport DIGIT, character, plain_form
from wordclass._native.hashing cimport absorb
from wordclass._native.tokens cimport TokenSpan
from wordclass.morphology.analyser cimport Analyser

# Saved models hold all these numbers.

cdef enum:  # the columns of a row, in the order of `ATTRIBUTES`
    LABEL, LOWER, SHAPE, SUFFIX1, SUFFIX2, SUFFIX3, PREFIX1, PREFIX2, PREFIX3, LENGTH
    UPOS, SEEN, CASING, GAP
    TOKEN, TOKEN_SEEN, SPANNED, RIVAL, WORDS, FIRST, NESTING, VERBS, BEHIND, AHEAD
    COLUMNS

cdef enum:  # shapes
    SMALL, CAPITALISED, CAPITALS, CASELESS, NUMBER, ADDRESS
    DOT, STOP, HYPHEN, APOSTROPHE, QUOTE, OPENER, CLOSER, COMMA, COLON, OTHER_MARK
    SHAPES

cdef enum:  # the kinds of key in a lexicon
    WORD, SPLITS, FRONT, BACK

cdef enum:  # a word's value in a lexicon is its Universal tag's number times `USE_COUNT`, plus one of these
    IN_SMALL, WITH_CAPITAL, AT_START, AS_LEMMA, USE_COUNT
    VERBAL = 2  # the first tags, which are VERB and AUX
    MOST_VALUES = 0x10000

cdef struct Known:  # what a lexicon says of a word
    unsigned int upos  # its commonest, or 0
    unsigned int seen  # 0 for never, up to 3 for often
    unsigned int uses  # a bit for each

cdef inline unsigned long long absorb_word(
    unsigned long long state, unsigned int* text, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    """Blind to case, and to which digits there are."""
    cdef Py_ssize_t i
    for i in range(start, end):
        state = absorb(state, ord("0") if character(text[i]).kind == DIGIT else plain_form(text[i]))
    return state

cdef inline unsigned long long key_in(int kind, unsigned long long state) noexcept nogil:
    state = absorb(state, kind)
    return (state ^ (state >> 32)) * 0xD6E8FEB86659FD93ULL

cdef int shape_of(unsigned int* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef Known known_as(Analyser analyser, unsigned long long state) noexcept nogil
cdef void describe(
    Analyser analyser, unsigned int* text, TokenSpan* word, unsigned int* row
) noexcept nogil
