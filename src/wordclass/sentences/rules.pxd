from wordclass.sentences.lines cimport Layout
from wordclass.language.word_roles cimport Rules
from wordclass.language.shapes cimport Piece

cdef enum Decision:  # what the rules make of a gap; saved models hold these numbers
    GOES_ON = 0
    PROBABLY_GOES_ON = 1
    PROBABLY_ENDS = 2
    ENDS = 3

cdef struct Gap:  # between two pieces
    unsigned int* text
    Piece* first  # of the sentence
    Piece* last  # before the gap, not counting closing marks and emoticons
    Piece* previous  # just before the gap, whatever it is
    Piece* next  # not counting the marks of a quoted e-mail
    int brackets  # opened in this sentence and not closed
    bint in_quotes
    bint is_line_end  # and not plainly a hard wrap
    Layout layout  # only for a line end
    Decision decision

cdef inline Py_ssize_t length_of(Piece* piece) noexcept nogil:
    return piece.end - piece.start

cdef Decision decide_in_line(Rules rules, Gap* gap) noexcept nogil
cdef Decision decide_at_line_end(Rules rules, Gap* gap) noexcept nogil
cdef bint is_plainly_wrapped(Rules rules, Gap* gap) noexcept nogil
