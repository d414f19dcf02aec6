cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from greekurl.text.characters cimport Letters
from greekurl.text.patterns cimport Patterns, Rewriter

cdef struct Piece:       # of Latin letters
    uint32_t letter
    int spelling         # its number, or -1 for a letter that stands for itself
    int choice


@cython.final
cdef class KeyMaker:
    cdef Rewriter folding, likeliest, greek, joined, homophones
    cdef Patterns spellings
    cdef list options            # for each of the spellings
    cdef Letters key, draft
    cdef vector[Piece] pieces
    cdef int given               # keys of this word so far

    cdef void _sound(self) noexcept
    cdef int _choose(self) except -1
    cdef int find_likeliest(self, object word) except -1
    cdef int find_first(self, object word) except -1
    cdef bint find_next(self) except -1
    cdef str text(self)
    cdef str heard(self, object word)


cdef KeyMaker the_keys()
