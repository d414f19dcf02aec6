cimport cython
from libc.stdint cimport uint32_t

from greekurl.model.arrays cimport Arrays
from greekurl.model.fans cimport RulePointer
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport AHEAD, Candidates, Partial, PartialPointer

cdef enum:
    GUESS_WIDTH = 8

cdef struct Beam:      # the guesses at one position
    int count
    float cheapest
    Partial held[GUESS_WIDTH]

ctypedef Beam *BeamPointer


@cython.final
cdef class Speller:
    cdef Arrays arrays
    cdef Candidates found
    cdef int kind, longest
    cdef float letters_weight
    cdef Beam beams[AHEAD]

    cdef void reset(self) noexcept nogil
    cdef void _hold(self, int at, PartialPointer guess) noexcept nogil
    cdef void begin(self, int at) noexcept nogil
    cdef void adopt(self, int at, PartialPointer guess) noexcept nogil
    cdef void advance(self, int at) noexcept nogil
    cdef void _extend(self, PartialPointer guess, RulePointer rule, int at, float limit) noexcept nogil

    cdef inline BeamPointer beam(self, int at) noexcept nogil:
        return &self.beams[at & (AHEAD - 1)]

    cdef inline float room(self, int at) noexcept nogil:
        return min(self.found.limit - self.found.places[at].inside, self.beam(at).cheapest + self.arrays.beams.guess_beam)

    cdef inline bint has_room(self, int at, float score) noexcept nogil:
        return score <= self.room(at)
