from wordclass.perceptron.attributes cimport SHARED_COUNT
from wordclass.perceptron.cache cimport Word
from wordclass.perceptron.confidence cimport ConfidenceFeatures
from wordclass.perceptron.templates cimport MAX_TEMPLATES, REACH

cdef enum:
    PIECE = 128  # a long sentence is decoded this many tokens at a time
    MAX_ROWS = MAX_TEMPLATES + 2 * REACH

cdef struct Window:  # a piece, with the words on either side that its templates reach
    Word* words[PIECE + 2 * REACH]
    unsigned int rows[(PIECE + 2 * REACH) * SHARED_COUNT]

cdef struct TopTwo:
    int winner, second, lead
    bint used_tiebreakers

cdef struct Decision:  # what `trace` keeps of each word
    ConfidenceFeatures features
    unsigned int used_tiebreakers
