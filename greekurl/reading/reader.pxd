from libc.stdint cimport uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.lattice.lattice cimport Lattice
from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *
from greekurl.reading.picks cimport StretchesPointer
from greekurl.reading.solution cimport Solution
from greekurl.reading.tokens cimport Piece, TextPointer
from greekurl.reading.vocabulary cimport Vocabulary
from greekurl.search.memo cimport Held, Memo
from greekurl.search.search cimport Search


cdef int setting_of(str part)


cdef class Reader:
    cdef Arrays arrays
    cdef readonly Search search
    cdef readonly Vocabulary vocabulary
    cdef Memo memo
    cdef object store
    cdef bint has_memo, has_store
    cdef int memo_hits, searches

    # Scratch space.
    cdef vector[Piece] pieces
    cdef vector[uint32_t] text
    cdef vector[uint8_t] key, entry

    cdef bint _fetch_stored(self) except -1
    cdef int _store_entry(self) except -1
    cdef int _find_entry(self, Held *held) except -1 nogil
    cdef void begin(self, Lattice lattice, StretchesPointer stretches, float greek) noexcept nogil
    cdef int add_phrase(self, Lattice lattice, StretchesPointer stretches, TextPointer text, int size, int setting, int number) except -1 nogil
    cdef void finish(self, Lattice lattice, bint only_likely_language) noexcept nogil
    cdef Solution _blank(self, list phrases)
    cpdef Solution solve(self, list phrases, float greek, bint only_likely_language=*)
