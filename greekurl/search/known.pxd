cimport cython
from libc.stdint cimport int32_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays, Words
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport AHEAD, Candidates
from greekurl.search.guesses cimport Guesses
from greekurl.search.symbols cimport Symbols
from greekurl.search.walk cimport LONGEST_WALK, Arrival, Walk

cdef struct Waiting:     # a word that is not priced yet
    int32_t branch, end
    uint32_t link
    int32_t edges_before
    float least          # that a reading up to its end may cost


@cython.final
cdef class KnownWords:
    cdef Arrays arrays
    cdef Words words
    cdef Symbols token
    cdef Candidates found
    cdef Guesses guesses
    cdef Walk walk
    cdef int opening_total, opening_arrived    # the branches and the arrivals that begin at the token's start
    cdef int opening_reach[2]                  # the last position that they come to, in Greek and in Latin,
    cdef int opening_ends[2][LONGEST_WALK + AHEAD + 1]   # and the end of their arrivals at each
    cdef vector[Waiting] waiting
    cdef bint spells_at_once, may_wait
    cdef bint is_latin_word                    # whether the whole token is

    cdef void open(self) noexcept nogil
    cdef void restart(self, bint guessing) noexcept nogil
    cdef void arrive(self, int at, bint guessing) noexcept nogil
    cdef void _add_words(self, int first, int end, int at, bint guessing) noexcept nogil
    cdef void add_waiting(self) noexcept nogil
    cdef bint _add_word(self, int index, uint32_t link, int end) noexcept nogil
    cdef float _spell_edge(self, EdgePointer edge) noexcept nogil
    cdef void spell_kept(self) noexcept nogil
    cdef void _offer_part(self, Arrival arrival) noexcept nogil
    cdef void add_cut_words(self) noexcept nogil
    cdef void _add_cut(self, Arrival arrival) noexcept nogil
