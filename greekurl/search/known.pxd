cimport cython
from libc.stdint cimport uint32_t

from greekurl.model.arrays cimport Arrays, Words
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport Candidates
from greekurl.search.guesses cimport Guesses
from greekurl.search.symbols cimport Symbols
from greekurl.search.walk cimport Arrival, Walk


@cython.final
cdef class KnownWords:
    cdef Arrays arrays
    cdef Words words
    cdef Symbols token
    cdef Candidates found
    cdef Guesses guesses
    cdef Walk walk
    cdef int opening_total, opening_arrived    # the branches, and the Greek arrivals, that begin at the token's start
    cdef int next_opening
    cdef bint spells_at_once
    cdef bint is_latin_word                    # whether the whole token is

    cdef void open(self) noexcept nogil
    cdef void restart(self) noexcept nogil
    cdef void arrive(self, int at, bint guessing) noexcept nogil
    cdef void _add_words(self, int first, int at) noexcept nogil
    cdef void _add_word(self, int index, uint32_t link, int end) noexcept nogil
    cdef float _spell_edge(self, EdgePointer edge) noexcept nogil
    cdef void spell_kept(self) noexcept nogil
    cdef void _offer_parts(self, int first, int at) noexcept nogil
    cdef void _offer_part(self, Arrival arrival) noexcept nogil
    cdef void add_cut_words(self) noexcept nogil
    cdef void _add_cut(self, Arrival arrival) noexcept nogil
