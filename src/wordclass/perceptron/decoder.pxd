from wordclass.perceptron.attributes cimport WIDE_COUNT, View
from wordclass.perceptron.cache cimport Word
from wordclass.perceptron.confidence cimport ConfidenceFeatures
from wordclass.perceptron.sums cimport Features
from wordclass.perceptron.templates cimport REACH

cdef enum:
    PIECE = 128  # a long sentence is decoded this many tokens at a time
    TOGETHER = 8  # close decisions whose memory reads overlap
    USUAL_NEIGHBOURS = 4  # loops over just this many are unrolled

cdef enum:
    FORCED
    ONLY  # the word's one candidate
    CLEAR
    CLOSE

cdef struct Window:  # a piece, with the words on either side that its templates reach
    Word* words[PIECE + 2 * REACH]
    unsigned int rows[(PIECE + 2 * REACH) * WIDE_COUNT]
    unsigned char guessed[PIECE]  # how each word's first guess was made
    Features ties[TOGETHER]

cdef struct TopTwo:
    int winner, second, lead
    bint is_close  # before any tiebreakers

cdef struct Decision:  # what `trace` keeps of each word
    ConfidenceFeatures features
    unsigned int used_tiebreakers
    View view
