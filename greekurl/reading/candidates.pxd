from libc.stdint cimport int32_t, uint32_t
from libcpp.vector cimport vector

from greekurl.reading.arrays cimport Arrays
from greekurl.reading.structs cimport *


cdef class Candidates:
    cdef Arrays arrays
    cdef int length
    cdef float join, beam, limit
    cdef object veto
    cdef vector[Edge] edges
    cdef vector[float] prices, reach, remaining
    cdef vector[int32_t] order, first_at

    cdef void reset(self, int length, float join, float beam, object veto)
    cdef float entry(self, int start) noexcept
    cdef bint wants(self, int start, int end, float price) noexcept
    cdef void add(self, EdgePointer edge, SpellingPointer spelling, float price)
    cdef float absorb_twin(self, EdgePointer edge) noexcept
    cdef void describe(self, EdgePointer edge) noexcept
    cdef void sort(self)
    cdef bytes survivors(self)
