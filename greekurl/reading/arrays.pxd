from libc.stdint cimport int32_t, uint32_t
from libcpp.vector cimport vector

from greekurl.reading.structs cimport *


cdef class Arrays:
    cdef object buffers
    cdef readonly int32_t word_total
    cdef Cells trie, records, characters, pairs, agreement, guess_endings
    cdef uint32_t ending_total
    cdef uint32_t roots[2]
    cdef uint32_t first_states[3]
    cdef vector[Rule] rules
    cdef vector[int32_t] first_rule
    cdef Spelling scheme_doubt
    cdef float scheme_priors[SCHEMES]
    cdef SearchCosts search
    cdef LanguageCosts language
    cdef SettingCosts settings[3]
    cdef Reliability reliability

    cdef Cells mapped(self, object buffer) except *
    cdef WordRecord record(self, int32_t place) noexcept
    cdef float pair_gain(self, int32_t first, int32_t second) noexcept
    cdef float disagreement(self, uint32_t first, uint32_t second) noexcept
    cdef uint32_t node_of(self, int language, BytePointer letters, int length) noexcept
