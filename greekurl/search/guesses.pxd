from libc.stdint cimport uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport Candidates
from greekurl.search.speller cimport Guess, GuessPointer, Speller
from greekurl.search.symbols cimport Symbols
from greekurl.text.keys cimport BytePointer

cdef enum:
    SHORTEST_PART = 4    # of a compound, of a word that shares a letter, of a cut word

cdef struct Reached:     # a known stem or word, as the walk hands it over
    BytePointer letters
    SpellingPointer spelling
    float frequency
    uint32_t forbids
    int start, end, length

ctypedef Reached *ReachedPointer


cdef class Guesses:
    cdef Arrays arrays
    cdef Symbols token
    cdef Candidates found
    cdef Speller greek, latin, acronyms
    cdef vector[Guess] first_parts

    cdef void reset(self) noexcept nogil
    cdef void begin(self, int start) noexcept nogil
    cdef void close(self, int at) noexcept nogil
    cdef void advance(self, int at) noexcept nogil
    cdef float find_first_parts(self, int at) noexcept nogil
    cdef void from_stem(self, ReachedPointer stem) noexcept nogil
    cdef void add_compounds(self, ReachedPointer part, bint whole_word) noexcept nogil
    cdef void _close(self, Speller speller, int at) noexcept nogil
    cdef void _advance(self, Speller speller, int at) noexcept nogil
    cdef void _add(self, GuessPointer guess, int kind, int end, float closing) noexcept nogil
