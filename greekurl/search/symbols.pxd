cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.fans cimport FanPointer, Fans
from greekurl.text.keys cimport BytePointer

cdef struct Spot:        # before each symbol, and after the last
    FanPointer fans[2]   # of Greek letters, and of Latin ones
    uint32_t ahead       # the next four symbols, as a rule holds them
    uint8_t is_letter, follows_letter, is_digit, is_accented

ctypedef Spot *SpotPointer


@cython.final
cdef class Symbols:
    cdef Fans fans
    cdef int length
    cdef bint has_accents, has_greek, has_digits
    cdef vector[uint8_t] plain
    cdef vector[Spot] spots

    cdef void take(self, BytePointer symbols, int length) noexcept nogil
    cdef bint allows_accent(self, int start, int end, int accent) noexcept nogil
