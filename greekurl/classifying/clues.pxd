cimport cython
from libcpp.utility cimport pair
from libcpp.vector cimport vector

from greekurl.classifying.table cimport CategoryTable
from greekurl.reading.batch cimport Batch
from greekurl.reading.marked cimport Marked
from greekurl.reading.picks cimport PickPointer
from greekurl.text.characters cimport Letters

ctypedef vector[double] *SharesPointer
ctypedef pair[double, Py_ssize_t] Ranked    # minus a value, so that the greatest sorts first, and its place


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
    cdef vector[float] weights      # empty if it says nothing


@cython.final
cdef class ClueFinder:
    cdef CategoryTable table
    cdef frozenset usual, usual_words
    cdef list subjects
    cdef Marked words
    cdef dict phrases
    cdef Letters letters

    cdef void expect(self, Batch batch, int row) noexcept
    cdef Clue of_pick(self, Batch batch, PickPointer pick)
    cdef Clue _noting_opener(self, Clue clue)
    cdef bint _is_listed(self, str first, str last) except -1
    cdef int _add_phrases(self, Batch batch, int row, list clues, set silent) except -1
    cdef bint _names_usual_page(self, Batch batch, int row, int phrase) except -1
    cdef set _usual_phrases(self, Batch batch, int row)
    cdef list find(self, Batch batch, int row, tuple of_host, SharesPointer shares)
