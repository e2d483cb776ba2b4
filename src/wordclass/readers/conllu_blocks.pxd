cdef enum:  # CoNLL-U's columns
    ID = 0
    FORM = 1
    MISC = 9
    COLUMNS = 10

cdef struct Line:
    unsigned int count  # of its fields
    unsigned int[COLUMNS] starts
    unsigned int[COLUMNS + 1] ends  # the last one is for all the fields too many
    bint ends_sentence
