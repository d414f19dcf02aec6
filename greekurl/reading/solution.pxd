from libcpp.vector cimport vector

from greekurl.lattice.lattice cimport Lattice
from greekurl.model.layout cimport *
from greekurl.reading.vocabulary cimport Naming, Vocabulary

cdef struct Stretch:   # where a token of the lattice lies
    int phrase         # -1 for a boundary
    int start, end
    bint is_searched

ctypedef vector[Stretch] *StretchesPointer


cdef class Solution:
    cdef readonly Lattice lattice
    cdef Vocabulary vocabulary
    cdef vector[Stretch] stretches
    cdef readonly list phrases
    cdef readonly int memo_hits, searches

    cdef str _source(self, int token, int start, int end)
    cdef Naming naming(self, int index)
    cdef str lemma(self, Naming naming, int index)
    cpdef (int, int) span(self, int token, int start, int end)
    cdef object word(self, int index)
