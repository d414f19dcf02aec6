cimport cython
from libc.stdint cimport int32_t, uint8_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport Candidates

cdef struct Lanes:       # the cheapest readings of a token up to one position
    float schemes[SCHEMES]
    float subjects[SUBJECTS]
    float greek
    float latin          # with no Greek word
    float best
    int32_t last         # the best one's last edge
    int32_t last_greek   # that of the best with a Greek word

ctypedef Lanes *LanesPointer


@cython.final
cdef class Witness:
    cdef Arrays arrays
    cdef Candidates found
    cdef vector[Lanes] lanes

    cdef void _read(self) noexcept nogil
    cdef int _rival_size(self) noexcept nogil
    cdef Evidence testify(self, float unread) noexcept nogil
