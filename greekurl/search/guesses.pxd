cimport cython
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport Candidates, Partial, PartialPointer
from greekurl.search.speller cimport Speller
from greekurl.search.symbols cimport Symbols

cdef struct FirstPart:   # of a compound
    Partial word
    int end


@cython.final
cdef class Guesses:
    cdef Arrays arrays
    cdef Symbols token
    cdef Candidates found
    cdef Speller greek, latin, acronyms
    cdef vector[FirstPart] first_parts   # in order of their ends

    cdef void reset(self) noexcept nogil
    cdef void close(self, int at) noexcept nogil
    cdef void advance(self, int at) noexcept nogil
    cdef void find_first_parts(self, int at) noexcept nogil
    cdef bint has_first_part(self, int end) noexcept nogil
    cdef void add_prefix(self, PartialPointer prefix, int end) noexcept nogil
    cdef float stem_score(self, int start, float spelling, float frequency) noexcept nogil
    cdef void from_stem(self, PartialPointer stem, int end) noexcept nogil
    cdef void add_compounds(self, PartialPointer part, int end, bint whole_word) noexcept nogil
    cdef void _close(self, Speller speller, int at) noexcept nogil
    cdef void _add(self, PartialPointer guess, int kind, int end, float closing) noexcept nogil
    cdef void _offer(self, PartialPointer guess, Edge edge) noexcept nogil
