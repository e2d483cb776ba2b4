# The labels that a rare word may take besides those that it has had.

from wordclass.perceptron.weights cimport Weight
from wordclass.perceptron.words cimport Word

cdef enum:
    RULED_OUT = -0x8000

cdef inline Py_ssize_t count_from(short* scores, size_t count, short floor) noexcept nogil:
    """How many of fewer than 65,536 scores reach `floor`."""
    cdef unsigned short reached = 0
    cdef size_t i
    for i in range(count & ~<size_t>7):  # the same, but the compiler now sees whole vectors
        reached += scores[i] >= floor
    return reached

cdef inline void add_guesses(
    Word* word, short* scores, size_t label_count, Py_ssize_t most, Py_ssize_t beam
) noexcept nogil:
    """Add the labels that score best, to make `most` candidates. A tie goes to the lower label."""
    cdef Weight* candidates = word.candidates
    cdef Py_ssize_t count = word.candidate_count, room = most - count
    cdef Py_ssize_t floor, ceiling, middle, reached, more, enough, end
    cdef size_t label, width = (label_count + 7) & ~<size_t>7
    cdef short best = RULED_OUT
    for label in range(label_count, width):
        scores[label] = RULED_OUT
    for label in range(width):
        best = max(best, scores[label])
    for label in range(<size_t>count):
        scores[candidates[label].label] = RULED_OUT
    # Raise the floor by halves until it lets just enough through, or the rest are tied on it.
    floor, ceiling = max(best - beam, <Py_ssize_t>RULED_OUT + 1), best + 1
    reached = count_from(scores, width, floor)
    while reached > room and ceiling - floor > 1:
        middle = (floor + ceiling) >> 1
        more = count_from(scores, width, middle)
        enough = -<Py_ssize_t>(more >= room)  # a mask, because a branch would be a toss-up
        floor += (middle - floor) & enough
        reached += (more - reached) & enough
        ceiling += (middle - ceiling) & ~enough
    label = label_count
    while reached > room:
        label -= 1
        reached -= scores[label] == floor
        scores[label] -= scores[label] == floor
    label, end = 0, count + reached
    while count < end:
        if label & 31 == 0:
            while label + 32 < width and not count_from(scores + label, 32, floor):
                label += 32
        candidates[count].label = label
        count += scores[label] >= floor
        label += 1
    for label in range(word.candidate_count, <size_t>count):
        candidates[label].value = scores[candidates[label].label]
    word.candidate_count = max(count, <Py_ssize_t>1)
