from libc.stdint cimport uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays, Words
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport Candidates
from greekurl.search.guesses cimport Guesses
from greekurl.search.symbols cimport Symbols

cdef enum:
    LONGEST_WALK = 52    # symbols

cdef struct Branches:
    long long tried, followed, outbid


cdef class Walk:
    cdef Arrays arrays
    cdef Words words
    cdef Symbols token
    cdef Candidates found
    cdef Guesses guesses
    cdef Branches branches
    cdef vector[uint8_t] ends_word   # whether the best reading so far ends in a Greek word there

    cdef int start
    cdef bint latin, sharing, growing
    cdef float entry, frequency_weight
    cdef uint8_t letters[3 * LONGEST_WALK + 3]

    cdef void reset(self) noexcept nogil
    cdef void words_from(self, int start, float entry, bint latin) noexcept nogil
    cdef void shared_words_from(self, int start) noexcept nogil
    cdef void _descend(self, uint32_t node, float below, int at, int depth, SpellingPointer spelling, float spelled, uint32_t forbids) noexcept nogil
    cdef Edge _edge(self, uint32_t link, float below, int end, int depth) noexcept nogil
    cdef void _reach_word(self, uint32_t link, float below, int at, int depth, SpellingPointer spelling, float spelled) noexcept nogil
    cdef void _add_cut(self, uint32_t node, float below, int depth, SpellingPointer spelling) noexcept nogil
