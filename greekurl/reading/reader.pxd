from libcpp.vector cimport vector

from greekurl.reading.lattice cimport Lattice
from greekurl.reading.search cimport Search
from greekurl.reading.structs cimport *
from greekurl.reading.tokens cimport *
from greekurl.reading.vocabulary cimport Naming, Vocabulary


cdef class Reader:
    cdef readonly Search search
    cdef Lattice lattice
    cdef Vocabulary vocabulary
    cdef object memo, known
    cdef dict young
    cdef vector[Piece] pieces
    cdef vector[int] origins, offsets
    cdef readonly list phrases, keys
    cdef readonly long long hits, searches

    cdef void _begin(self, float greek_odds)
    cdef bytes _edges(self, str token, bint spaced)
    cdef void _add_phrase(self, object phrase)
    cdef void _note_token(self, object phrase, int origin, int offset, str key)
    cdef Naming naming(self, int place)
    cdef object word(self, int place, double confidence)
    cdef (int, int) span(self, int token, int start, int end)
    cpdef bint is_lettered(self, int token)
