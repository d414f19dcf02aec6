cimport cython

from greekurl.search.candidates cimport Candidates
from greekurl.search.guesses cimport Guesses
from greekurl.search.walk cimport Walk


@cython.final
cdef class Parts:
    cdef Candidates found
    cdef Guesses guesses
    cdef Walk walk

    cdef void offer(self, int at) noexcept nogil
    cdef void _offer_stems(self, int index, int lane, int end, bint may_join) noexcept nogil
    cdef void _offer_words(self, int index, int lane, int end, bint may_join) noexcept nogil
    cdef void add_cut_words(self) noexcept nogil
    cdef void _add_cut(self, int index, int lane, bint is_whole) noexcept nogil
