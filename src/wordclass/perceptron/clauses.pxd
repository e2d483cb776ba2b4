from wordclass.perceptron.attributes cimport Attributes, View
from wordclass.perceptron.templates cimport AFTER_END, BEFORE_START

cdef enum:  # the roles of a label, as bits
    VERB = 1
    FINITE = 2
    PAUSE = 4  # ends a clause
    LINK = 8  # begins one
    NOMINAL = 16  # lies inside a noun phrase, or is an adverb
    QUOTE = 32

cdef inline unsigned int either(bint condition, unsigned int yes, unsigned int no) noexcept nogil:
    # Arithmetic, because branches on a label's role are often mispredicted.
    return no ^ ((yes ^ no) & -<unsigned int>(condition != 0))

cdef inline void look_back(
    unsigned int* columns, Py_ssize_t stride, unsigned char* roles
) noexcept nogil:
    """Fill in the left of a row's view, from the labelled row before it."""
    cdef Attributes* row = <Attributes*>columns
    cdef Attributes* last = <Attributes*>(columns - stride)
    cdef View* seen = &last.view
    cdef unsigned int role = roles[last.label]
    cdef unsigned int finite = either(role & FINITE, last.label, seen.finite)
    cdef unsigned int opener = either(role & LINK, last.lower, seen.opener)
    row.view.finite = either(role & (PAUSE | LINK), BEFORE_START, finite)
    row.view.opener = either(role & PAUSE, row.lower, opener)
    row.view.verb = either(role & VERB, last.label, seen.verb)
    row.view.verbword = either(role & VERB, last.lower, seen.verbword)
    row.view.anchor = either(role & NOMINAL, seen.anchor, last.lower)
    row.view.quote = either(role & QUOTE, last.label, seen.quote)

cdef inline void look_ahead(
    unsigned int* columns, Py_ssize_t stride, unsigned char* roles
) noexcept nogil:
    """Fill in the right of a row's view, from the row after it, whose label is a first guess."""
    cdef Attributes* row = <Attributes*>columns
    cdef Attributes* following = <Attributes*>(columns + stride)
    cdef View* seen = &following.view
    cdef unsigned int guess = following.label
    cdef unsigned int role = roles[guess]
    row.view.next = guess
    row.view.second = seen.next
    row.view.ahead = either(role & (FINITE | PAUSE | LINK), guess, seen.ahead)
    row.view.beyond = either(role & NOMINAL, seen.beyond, guess)
    row.view.ending = either(guess == AFTER_END, row.lower, seen.ending)
