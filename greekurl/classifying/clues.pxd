cimport cython
from libcpp.vector cimport vector

from greekurl.reading.batch cimport Batch
from greekurl.reading.picks cimport PickPointer

ctypedef vector[double] *SharesPointer


@cython.final
@cython.no_gc
cdef class Clue:
    cdef readonly str text, lemma, kind, part
    cdef bint opens_pair

    # Kept for the scorer, which owns the finder that made it.
    cdef bint is_weighed, may_flag
    cdef vector[double] weights     # empty if it says nothing


@cython.final
cdef class ClueFinder:
    cdef object institutions
    cdef frozenset pair_openers
    cdef list subjects
    cdef dict words, hosts

    cdef Clue of_pick(self, Batch batch, PickPointer pick)
    cdef tuple of_host(self, tuple host)
    cdef list find(self, Batch batch, int row, tuple host, SharesPointer shares)
