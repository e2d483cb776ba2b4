from wordclass.core.memory cimport Buffer

cdef enum:
    NO_LABEL = 0xFFFF

cdef enum:  # Record.flags
    SENTENCE_END = 1
    PARAGRAPH_END = 2

cdef struct Record:  # one token
    unsigned int start
    unsigned int end
    unsigned short label
    unsigned short flags
    float confidence

cdef class Records(Buffer):
    cdef Record* items
    cdef Py_ssize_t count
    cdef int make_room(self, Py_ssize_t more) except -1 nogil
    cdef int move_tail(self, Py_ssize_t first, Records aside) except -1 nogil
    cdef int extend_words(self, object words, Buffer text, Py_ssize_t* length) except -1

cdef inline void append_record(Records records, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Add an untagged token, for which `make_room` has been called."""
    cdef Record* record = records.items + records.count
    record.start, record.end = start, end
    record.label, record.flags, record.confidence = NO_LABEL, 0, 0
    records.count += 1

cdef inline Py_ssize_t sentence_length(Record* tokens, Py_ssize_t count) noexcept nogil:
    """How many of one or more tokens are in the first sentence. The last token always ends one."""
    cdef Py_ssize_t length = 1
    while length < count and not tokens[length - 1].flags & SENTENCE_END:
        length += 1
    return length

cdef class GivenWords(Records):
    cdef Buffer _text
    cdef unsigned int* codes

cdef class Splitter:
    cdef int split(
        self, unsigned int* text, Py_ssize_t start, Py_ssize_t end, Records tokens
    ) except -1 nogil
    cdef int* gap_scores(self) noexcept nogil

cdef class Decoder:
    cdef int decode(self, unsigned int* text, Record* tokens, Py_ssize_t count) except -1 nogil
    cdef int decode_sentence(
        self, unsigned int* text, Record* tokens, Py_ssize_t count
    ) except -1 nogil
