cimport cython
from wordclass.lexicon cimport Entry, Lexicon

cdef enum:
    MOST_CANDIDATES = 9  # as many as fit in a cache line
    CACHE_MASK = 0xFFFF
    LONGEST_SUFFIX = 6

cdef struct Spelling:  # a word's keys in the back-off lexicon
    unsigned long long caseless  # 0 for a word without cased letters
    unsigned long long initial  # the shape and first character; 0 unless written without spaces
    # By length. Each includes the word's shape, so the empty suffix is the shape alone.
    unsigned long long[LONGEST_SUFFIX + 1] suffixes
    int longest

cdef struct CachedWord:
    unsigned long long key
    float[MOST_CANDIDATES] probabilities
    unsigned short[MOST_CANDIDATES] labels
    unsigned short size

cdef struct Candidates:
    unsigned short* labels
    float* probabilities  # of the word, given each label
    Py_ssize_t size

@cython.final
cdef class Emissions:
    cdef Lexicon _lexicon, _backoff
    cdef bint _add_one
    cdef unsigned int _label_count
    cdef double _word_types
    cdef list _memory
    cdef unsigned int* _label_totals
    cdef CachedWord* cache
    cdef unsigned short* _labels
    cdef float* _values
    cdef Py_ssize_t _size
    cdef void* _allocate(self, size_t size) except NULL
    cdef Candidates compute(
        self, unsigned long long key, unsigned int* word, Py_ssize_t length
    ) noexcept nogil
    cdef Candidates _every_label(self, Entry entry) noexcept nogil
    cdef void _estimate(self, Entry entry, unsigned int* word, Py_ssize_t length) noexcept nogil
    cdef int _longest_suffix(self, Spelling* spelling) noexcept nogil
    cdef CachedWord* _suffix_estimate(self, Spelling* spelling, int length) noexcept nogil
    cdef float _add_counts(self, Entry entry, float share) noexcept nogil
    cdef void _add_estimate(self, CachedWord* estimate, float share) noexcept nogil
    cdef inline void _add(self, unsigned int label, float value) noexcept nogil
    cdef CachedWord* _keep_likeliest(self, unsigned long long key) noexcept nogil

cdef inline Candidates candidates_of(
    Emissions emissions, unsigned long long key, unsigned int* word, Py_ssize_t length
) noexcept nogil:
    """At least one label for the word whose `hash_text` is `key`; valid until the next call."""
    cdef CachedWord* cached = emissions.cache + (key & CACHE_MASK)
    if cached.key == key and cached.size:
        return Candidates(&cached.labels[0], &cached.probabilities[0], cached.size)
    return emissions.compute(key, word, length)
