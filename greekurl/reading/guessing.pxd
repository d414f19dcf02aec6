from libc.stdint cimport int32_t, uint32_t

from greekurl.reading.arrays cimport Arrays
from greekurl.reading.structs cimport *


cdef class Guesses:
    cdef Arrays arrays
    cdef int speller
    cdef float weight
    cdef Guess held[RING][GUESS_WIDTH]
    cdef int counts[RING]
    cdef float cheapest[RING]

    cdef void reset(self, int length) noexcept
    cdef void release(self, int at) noexcept
    cdef void offer(self, int at, GuessPointer guess) noexcept
    cdef void begin(self, int at, float score, float cost) noexcept
    cdef void adopt(self, int at, GuessPointer guess) noexcept
    cdef void extend(self, GuessPointer guess, RulePointer rule, int at, float limit) noexcept
    cdef float closing_cost(self, GuessPointer guess) noexcept
