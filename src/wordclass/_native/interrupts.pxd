cdef enum:
    # A step is about one edge of a lattice, so this is from 10 to 300 milliseconds: seldom enough
    # to make waiting for the GIL cheap.
    STEPS_BETWEEN_CHECKS = 1 << 22

cdef int check_interrupts() except -1 nogil

cdef inline int count_steps(Py_ssize_t* unchecked, Py_ssize_t steps) noexcept nogil:
    """Add to a kernel's own count of its work, and say whether a check is due."""
    unchecked[0] += steps
    if unchecked[0] < STEPS_BETWEEN_CHECKS:
        return False
    unchecked[0] = 0
    return True
