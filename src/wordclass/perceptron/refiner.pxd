from wordclass._native.perfect_hash cimport Table
from wordclass._native.tokens cimport TokenSpan
from wordclass.interfaces cimport Decoder
from wordclass.perceptron.sums cimport Sums
from wordclass.perceptron.templates cimport Templates
from wordclass.perceptron.weights cimport PackedWeights

cdef enum:
    CLASS_ROOM = 32  # a power of two above the number of Universal tags, so that it can mask one
    SPAN = 2  # how many words the templates read on either side
    PIECE = 128  # tokens at a time
    ROWS = (PIECE + 2 * SPAN) * (1 + 2 * SPAN)  # every token may be followed by edges
    FIRST_WIDE = 0x2E80  # the code point where the Chinese blocks begin

cdef enum:  # Row.word, for words that are told apart only by their kind
    NUMBER = 3
    SMALL = 4
    CAPITAL = 5
    FACE = 6

cdef struct Row:
    unsigned int label, word, tag, length

cdef struct Choice:  # a word that the table lists
    Row* row
    TokenSpan* token
    unsigned int classes  # four, a byte each; the first is repeated to fill them

cdef class Refiner(Decoder):
    cdef readonly object section
    cdef readonly tuple labels
    cdef readonly Table table
    cdef readonly PackedWeights weights
    cdef Templates _templates
    cdef Sums _sums
    cdef object _array, _score_memory
    cdef short* _scores
    cdef unsigned short* _numbers
    cdef unsigned int _label_count
    cdef int decode(self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count) except -1 nogil
    cdef void _choose(self, Choice* choices, Py_ssize_t count) noexcept nogil
