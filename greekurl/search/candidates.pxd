from libc.stdint cimport int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.features cimport Estimates
from greekurl.model.layout cimport *
from greekurl.search.symbols cimport Symbols


cdef class Candidates:
    cdef Arrays arrays
    cdef Symbols token
    cdef Estimates estimates
    cdef int setting
    cdef bint exhaustive
    cdef float beam, walk_beam
    cdef float limit                 # no useful reading costs more
    cdef vector[float] reach         # the price of the best reading up to each position
    cdef vector[float] front         # the same with the best unfinished word
    cdef vector[Edge] edges, kept
    cdef vector[float] prices, remaining
    cdef vector[int32_t] order, first_at
    cdef vector[uint32_t] blocked    # sorted hashes of words

    cdef void reset(self, int setting, bint exhaustive) noexcept nogil
    cdef float entry(self, int start) noexcept nogil
    cdef float room(self, int end) noexcept nogil
    cdef float surcharge(self, EdgePointer edge) noexcept nogil
    cdef float price(self, EdgePointer edge, SpellingPointer spelling) noexcept nogil
    cdef bint wants(self, EdgePointer edge, float price) noexcept nogil
    cdef void add(self, EdgePointer edge, float price) noexcept nogil
    cdef void offer(self, EdgePointer edge) noexcept nogil
    cdef void _sort(self) noexcept nogil
    cdef void keep_survivors(self) noexcept nogil
