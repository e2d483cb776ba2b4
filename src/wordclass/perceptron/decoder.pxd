from wordclass.perceptron.attributes cimport View
from wordclass.perceptron.cache cimport MOST_PLACES, Place
from wordclass.perceptron.confidence cimport ConfidenceFeatures
from wordclass.perceptron.templates cimport REACH

cdef enum:
    PIECE = 128  # a long sentence is decoded this many tokens at a time
    UNRIVALLED = 0x10000  # the lead when no other tag is a candidate

cdef struct Piece:  # a sentence, or part of one
    Place* first
    Place* end

cdef struct Window:  # pieces, each with the places on either side that its templates reach
    Place places[MOST_PLACES + 2 * REACH]  # the outermost are never open
    Piece pieces[MOST_PLACES]
    Place* tokens[MOST_PLACES]  # the places that are no edges
    Place* scored[MOST_PLACES]  # those with a choice to make
    Place* close[MOST_PLACES]  # those where the first pass found no clear lead
    Py_ssize_t piece_count, token_count, scored_count, close_count
    bint goes_on  # the last piece's sentence

cdef struct Decision:  # what `trace` keeps of each word
    ConfidenceFeatures features
    unsigned int used_tiebreakers
    View view
