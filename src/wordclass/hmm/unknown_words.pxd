cdef enum:
    LONGEST_SUFFIX = 6

cdef struct Clues:
    unsigned long long caseless  # 0 for a word without cased letters
    unsigned long long initial  # the shape and first character; 0 unless written without spaces
    # By length. Each includes the word's shape, so the empty suffix is the shape alone.
    unsigned long long[LONGEST_SUFFIX + 1] suffixes
    int longest

cdef enum:
    ANY_RARE_WORD = 1  # the key of the last resort

cdef void read_clues(unsigned int* word, Py_ssize_t length, Clues* clues) noexcept nogil
