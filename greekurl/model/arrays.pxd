from libc.stdint cimport int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.layout cimport *
from greekurl.text.keys cimport BytePointer


cdef class Words:
    cdef object buffers
    cdef Cells cells, records
    cdef uint32_t roots[2]

    cdef WordRecord record(self, uint32_t index) noexcept nogil
    cdef (uint32_t, float) follow(self, bint latin, BytePointer letters, int length) noexcept nogil
    cdef bint has_key(self, bint latin, BytePointer letters, int length) noexcept nogil


cdef class Arrays:
    cdef object buffers
    cdef readonly Words words
    cdef Cells characters, pairs, agreement, guess_endings, subjects
    cdef uint32_t ending_total
    cdef uint32_t first_states[3]
    cdef vector[Rule] rules
    cdef vector[int32_t] first_rule
    cdef Spelling scheme_doubt
    cdef float scheme_priors[SCHEMES]
    cdef float subject_priors[SUBJECTS]
    cdef float subject_odds[256]     # by ticks of evidence
    cdef float subject_ratios[256]   # by stored cost
    cdef Beams beams
    cdef Inference inference
    cdef readonly vector[float] weights

    cdef uint32_t after_letter(self, uint32_t state, uint32_t letter) noexcept nogil
    cdef uint32_t guessed_ending(self, BytePointer letters, int length) noexcept nogil
    cdef float pair_gain(self, uint32_t first, uint32_t second) noexcept nogil
    cdef float disagreement(self, uint32_t first, uint32_t second) noexcept nogil
    cdef BytePointer subject_costs(self, uint32_t row) noexcept nogil


cdef Cells mapped(object buffer, list keeper) except *
