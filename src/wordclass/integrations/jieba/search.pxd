cdef enum:
    LONGEST_PART = 63  # characters; a place has a bit for each length
    LONGEST_RECUT = 16  # a slot of the cache has a bit for each gap
    BLOCK = 256  # places
    REACH = BLOCK + 3  # the characters of the segmenter's words that start in a block
    CACHE_SLOTS = 1 << 18

cdef enum:  # the kinds of run in a text of letters and digits, from the longest to the shortest
    LINKED, ALPHANUMERIC, UNMIXED

cdef struct Scan:  # each array has a blank before and after the text's characters
    unsigned int* text
    unsigned int* folded
    unsigned long long* sizes  # the lengths of the words that start at each place
    Py_ssize_t length

cdef struct Prefix:  # of an entry, perhaps
    unsigned long long state
    Py_ssize_t start
