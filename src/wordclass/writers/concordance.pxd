cdef enum Slot:  # bytes that UTF-8 never has
    LINE = 0xF6
    START
    END
    LEFT
    MATCH
    RIGHT
    FIELD
    PADDING
    GAP  # before the right context, if there is any
    STOP
