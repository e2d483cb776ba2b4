cdef enum Fixed:  # places in _FIXED_LABELS, named for their flags
    NOT_FIXED = -1
    UJ, UL, UZ, UG, UV, UD, ENG, M, X
