from wordclass.sentences.rules cimport Gap

cdef enum:  # the columns of a gap's row, in the order of ATTRIBUTES
    LABEL, KIND, VERDICT, LENGTH, NESTING, LAYOUT, FLOW
    FIRST, FIRST_SHAPE, BEFORE, BEFORE_SHAPE, LAST, LAST_SHAPE, NEXT, NEXT_SHAPE, AFTER, AFTER_SHAPE
    COLUMNS

cdef void describe_gap(Gap* gap, unsigned int* row) noexcept nogil
