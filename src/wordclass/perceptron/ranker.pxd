cimport cython

from wordclass._native.memory cimport Buffer
from wordclass.perceptron.weights cimport PackedWeights, Weight

cdef enum:
    MOST_PARTS = 15
    MOST_OWN_FEATURES = 13
    MOST_FEATURES = 256  # shared by all the candidates of one decision
    OWN = 0  # the part that has the weights of a candidate's own features

cdef enum:
    CHUNK = 16  # weights that are copied or added without a branch
    QUEUE = 2 * MOST_FEATURES

cdef struct Rest:  # of a long list of weights
    Weight* weights
    size_t chunks

cdef struct Candidate:
    unsigned long long own[MOST_OWN_FEATURES]  # the keys of features that describe it alone
    unsigned short parts[MOST_PARTS]
    unsigned char part_count, own_count
    unsigned int value  # what it stands for
    int score  # of the features that a trained ranker has used up
    unsigned int support  # how common it is, on its analyser's own scale

cdef struct Decision:
    unsigned long long keys[MOST_FEATURES]
    Py_ssize_t key_count
    Candidate* candidates
    Py_ssize_t count
    int lead  # of the candidate that was chosen, in the ranker's own unit

cdef class Ranker:
    cdef PackedWeights _packed
    cdef Buffer _memory, _scratch
    cdef short* _scores
    cdef Weight* _loose
    cdef double unit  # how much of a lead is one step of learning
    @cython.final
    cdef void _score_parts(
        self, Decision* decision, unsigned short* parts, size_t part_count
    ) noexcept nogil
    cdef Py_ssize_t choose(self, Decision* decision, Py_ssize_t right) except -1 nogil
