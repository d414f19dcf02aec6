cimport cython

from greekurl.text.characters cimport TextPointer
from greekurl.text.sheet cimport PassagePointer
from greekurl.urls.names cimport Names


@cython.final
cdef class Suffixes:
    cdef Names rules, greek, borrowed
    cdef float greek_odds, foreign_odds, other_odds, bare_odds

    cdef int length(self, TextPointer letters, PassagePointer labels, int count) noexcept nogil
    cdef float odds(self, TextPointer label, int size) noexcept nogil
