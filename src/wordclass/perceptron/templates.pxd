from wordclass._native.hashing cimport scramble

cdef enum:
    MAX_TEMPLATES = 128
    REACH = 4  # a template reads offsets from -REACH to REACH - 1
    LANES = 2 * REACH
    LANE_BITS = 7  # the low bits of a key, which hold its template's lane
    BEFORE_START = 1  # every value of a row before the sequence
    AFTER_END = 2  # and after it

cdef struct Template:
    unsigned long long seed  # the same for a *family*: templates that differ only by a shift
    unsigned long long factors[4]  # 0 where there is no atom
    int places[4]  # of the atoms' values, counted from the start of the current row
    unsigned long long lane  # the first atom's offset + REACH

cdef inline unsigned long long term(Template* template, unsigned int* row, int atom) noexcept nogil:
    return template.factors[atom] * row[template.places[atom]]

cdef inline unsigned long long mixed(Template* template, unsigned long long terms) noexcept nogil:
    return scramble(template.seed + terms) & ~<unsigned long long>LANE_BITS

cdef inline unsigned long long family_key(Template* template, unsigned int* row) noexcept nogil:
    """The hash of the values that a template reads around `row`. Its lane bits are 0."""
    cdef unsigned long long first = term(template, row, 0) + term(template, row, 1)
    return mixed(template, first + term(template, row, 2) + term(template, row, 3))

cdef inline unsigned long long feature_key(Template* template, unsigned int* row) noexcept nogil:
    """The family's key with the lane. A loop over templates repeats, so branches cost little."""
    cdef unsigned long long terms = term(template, row, 0)
    if template.factors[1]:
        terms += term(template, row, 1)
        if template.factors[2]:
            terms += term(template, row, 2) + term(template, row, 3)
    return mixed(template, terms) | template.lane

cdef inline unsigned int label_value(unsigned int label) noexcept nogil:
    """What column 0 holds for a label."""
    return label + AFTER_END + 1

cdef class Templates:
    cdef object _array
    cdef Template* items
    cdef Py_ssize_t count
    cdef Py_ssize_t stride
