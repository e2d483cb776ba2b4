from wordclass.lexicon cimport Entry, Lexicon

cdef enum:
    ATTRIBUTE_COUNT = 30
    MAX_CLOSED = 15  # candidates of a word that takes only labels that it has had
    SHARED_COUNT = 8
    WIDE_COUNT = 19  # the shared columns and the view

cdef struct View:  # of the rest of the sentence; see `clauses.py`
    unsigned int finite  # the label of the clause's last finite verb so far
    unsigned int opener  # the clause's first word
    unsigned int verb, verbword  # the sentence's last verb so far: its label, and the word
    unsigned int anchor  # the last word outside a noun phrase
    unsigned int quote  # the label of the last quotation mark
    unsigned int next, second  # the guesses for the next two words,
    unsigned int ahead  # for the next finite verb or edge of a clause,
    unsigned int beyond  # and for the next word outside a noun phrase
    unsigned int ending  # the sentence's last word

cdef struct Attributes:  # a word's row; templates call the columns by these names
    # The shared columns: a template that reads several words may use only these.
    unsigned int label, lower, likely, commonest, shape, prefix1, suffix1, suffix3
    View view  # filled in for each token, where the model's tiebreakers read it
    unsigned int suffix2, suffix4, suffix5, prefix2, prefix3, prefix4
    unsigned int word, initial, length, pattern, recased

cdef struct WordKeys:  # a word's keys in the lexicon; the last two are 0 if they are the first
    unsigned long long written, lowered, titled

cdef WordKeys describe_spelling(
    unsigned int* word, Py_ssize_t length, Attributes* row
) noexcept nogil
cdef Entry describe_usage(WordKeys keys, Lexicon lexicon, Attributes* row) noexcept nogil
cdef Py_ssize_t closed_size(Entry entry, Py_ssize_t closed_count) noexcept nogil
