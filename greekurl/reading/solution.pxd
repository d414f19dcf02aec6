cimport cython
from libcpp.vector cimport vector

from greekurl.lattice.lattice cimport Lattice
from greekurl.model.layout cimport *
from greekurl.reading.naming cimport Naming
from greekurl.reading.picks cimport Stretch
from greekurl.reading.vocabulary cimport Vocabulary
from greekurl.text.sheet cimport Sheet


@cython.final
cdef class Solution:
    cdef Lattice lattice
    cdef Vocabulary vocabulary
    cdef vector[Stretch] stretches
    cdef readonly list phrases
    cdef Sheet sheet
    cdef int memo_hits, searches

    cdef str _source(self, int token, int start, int end)
    cdef Naming naming(self, int index)
    cpdef (int, int) span(self, int token, int start, int end)
    cdef object word(self, int index)
