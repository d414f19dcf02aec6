cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.text.keys cimport ACCENT_BIT, SYMBOL_COUNT, BytePointer

cdef struct Spot:        # before each symbol, and after the last
    uint32_t ahead       # the next four symbols, the first lowest. SYMBOL_COUNT stands for none
    uint8_t is_letter, follows_letter, is_digit, is_accented

ctypedef Spot *SpotPointer


@cython.final
cdef class Symbols:
    cdef int length
    cdef bint has_accents, has_greek, has_digits
    cdef vector[uint8_t] plain
    cdef vector[Spot] spots

    cdef void take(self, BytePointer symbols, int length) noexcept nogil
    cdef bint allows_accent(self, int start, int end, int accent) noexcept nogil


cdef inline int plain_symbol(uint8_t symbol) noexcept nogil:
    return min(symbol & ~ACCENT_BIT, SYMBOL_COUNT - 1)
