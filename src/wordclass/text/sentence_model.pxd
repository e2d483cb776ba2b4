from wordclass.core.table cimport Table
from wordclass.text.sentences cimport Gap

cdef enum:  # the columns of a gap's row, in the order of ATTRIBUTES
    LABEL, KIND, VERDICT, LENGTH, NESTING, FIRST, FIRST_SHAPE, LAYOUT, FLOW
    # Then word, shape and class for each of the two pieces on either side.
    AROUND
    COLUMNS = AROUND + 12

cdef void describe_gap(Gap* gap, Table word_classes, unsigned int* row) noexcept nogil
