from wordclass._native.hashing cimport scramble

cdef enum:
    MAX_TEMPLATES = 128
    REACH = 4  # a template reads offsets from -REACH to REACH - 1
    BEFORE_START = 1  # every value of a row before the sequence
    AFTER_END = 2  # and after it

cdef struct Template:
    unsigned long long seed  # the same for templates that differ only by a shift
    unsigned long long factors[4]  # 0 where there is no atom
    int places[4]  # of the atoms' values, counted from the start of the current row
    unsigned long long lane  # the first atom's offset + REACH

cdef inline unsigned long long family_key(Template* shape, unsigned int* row) noexcept nogil:
    """The hash of the values that a template reads around `row`. Its low three bits are 0."""
    return ~7ULL & scramble(
        shape.seed
        + shape.factors[0] * row[shape.places[0]]
        + shape.factors[1] * row[shape.places[1]]
        + shape.factors[2] * row[shape.places[2]]
        + shape.factors[3] * row[shape.places[3]]
    )

cdef inline unsigned long long feature_key(Template* shape, unsigned int* row) noexcept nogil:
    return family_key(shape, row) | shape.lane

cdef inline unsigned int label_value(unsigned int label) noexcept nogil:
    """What column 0 holds for a label."""
    return label + AFTER_END + 1

cdef class Templates:
    cdef object _array
    cdef Template* items
    cdef Py_ssize_t count
    cdef Py_ssize_t stride
