from wordclass._native.memory cimport Buffer

cdef enum:
    NO_LABEL = 0xFFFF

cdef enum:  # TokenSpan.flags
    SENTENCE_END = 1
    PARAGRAPH_END = 2
    # FOREIGN, LISTED, MATCHED, JOINED, RULED and UNSEEN take bits too, and are declared elsewhere.
    TIDIED = 256  # its source has an accident of layout; of words that share a span, only the first
    EXPANDED = 512  # it is a word of a multiword token that does not spell it, or has odd spaces
    CONTINUES = 1024  # the multiword token of the word before

cdef struct TokenSpan:  # one token
    unsigned int start
    unsigned int end
    unsigned short label
    unsigned short flags
    float confidence

cdef class TokenBuffer(Buffer):
    cdef TokenSpan* items
    cdef Py_ssize_t count
    cdef int make_room(self, Py_ssize_t more) except -1 nogil
    cdef int move_tail(self, Py_ssize_t first, TokenBuffer aside) except -1 nogil
    cdef int extend_words(self, object words, Buffer text, Py_ssize_t* length) except -1

cdef inline void append_token(TokenBuffer tokens, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Add an untagged token, for which `make_room` has been called."""
    cdef TokenSpan* token = tokens.items + tokens.count
    token.start, token.end = start, end
    token.label, token.flags, token.confidence = NO_LABEL, 0, 0
    tokens.count += 1

cdef inline Py_ssize_t sentence_length(TokenSpan* tokens, Py_ssize_t count) noexcept nogil:
    """How many of one or more tokens are in the first sentence. The last token always ends one."""
    cdef Py_ssize_t length = 1
    while length < count and not tokens[length - 1].flags & SENTENCE_END:
        length += 1
    return length

cdef inline Py_ssize_t multiword_length(TokenSpan* tokens, Py_ssize_t count) noexcept nogil:
    """How many of one or more words are in the first token."""
    cdef Py_ssize_t length = 1
    while length < count and tokens[length].flags & CONTINUES:
        if tokens[length - 1].flags & SENTENCE_END or tokens[length].start > tokens[length - 1].end:
            break
        length += 1
    return length

cdef class PretokenizedText(TokenBuffer):
    cdef Buffer _text
    cdef unsigned int* codes
