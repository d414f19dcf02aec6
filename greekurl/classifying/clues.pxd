cimport cython
from libcpp.vector cimport vector

from greekurl.reading.batch cimport Batch
from greekurl.reading.picks cimport PickPointer

ctypedef vector[double] *SharesPointer


@cython.final
@cython.no_gc
cdef class Clue:
    cdef readonly str text, lemma, kind, part, folded, folded_lemma
    cdef bint opens_phrase
    cdef bint is_usual              # it is in the name of a page that any site has

    # Kept for the scorer, which owns the finder that made it.
    cdef bint is_weighed, may_flag
    cdef int sure, figurative, doubtful
    cdef bint is_play
    cdef vector[double] weights     # empty if it says nothing


@cython.final
cdef class ClueFinder:
    cdef object institutions, clippings
    cdef frozenset openers, usual, usual_words
    cdef list subjects
    cdef dict words

    cdef Clue of_pick(self, Batch batch, PickPointer pick)
    cpdef tuple of_host(self, tuple host)
    cdef int _add_phrases(self, Batch batch, int row, list clues, set silent) except -1
    cdef bint _names_usual_page(self, Batch batch, int row, int phrase) except -1
    cdef set _usual_phrases(self, Batch batch, int row)
    cdef list find(self, Batch batch, int row, tuple of_host, SharesPointer shares)
