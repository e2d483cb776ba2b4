cimport cython

from wordclass._native.hashing cimport absorb

cdef enum Role:  # flags; an element that is neither a block nor inline goes by where it stands
    BLOCK = 1  # ends a sentence on both sides
    INLINE = 2
    SKIPPED = 4
    ASIDE = 8  # a block that the sentence around it goes past, if it is skipped
    PARAGRAPH = 16  # holds running text
    CHOICE = 32  # only one of its children is read
    SPACED = 64  # parts words
    WRAPS = 128  # as the end of a printed line does
    BREAKS_LINE = 256
    MILESTONE = 512  # may say break="no"
    OWN = 1024  # VRT's own <s> or <text>
    VOID = 2048  # has no end tag
    RAW = 4096  # holds no tags
    HEAD = 8192
    IN_HEAD = 16384
    SCOPE = 32768  # what is inside it does not end what is outside
    WORDS = 65536  # its edges are those of words
    FIELD = 131072  # two that touch hold different words
    LINK = 262144
    RAISED = 524288
    EDITED = 1048576  # a CHOICE of all the children that are not DELETED
    DELETED = 2097152
    GROUP = 4194304  # and up: a number shared by the elements that end each other

cdef struct Entry:
    unsigned long long key
    int role
    bint is_met

@cython.final
cdef class Vocabulary:
    cdef Entry* _entries
    cdef size_t _mask
    cdef object _memory
    cdef int role_of(self, unsigned long long key) noexcept

cdef inline unsigned long long extend_key(unsigned long long key, unsigned int code) noexcept:
    """A name's key starts as 0, and ignores the case of ASCII letters."""
    return absorb(key + 1, code | 32 * (code - 65 < 26))

cpdef unsigned long long key_of(str name)
