cimport cython

from greekurl.model.arrays cimport Arrays
from greekurl.search.candidates cimport Candidates
from greekurl.search.symbols cimport Symbols
from greekurl.search.walk cimport Walk


@cython.final
cdef class KnownWords:
    cdef Arrays arrays
    cdef Symbols token
    cdef Candidates found
    cdef Walk walk
    cdef float stale     # how much less the last dive's words cost than was expected

    cdef void look_ahead(self, bint guessing) noexcept nogil
    cdef void dive(self) noexcept nogil
    cdef bint _dive_once(self) noexcept nogil
    cdef void add_up_to(self, int at) noexcept nogil
    cdef float _add(self, int index, int lane, int end, int marks, float most) noexcept nogil
    cdef bint is_latin_word(self) noexcept nogil
