from wordclass.sentences.rules cimport Gap

cdef struct PieceValues:
    unsigned int word  # its hash; a number or an address has its shape here too
    unsigned int shape

cdef struct GapRow:  # the perceptron reads this as an array, in the order of ATTRIBUTES
    unsigned int label, kind, decision, length, nesting, layout, flow
    PieceValues first, before, last, next, after

cdef enum GapKind:  # saved models hold these numbers
    NO_STOP, BARE_LINE_END, NO_SPACE, AFTER_ELLIPSIS, AFTER_STOP, AFTER_ABBREVIATION

cdef void describe_gap(Gap* gap, GapRow* row) noexcept nogil
