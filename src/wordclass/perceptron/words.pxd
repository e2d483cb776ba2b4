cimport cython

from wordclass.lexicon cimport Entry, Lexicon
from wordclass.perceptron.attributes cimport ATTRIBUTE_COUNT, SHARED_COUNT, Attributes, WordKeys
from wordclass.perceptron.confidence cimport (
    FREQUENCY_TERMS,
    LABEL_TERMS,
    PURITIES,
    PURITY_TERMS,
    Confidence,
    ConfidenceFeatures,
)
from wordclass.perceptron.sums cimport Sums
from wordclass.perceptron.templates cimport Templates
from wordclass.perceptron.weights cimport Weight

cdef enum:
    GROUP = 4  # candidates are scored this many at a time, so there is room for a whole last group
    MOST_NEW = 256

cdef struct Word:  # its first bytes stand where a row of attributes has its label
    unsigned short candidate_count  # 0 until they are known
    unsigned char frequency, purity  # two of the ConfidenceFeatures
    unsigned int attributes[SHARED_COUNT - 1]
    # That many, the commonest first, each with the score of the word's own features; a lone one
    # has its `odds_step` instead. Zeros fill the room that is left. Then come any other attributes
    # that the word's neighbours read.
    Weight candidates[1]

cdef struct NewWord:
    Word* word
    unsigned int* text
    Py_ssize_t length
    unsigned long long key
    unsigned int* record  # the one place where the model may have it prepared
    Py_ssize_t seen  # how many of its candidates come from the lexicon
    WordKeys keys
    Attributes attributes

cdef inline size_t label_bound(Word* word, size_t label_count) noexcept nogil:
    """A number above every candidate's label."""
    cdef size_t i, first, last = 0
    for first in range(0, word.candidate_count, 4):
        for i in range(first, first + GROUP):
            last = max(last, <size_t>(<Weight*>word.candidates)[i].label)
    return last + 1 if word.candidate_count else label_count

cdef inline ConfidenceFeatures features_of(
    Word* word, unsigned int winner, unsigned int lead_step, unsigned short* tags
) noexcept nogil:
    cdef bint is_usual = (word.frequency != 0) & (tags[winner] == tags[word.candidates[0].label])
    cdef unsigned int purity = PURITY_TERMS + is_usual * PURITIES + word.purity
    return ConfidenceFeatures(
        lead_step, FREQUENCY_TERMS + word.frequency, purity, LABEL_TERMS + winner
    )

@cython.final
cdef class WordMaker:
    cdef size_t size, head_size  # in bytes, with and without the other attributes
    cdef unsigned short* tag_numbers  # equal for labels that differ only in UPOS

    cdef Lexicon _lexicon
    cdef Confidence _confidence
    cdef Templates _templates
    cdef list _arrays
    cdef Py_ssize_t _label_count, _closed_count, _guesses, _guess_beam, _count, _other_count
    cdef size_t _width, _bucket_count, _record_count
    cdef short* _scratch
    cdef unsigned short* _pilots
    cdef unsigned int* _records
    cdef unsigned char _others[ATTRIBUTE_COUNT]
    cdef NewWord _new[MOST_NEW]

    cdef void add(
        self, Word* word, unsigned int* text, Py_ssize_t length, unsigned long long key
    ) noexcept nogil
    cdef void describe(self, Sums sums, short* scores) noexcept nogil
    cdef void finish(self, short* scores) noexcept nogil
    cdef void _copy_prepared(self) noexcept nogil
    cdef bint _is_sound(self, Word* word) noexcept nogil
    cdef void _describe(self, NewWord* new) noexcept nogil
    cdef void _set_frequency_and_purity(self, Word* word, Entry entry) noexcept nogil
