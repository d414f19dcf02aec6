from libcpp.vector cimport vector

from greekurl.lattice.lattice cimport Lattice
from greekurl.model.layout cimport *
from greekurl.reading.picks cimport Stretch
from greekurl.reading.vocabulary cimport Naming, Vocabulary


cdef class Solution:
    cdef Lattice lattice
    cdef Vocabulary vocabulary
    cdef vector[Stretch] stretches
    cdef readonly list phrases
    cdef int memo_hits, searches

    cdef str _source(self, int token, int start, int end)
    cdef Naming naming(self, int index)
    cpdef (int, int) span(self, int token, int start, int end)
    cdef object word(self, int index)
