from wordclass.perceptron.attributes cimport SHARED_COUNT
from wordclass.perceptron.confidence cimport ConfidenceFeatures
from wordclass.perceptron.templates cimport MAX_TEMPLATES, REACH

cdef enum:
    PIECE = 128  # a long sentence is decoded this many tokens at a time
    WINDOW = PIECE + 2 * REACH
    WINDOW_VALUES = WINDOW * SHARED_COUNT
    MAX_ROWS = MAX_TEMPLATES + 2 * REACH

cdef struct TopTwo:
    int winner, second, lead
    bint used_tiebreakers

cdef struct Decision:  # what `trace` keeps of each word
    ConfidenceFeatures features
    unsigned int used_tiebreakers
