cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *
from greekurl.text.keys cimport BytePointer

cdef struct Node:
    Edge edge
    double best          # the cost of the cheapest path through its end
    double total         # -ln of the sum of all such paths' probabilities
    double posterior
    int32_t token, first_arc, arc_count
    int32_t previous     # on the cheapest path
    int32_t sibling      # the node before it that ends where it does
    bint barred

cdef struct Arc:
    int32_t source
    float cost           # with the target's own
    double share         # of the paths into the target

cdef struct Token:
    Evidence evidence
    Surroundings around
    int32_t first_node, end_node, length, setting
    bint testifies       # it has evidence
    bint is_settled      # it has one node

ctypedef Node *NodePointer
ctypedef Token *TokenPointer


@cython.final
cdef class Lattice:
    cdef Arrays arrays
    cdef vector[Node] nodes
    cdef vector[Arc] arcs
    cdef vector[Token] tokens
    cdef vector[int32_t] last_at         # the last node that ends at each position of one token; -1 between uses
    cdef readonly vector[int32_t] path   # the best reading's nodes, last first
    cdef int32_t last                    # the last node, or -1 if no path reaches it
    cdef Surroundings whole              # what all the tokens say
    cdef readonly float greek            # log odds

    cdef void reset(self, float greek) noexcept nogil
    cdef void add_token(self, BytePointer entry, uint32_t size, int length, int setting, bint may_be_cut) noexcept nogil
    cdef void add_plain(self, int kind, int length, int setting) noexcept nogil
    cdef TokenPointer _push_token(self, int first_node, int length, int setting) noexcept nogil
    cdef void _wipe(self, int first, int end) noexcept nogil
    cdef void bar_greek(self) noexcept nogil
    cdef void join(self) noexcept nogil
    cdef bint find_best(self, const float *weights, float beam) noexcept nogil
    cdef void sum_paths(self) noexcept nogil
    cdef float confidence(self, int index) noexcept nogil
