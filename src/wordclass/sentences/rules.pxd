from wordclass.sentences.lines cimport Layout
from wordclass.language.word_roles cimport Rules, roles_of
from wordclass.language.shapes cimport LOWERCASE, OPENING_MARK, Piece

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
    int capitals  # sentences so far that began with one; below 0 once one has not
    int item  # the number of the last item of a list
    bint is_line_end  # and not plainly a hard wrap
    Layout layout  # only for a line end
    Decision decision

cdef inline Py_ssize_t length_of(Piece* piece) noexcept nogil:
    return piece.end - piece.start

cdef inline bint has_role(Rules rules, Gap* gap, Piece* piece, unsigned int role) noexcept nogil:
    return roles_of(rules, gap.text + piece.start, length_of(piece), role) != 0

cdef inline bint is_cased(Gap* gap) noexcept nogil:
    """Whether the writer did not begin this sentence with a small letter."""
    return gap.first[gap.first.shape == OPENING_MARK].shape != LOWERCASE

cdef Decision decide_in_line(Rules rules, Gap* gap) noexcept nogil
cdef Decision decide_at_line_end(Rules rules, Gap* gap) noexcept nogil
cdef bint is_plainly_wrapped(Rules rules, Gap* gap) noexcept nogil
