cimport cython
from wordclass.core.memory cimport Buffer
from wordclass.core.records cimport Decoder, Record
from wordclass.hmm.emissions cimport Candidates, Emissions
from wordclass.hmm.transitions cimport Transitions

cdef struct Node:  # a history that the sentence may have reached after some number of words
    double best  # the probability of the best path to here, as a share of the column's best
    double forward  # of all paths to here
    double backward  # of all paths from here, scaled so that forward * backward is the posterior
    double gain  # the emission, times the scale of `forward`
    unsigned int history
    unsigned int row  # the history's place in the cache of transitions
    unsigned int position  # the number of words read
    unsigned int first, end  # the nodes that lead here
    unsigned int previous  # the one of them that is on the best path

cdef struct Column:  # the nodes of one position
    Py_ssize_t first, end

@cython.final
cdef class Viterbi(Decoder):
    cdef Transitions transitions
    cdef Emissions emissions
    cdef Buffer _buffer
    cdef Node* nodes
    cdef Py_ssize_t size
    cdef public Py_ssize_t block_size
    cdef public double beam
    cdef Py_ssize_t _width
    cdef object _tag_array
    cdef unsigned short* _tags
    cdef int _sentence(self, unsigned int* text, Record* tokens, Py_ssize_t count) except -1 nogil
    cdef int _forward(
        self, unsigned int* text, Record* tokens, Py_ssize_t count, Column* column
    ) except -1 nogil
    cdef int _make_room(self, Py_ssize_t more) except -1 nogil
    cdef inline Column _extend(self, Column column, Candidates candidates) noexcept nogil
    cdef inline Py_ssize_t _prune(self, Column column, double least, double best, double total) noexcept nogil
    cdef Py_ssize_t _finish(self, Column last) noexcept nogil
    cdef Py_ssize_t _backward(
        self, Record* tokens, Py_ssize_t first, Py_ssize_t chosen
    ) noexcept nogil
