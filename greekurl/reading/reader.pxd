cimport cython
from libcpp.vector cimport vector

from greekurl.lattice.lattice cimport Lattice
from greekurl.model.arrays cimport Arrays
from greekurl.reading.picks cimport Stretch
from greekurl.reading.solution cimport Solution
from greekurl.reading.tokens cimport Piece
from greekurl.reading.vocabulary cimport Vocabulary
from greekurl.search.finder cimport Finder
from greekurl.search.search cimport Search
from greekurl.text.sheet cimport Sheet


@cython.final
cdef class Reader:
    cdef Arrays arrays
    cdef Finder finder
    cdef Lattice even, odd            # for batches
    cdef readonly Search search
    cdef readonly Vocabulary vocabulary
    cdef vector[Piece] pieces
    cdef vector[Stretch] stretches    # of the jobs looked up
    cdef vector[int] firsts           # each one's first stretch, and the end of the last

    cdef void _note(self, int phrase, int start, int end, int kind, int setting) noexcept nogil
    cdef bint _join_acronym(self, Sheet sheet, int phrase, int first, int end) except -1
    cdef int _join_initials(self, Sheet sheet, int phrase) except -1 nogil
    cdef int _cut(self, Sheet sheet, int phrase) except -1 nogil
    cdef int look_up(self, Sheet sheet, int first_job) except -1 nogil
    cdef void fill(self, Lattice lattice, int number, float greek) noexcept nogil
    cdef void choose(self, Lattice lattice) noexcept nogil
    cdef void prepare(self, Lattice lattice, bint only_likely_language, bint tell_all) noexcept nogil
    cdef Solution _blank(self, list phrases, float greek)
    cdef Solution _finished(self, Solution solution, bint only_likely_language)
    cpdef Solution solve(self, list phrases, float greek, bint only_likely_language=*)

    cdef inline bint holds(self, int number) noexcept nogil:
        return 0 <= number < <int>self.firsts.size() - 1
