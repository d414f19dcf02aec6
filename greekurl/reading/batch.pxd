from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from greekurl.lattice.lattice cimport Lattice
from greekurl.reading.keywords cimport KeywordFilter
from greekurl.reading.picks cimport Pick, Stretch
from greekurl.reading.reader cimport Reader

cdef struct Packed:     # a phrase, in `text`
    size_t start
    int size, setting

cdef struct Job:        # a URL
    int first_phrase, end_phrase, first_pick, end_pick
    float greek         # log odds: before it is read, then after


cdef class Batch:
    cdef Reader reader
    cdef KeywordFilter filter
    cdef Lattice lattice
    cdef double least_confidence
    cdef list phrases
    cdef vector[uint32_t] text
    cdef vector[Packed] packed
    cdef vector[Job] jobs
    cdef vector[Stretch] stretches
    cdef vector[Pick] picks

    cpdef add(self, list phrases, float greek)
    cdef int _solve(self, Job *job, bint with_confidence) except -1 nogil
    cpdef tuple keywords(self, int number)
