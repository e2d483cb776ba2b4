cimport cython
from wordclass._native.memory cimport Buffer
from wordclass._native.tokens cimport TokenSpan
from wordclass.interfaces cimport Decoder
from wordclass.hmm.emissions cimport Candidates, Emissions
from wordclass.hmm.transitions cimport Transitions

cdef enum:
    LOOK_AHEAD = 32

cdef struct Node:  # a history that the sentence may have after some number of words
    double best  # the probability of the best path to here, on its column's scale
    double forward  # of all paths to here
    double backward  # of all paths from here, scaled so that forward * backward is the posterior
    unsigned int history
    unsigned int position  # the number of words read
    unsigned int previous  # the node before this one on the best path to it

cdef struct Edge:
    double weight  # transition times emission, times any rescaling of the target's `forward`
    unsigned int source, target

cdef struct Survivor:  # a node of the last column that is within the beam
    unsigned int node
    unsigned int row  # its history's place in the cache of transitions
    unsigned int joins  # 1 if it leads to the same nodes as the survivor before it

@cython.final
cdef class Lattice:
    cdef Transitions transitions
    cdef public double beam
    cdef Py_ssize_t _width
    cdef Buffer _node_memory, _edge_memory, _survivor_memory
    cdef Node* nodes
    cdef Edge* edges
    cdef Survivor* survivors
    cdef Py_ssize_t node_count, edge_count, survivor_count
    cdef int start(self) except -1 nogil
    cdef void resume(self, Py_ssize_t first, Py_ssize_t end, Py_ssize_t kept) noexcept nogil
    cdef int extend(self, Candidates* candidates) except -1 nogil
    cdef int _make_room(self, Py_ssize_t more) except -1 nogil
    cdef inline double _add_column(self, Candidates* candidates) noexcept nogil
    cdef void _rescale(self, Py_ssize_t first, Py_ssize_t first_edge, double best) noexcept nogil
    cdef inline void _select(self, Py_ssize_t first, Py_ssize_t end, double least) noexcept nogil
    cdef Py_ssize_t finish(self) noexcept nogil
    cdef void sweep_back(self) noexcept nogil

@cython.final
cdef class Viterbi(Decoder):
    cdef readonly Lattice lattice
    cdef Emissions emissions
    cdef public Py_ssize_t block_size
    cdef unsigned int _label_count
    cdef Py_ssize_t _unchecked
    cdef object _tag_array
    cdef unsigned short* _tags
    cdef unsigned long long[LOOK_AHEAD] _keys
    cdef Py_ssize_t _read_block(
        self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count
    ) except -1 nogil
    cdef void _look_ahead(self, unsigned int* text, TokenSpan* tokens, Py_ssize_t count) noexcept nogil
    cdef Py_ssize_t _label_block(
        self, TokenSpan* tokens, Py_ssize_t first, Py_ssize_t chosen
    ) noexcept nogil
