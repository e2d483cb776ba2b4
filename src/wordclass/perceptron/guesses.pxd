# The labels that a rare word may take besides those that it has had.

from wordclass.perceptron.weights cimport Weight
from wordclass.perceptron.words cimport Word

cdef enum:
    RULED_OUT = -0x8000
    COLUMNS = 32

cdef inline Py_ssize_t count_from(short* scores, short floor) noexcept nogil:
    """How many of `COLUMNS` scores reach `floor`."""
    cdef unsigned short missed = 0
    cdef short* end = scores + COLUMNS
    while scores != end:
        missed += scores[0] < floor
        scores += 1
    return COLUMNS - missed

cdef inline short floor_for(
    short* tops, Py_ssize_t room, Py_ssize_t floor, short top
) noexcept nogil:
    """Raise the floor by halves, as long as it lets `room` of the columns' tops through."""
    cdef Py_ssize_t middle, more, enough, ceiling = top + 1, reached = count_from(tops, floor)
    while reached > room and ceiling - floor > 1:
        middle = (floor + ceiling) >> 1
        more = count_from(tops, middle)
        enough = -<Py_ssize_t>(more >= room)  # a mask, because a branch would be a toss-up
        floor += (middle - floor) & enough
        reached += (more - reached) & enough
        ceiling += (middle - ceiling) & ~enough
    return floor

cdef inline void add_guesses(
    Word* word,
    short* scores,
    size_t label_count,
    Py_ssize_t most,
    Py_ssize_t beam,
    unsigned short* labels,
) noexcept nogil:
    """Add the labels that score best, to make `most` candidates. A tie goes to the lower label.

    `scores` and the scratch `labels` have room for the labels, rounded up to whole `COLUMNS`.
    """
    cdef Weight* candidates = word.candidates
    cdef Py_ssize_t i, extra, count = 0, seen = word.candidate_count, room = most - seen
    cdef size_t label, first, end = (label_count + COLUMNS - 1) // COLUMNS * COLUMNS
    cdef short floor, best = RULED_OUT, top = RULED_OUT
    cdef short tops[COLUMNS]
    cdef long long least, rank
    for label in range(label_count, end):
        scores[label] = RULED_OUT
    for i in range(seen):
        best = max(best, scores[candidates[i].label])
        scores[candidates[i].label] = RULED_OUT
    # The top scores of the columns give a floor that few labels too many reach.
    for i in range(COLUMNS):
        tops[i] = scores[i]
    for first in range(32, end, 32):
        for i in range(COLUMNS):
            tops[i] = max(tops[i], scores[first + i])
    for i in range(COLUMNS):
        top = max(top, tops[i])
    floor = floor_for(tops, room, max(max(best, top) - beam, <Py_ssize_t>RULED_OUT + 1), top)
    for first in range(0, end, 32):
        if count_from(scores + first, floor):
            for i in range(COLUMNS):
                labels[count] = first + i
                count += scores[first + i] >= floor
    # Of those, each one past the room displaces the worst so far, if it is better.
    for extra in range(room, count):
        least = 0x7FFFFFFFFFFFFFFFLL
        for i in range(room):
            rank = <long long>scores[labels[i]] * 0x10000 + (0xFFFF - labels[i])
            least = min(least, rank * 0x10000 + i)
        if scores[labels[extra]] > least >> 32:
            labels[least & 0xFFFF] = labels[extra]
    count = min(count, room)
    for i in range(count):
        candidates[seen + i] = Weight(labels[i], scores[labels[i]])
    word.candidate_count = max(seen + count, <Py_ssize_t>1)
