from wordclass.core.memory cimport Buffer
from wordclass.core.records cimport Record
from wordclass.core.strings cimport Characters, characters_of, code_at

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
