cimport cython
from libcpp.vector cimport vector

from greekurl.lattice.lattice cimport Lattice
from greekurl.reading.keywords cimport KeywordFilter
from greekurl.reading.picks cimport Pick
from greekurl.reading.reader cimport Reader
from greekurl.text.sheet cimport Sheet

cdef struct Answer:
    int first_pick, end_pick
    float greek         # log odds


@cython.final
cdef class Batch:
    cdef Reader reader
    cdef KeywordFilter filter
    cdef Lattice even, odd
    cdef readonly Sheet sheet
    cdef double least_confidence
    cdef int parts                 # a bit for each that is read
    cdef vector[Answer] answers
    cdef vector[Pick] picks
    cdef vector[void *] found, seen   # one text's keywords, in order and as a hash set

    cdef int _solve(self, bint with_confidence) except -1 nogil
    cdef void _prepare(self, Lattice lattice, int first, int number) noexcept nogil
    cdef void _answer(self, Lattice lattice, int number, bint with_confidence) noexcept nogil
    cdef void _expect_naming(self, size_t index) noexcept
    cdef int find_keywords(self, int number) except -1
    cpdef tuple keywords(self, int number)
