from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from greekurl.reading.arrays cimport Arrays
from greekurl.reading.structs cimport *


cdef class Lattice:
    cdef Arrays arrays
    cdef vector[Node] nodes
    cdef vector[Arc] arcs
    cdef vector[Token] tokens
    cdef vector[int32_t] last_at, path
    cdef vector[float] lanes
    cdef float schemes[SCHEMES]
    cdef float greek

    cdef void reset(self, float greek)
    cdef void add_token(self, bytes edges, int length, int setting, bint may_be_cut)
    cdef void add_plain(self, int kind, int length, int setting)
    cdef void _push_token(self, int first_node, int length, int setting)
    cdef void _weigh_evidence(self, TokenPointer token)
    cdef void solve(self)
    cdef float _own_cost(self, EdgePointer edge, TokenPointer token) noexcept
    cdef float _arc_cost(self, EdgePointer before, EdgePointer edge, SettingPointer setting, float foreign, float native) noexcept
    cdef void _link(self, int place, int32_t source, SettingPointer setting, float foreign, float native)
    cdef float confidence(self, int place) noexcept
