# Adding up many features' weights at once. A branch on each one's form would often be
# mispredicted, so they are first sorted by form, and then each form has a loop of its own.

from wordclass._native.memory cimport prefetch
from wordclass._native.perfect_hash cimport bucket_of, locate, values_at
from wordclass.perceptron.templates cimport LANE_BITS, MAX_TEMPLATES
from wordclass.perceptron.weights cimport DENSE, LISTED, Store, Weight, add_listed

cdef enum:
    LANES = LANE_BITS + 1

cdef struct Features:
    Py_ssize_t count
    unsigned long long keys[MAX_TEMPLATES]
    unsigned int* found[MAX_TEMPLATES]  # each one's slot, and then its three values
    # Which features hold their weights in their slot, and which in a list.
    unsigned char few[MAX_TEMPLATES + 1]
    unsigned char listed[MAX_TEMPLATES + 1]
    Py_ssize_t few_count, listed_count, row_count
    # The others' rows, and where each lane's end, if the keys are in the order of their lanes.
    unsigned char row_ends[LANES]
    short* rows[MAX_TEMPLATES + 4]

cdef inline void expect(Store* store, unsigned long long key) noexcept nogil:
    """Start the read that says where a key's slot is."""
    prefetch(store.slots.pilots + bucket_of(key, store.slots.bucket_count))

cdef inline void locate_features(Store* store, Features* features) noexcept nogil:
    """Start reading the slots of the keys."""
    cdef Py_ssize_t i
    for i in range(features.count):
        features.found[i] = locate(&store.slots, features.keys[i])
        prefetch(features.found[i])

cdef inline void sort_features(Store* store, Features* features, size_t row_reach) noexcept nogil:
    """Read the slots, and start reading the lists, and the first `row_reach` labels of the rows."""
    cdef Py_ssize_t i, few = 0, listed = 0, rows = 0
    cdef size_t form, line
    cdef unsigned int* values
    cdef Weight* weights
    for i in range(LANES):
        features.row_ends[i] = 0
    for i in range(features.count):
        values = features.found[i] = values_at(&store.slots, features.found[i], features.keys[i])
        form = values[0] & 0xFFFF
        features.few[few] = features.listed[listed] = i
        features.rows[rows] = <short*>(<size_t>store.rows + 2 * store.width * values[1])
        few += (form < DENSE) & (values != store.slots.zeros)
        listed += (form == LISTED) & (<size_t>values[1] + values[2] <= store.list_length)
        rows += (form == DENSE) & (values[1] < store.row_count)
        features.row_ends[features.keys[i] & LANE_BITS] = rows
    features.few_count, features.listed_count, features.row_count = few, listed, rows
    for i in range(listed):
        values = features.found[features.listed[i]]
        weights = store.lists + values[1]
        prefetch(weights)
        prefetch(weights + values[2] // 2)
        prefetch(weights + values[2])
    for i in range(rows):
        for line in range(0, row_reach, 32):
            prefetch(features.rows[i] + line)

cdef inline void add_sparse_features(
    Store* store, Features* features, short** scores, size_t lane_mask
) noexcept nogil:
    """Add to each lane's `scores`, or with a mask of 0 all to the first."""
    cdef Py_ssize_t i
    cdef unsigned int* values
    cdef size_t lane
    for i in range(features.few_count):
        values, lane = features.found[features.few[i]], features.keys[features.few[i]] & lane_mask
        add_listed(store, <Weight*>values, 3, scores[lane])
    for i in range(features.listed_count):
        values = features.found[features.listed[i]]
        lane = features.keys[features.listed[i]] & lane_mask
        add_listed(store, store.lists + values[1], values[2], scores[lane])

cdef inline void sum_rows(
    short** rows, Py_ssize_t count, short* zeros, size_t width, short* scores
) noexcept nogil:
    """Set `scores` to the rows' sum, four at a time. Rows of `zeros` make up the last four."""
    cdef size_t i, end = width & ~<size_t>7  # the same, but the compiler now sees whole vectors
    cdef Py_ssize_t first = 0
    cdef short* four[4]
    while first < count or first == 0:
        for i in range(4):
            four[i] = rows[first + i] if first + <Py_ssize_t>i < count else zeros
        if first == 0:
            for i in range(end):
                scores[i] = four[0][i] + four[1][i] + four[2][i] + four[3][i]
        else:
            for i in range(end):
                scores[i] += four[0][i] + four[1][i] + four[2][i] + four[3][i]
        first += 4

cdef inline Py_ssize_t count_from(short* scores, size_t count, short floor) noexcept nogil:
    """How many of fewer than 65,536 scores reach `floor`."""
    cdef unsigned short reached = 0
    cdef size_t i
    for i in range(count):
        reached += scores[i] >= floor
    return reached
