from wordclass._native.hashing cimport scramble

cdef enum:
    MAX_TEMPLATES = 128
    REACH = 4  # a template reads offsets from -REACH to REACH - 1
    LANE_BITS = 7  # the low bits of a key, which hold its template's lane
    BEFORE_START = 1  # every value of a row before the sequence
    AFTER_END = 2  # and after it

cdef struct Template:
    unsigned long long seed  # the same for a *family*: templates that differ only by a shift
    unsigned long long factors[4]  # 0 where there is no atom
    int places[4]  # of the atoms' values, counted from the start of the current row
    unsigned long long lane  # the first atom's offset + REACH

cdef inline unsigned long long family_key(Template* template, unsigned int* row) noexcept nogil:
    """The hash of the values that a template reads around `row`. Its lane bits are 0."""
    return ~<unsigned long long>LANE_BITS & scramble(
        template.seed
        + template.factors[0] * row[template.places[0]]
        + template.factors[1] * row[template.places[1]]
        + template.factors[2] * row[template.places[2]]
        + template.factors[3] * row[template.places[3]]
    )

cdef inline unsigned long long feature_key(Template* template, unsigned int* row) noexcept nogil:
    return family_key(template, row) | template.lane

cdef inline unsigned int label_value(unsigned int label) noexcept nogil:
    """What column 0 holds for a label."""
    return label + AFTER_END + 1

cdef class Templates:
    cdef object _array
    cdef Template* items
    cdef Py_ssize_t count
    cdef Py_ssize_t stride
