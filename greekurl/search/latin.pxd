cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport Candidates
from greekurl.search.symbols cimport Symbols


@cython.final
cdef class AsWritten:
    cdef Arrays arrays
    cdef Symbols token
    cdef Candidates found
    cdef vector[uint32_t] units   # sorted hashes
    cdef Edge whole

    cdef float price_whole_token(self, uint32_t state, float cost) noexcept nogil
    cdef void add_numbers(self, int start) noexcept nogil
