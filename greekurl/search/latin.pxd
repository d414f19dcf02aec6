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
    cdef int read, digits         # symbols priced so far
    cdef uint32_t state
    cdef float letters_cost

    cdef void reset(self) noexcept nogil
    cdef void read_up_to(self, int end) noexcept nogil
    cdef float add_whole_token(self, bint is_word) noexcept nogil
    cdef void add_numbers(self, int start) noexcept nogil
