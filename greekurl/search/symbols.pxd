from libc.stdint cimport int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *
from greekurl.text.keys cimport BytePointer


cdef class Symbols:
    cdef Arrays arrays
    cdef int length
    cdef bint has_accents, has_greek, has_digits
    cdef vector[uint8_t] plain, accented
    cdef vector[RulePointer] rules       # those that fit, by position and language
    cdef vector[int32_t] first_rule      # at 2 × position + 1 if Latin

    cdef void take(self, BytePointer symbols, int length) noexcept nogil
    cdef bint is_digit(self, int at) noexcept nogil
    cdef bint is_letter(self, int at) noexcept nogil
    cdef bint allows_accent(self, int start, int end, int accent) noexcept nogil
