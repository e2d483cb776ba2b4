cdef enum:  # what a template leaves to the kernel
    NOTHING
    WORD
    NUMBER  # of the word in its sentence
    START
    END
    CONFIDENCE
    FILE
    SENTENCE  # its number
    NEWPAR
    TEXT
    MISC
