from wordclass._native.memory cimport Buffer
from wordclass._native.strings cimport Characters
from wordclass._native.tokens cimport TokenSpan
from wordclass.writers.escaping cimport Encoded

cdef enum Slot:  # what a template leaves to the kernel
    NOTHING
    NUMBER  # of the word in its sentence
    START
    END
    CONFIDENCE
    FILE
    SENTENCE  # its number
    NEWPAR  # and newdoc
    RANGE  # the line of a multiword token, before its first word
    OTHER_FORM  # JSON's key for a form that is not the text
    SENTENCE_TEXT
    MISC
    FIRST_COLUMN  # and so on, for each column of strings

cdef struct Strings:  # a column, and how to write it
    Characters characters
    Py_ssize_t origin
    TokenSpan* spans
    int style
    bint is_annotation
    Encoded encoded
    Py_ssize_t unencoded  # one more than the text's length if this column fills `encoded`, or 0

cdef class Output(Buffer):
    cdef Py_ssize_t size

cdef unsigned char* write_number(unsigned char* out, unsigned long long value) noexcept nogil
