from wordclass._native.memory cimport Buffer
from wordclass.markup.elements cimport Vocabulary

cdef enum:
    MAX_DEPTH = 1000
    REACH = 10000  # how far back running text makes elements inline, in characters

cdef enum Kind:
    TEXT  # as the source has it, but for white space; its value is whether blank lines count
    WORD  # exactly as the source has it
    CHARACTER  # its value stands for the source
    SPACING  # its value is a Spacing
    EMPTY
    OPEN  # its value is its own number
    CLOSE  # its value is the number of its OPEN

cdef enum Spacing:  # between two characters, the widest wins
    NONE
    JOIN  # takes the place of white space
    SPACE
    WRAP  # a line break that only keeps the source's lines short
    LINE  # one that the reader sees
    BREAK  # the end of a paragraph

cdef struct Event:
    Py_ssize_t start, end  # in the whole source
    Py_ssize_t value
    int role
    short kind, depth

cdef struct Frame:  # an open element
    unsigned long long key
    Py_ssize_t number  # of its OPEN
    int role
    bint has_text  # of its own, since its last block; for a choice, whether a child was read
    bint in_paragraph
    bint is_ended  # too early, by a tag inside a block that is still open

cdef class Scanner:
    cdef Vocabulary vocabulary
    cdef readonly object tags
    cdef readonly bint has_own_texts
    cdef str name, source
    cdef Py_ssize_t origin, end, position, settled, line
    cdef bint is_last, is_xml
    cdef bint is_fragment  # of XML, which needs no element around it
    cdef unsigned int* text  # indexed by offsets in the whole source, with a 0 at `end`
    cdef Event* events  # indexed by their numbers
    cdef Py_ssize_t first, count
    cdef Frame[MAX_DEPTH + 1] frames  # the first is the document
    cdef int depth
    cdef Buffer _text_memory, _event_memory

    cdef int reset(self) except -1
    cdef int feed(self, str text, bint is_last, Py_ssize_t origin, Py_ssize_t first) except -1
    cdef int scan(self) except -1
    cdef str part(self, Py_ssize_t start, Py_ssize_t end)
    cdef Py_ssize_t next_line(self, Py_ssize_t start) noexcept
    cdef object error(self, Py_ssize_t place, str cause)
    cdef int add(self, int kind, Py_ssize_t start, Py_ssize_t end, Py_ssize_t value) except -1
    cdef int add_text(self, int kind, Py_ssize_t start, Py_ssize_t end, Py_ssize_t value) except -1
    cdef int add_string(self, str text, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int open(
        self, unsigned long long key, int role, Py_ssize_t start, Py_ssize_t end, str tag
    ) except -1
    cdef int close_to(self, int depth, Py_ssize_t place) except -1
    cdef int _make_inline(self, Py_ssize_t place) except -1
