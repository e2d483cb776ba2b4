from wordclass._native.hashing cimport absorb, scramble
from wordclass._native.memory cimport Buffer
from wordclass._native.tokens cimport TokenSpan
from wordclass.lexicon cimport Entry, Lexicon
from wordclass.perceptron.ranker cimport Candidate, Decision, Ranker
from wordclass.perceptron.templates cimport Templates

# Saved models hold all these numbers.

cdef enum Role:  # what a word class is to the words around it
    OTHER, NOMINAL, VERBAL, ADPOSITION, MODIFIER, SUBORDINATOR, COORDINATOR, PUNCTUATION

cdef struct WordClass:  # of a label
    unsigned int upos  # a hash; of the tag, where that has no Universal tag
    unsigned int tag  # a hash of both
    int role

cdef enum Casing:
    SMALL, CAPITALISED, CAPITALS, MIXED, CASELESS

cdef enum Kind:  # of a key in the lexicon
    WORD, CLASS, ENDING, LEMMA, CLASS_CASING, TAG

cdef enum:  # a count in the lexicon is shifted, to make room for these bits
    ALL_FOLDS = 0x3FF  # the tenths of the corpus in which it was seen
    IS_PINNED = 0x400  # a correction, which is taken without a decision
    COUNT_SHIFT = 11
    NO_GOLD = 0xFFFFFFF

cdef inline unsigned long long key_of(int kind, unsigned int first, unsigned int second) noexcept nogil:
    return scramble(absorb(absorb(0x9E3779B97F4A7C15ULL * (kind + 1), first), second))

cdef inline unsigned long long feature_of(
    unsigned int number, unsigned int first, unsigned int second
) noexcept nogil:
    """The key of a feature that no template makes. Its low three bits are like no lane's."""
    return key_of(number + 16, first, second) | 7

cdef enum:
    SHARED_ENTRIES = 512

cdef struct KeyedEntry:
    unsigned long long key
    Entry entry

cdef class Analyser:
    cdef Lexicon lexicon
    cdef Templates templates
    cdef Ranker ranker
    cdef Decision decision
    cdef Buffer _candidates, _rows
    cdef unsigned int folds  # those whose counts may be used
    cdef unsigned int* gold  # while learning, the sentence's right answers
    cdef Py_ssize_t unchecked
    cdef Py_ssize_t room  # for candidates
    cdef KeyedEntry _shared[SHARED_ENTRIES]

    cdef int analyse(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count, WordClass* classes,
        unsigned int* answers,
    ) except -1 nogil
    cdef unsigned int* new_rows(self, Py_ssize_t count) except NULL nogil
    cdef Entry shared_entry(self, unsigned long long key) noexcept nogil
    cdef int make_room(self) except -1 nogil
    cdef void start_decision(self) noexcept nogil
    cdef Candidate* find_candidate(self, unsigned int value) noexcept nogil
    cdef void add_features(self, Templates templates, unsigned int* row) noexcept nogil
    cdef Py_ssize_t decide(self, unsigned int gold) except -1 nogil
    cdef Py_ssize_t decide_if_clear(self, unsigned int gold) except -1 nogil

cdef inline Candidate* add_candidate(Analyser analyser, unsigned int value) except NULL nogil:
    if analyser.decision.count == analyser.room:
        analyser.make_room()
    cdef Candidate* candidate = analyser.decision.candidates + analyser.decision.count
    candidate.value, candidate.part_count, candidate.own_count, candidate.score = value, 0, 0, 0
    analyser.decision.count += 1
    return candidate

cdef inline void add_feature(Analyser analyser, unsigned long long key) noexcept nogil:
    analyser.decision.keys[analyser.decision.key_count] = key
    analyser.decision.key_count += 1

cdef inline unsigned int spread(Analyser analyser, unsigned int count) noexcept nogil:
    """In how many of the usable folds a count was seen: 0, 1, 2 for a few, or 3 for more."""
    cdef unsigned int folds = count & analyser.folds
    cdef unsigned int level = folds != 0
    folds &= folds - 1
    level += folds != 0
    folds &= folds - 1
    folds &= folds - 1
    return level + (folds != 0)

cdef unsigned int hash_lower(unsigned int* word, Py_ssize_t length) noexcept nogil
cdef unsigned int capital(unsigned int code) noexcept nogil
cdef int casing_of(unsigned int* word, Py_ssize_t length) noexcept nogil
cdef void describe_spelling(unsigned int* word, Py_ssize_t length, unsigned int* row) noexcept nogil
