cimport cython
from libc.stdint cimport uint8_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport Candidates
from greekurl.search.evidence cimport Witness
from greekurl.search.guesses cimport Guesses
from greekurl.search.known cimport KnownWords
from greekurl.search.latin cimport AsWritten
from greekurl.search.parts cimport Parts
from greekurl.search.symbols cimport Symbols
from greekurl.search.walk cimport Walk
from greekurl.text.keys cimport BytePointer, BytesPointer


@cython.final
cdef class Search:
    cdef Arrays arrays
    cdef Symbols token
    cdef Candidates found
    cdef Guesses guesses
    cdef AsWritten as_written
    cdef Walk walk
    cdef KnownWords known
    cdef Parts parts
    cdef Witness witness
    cdef Search unpinned
    cdef object user
    cdef bint has_pins
    cdef float unread    # the price of leaving the token whole and unread

    cdef void _walk_alone(self, BytePointer symbols, int length, int setting) noexcept nogil
    cdef void _collect(self) noexcept nogil
    cdef void _add_unread(self) noexcept nogil
    cdef void _sweep(self, bint guessing) noexcept nogil
    cdef list _pinned(self, str token, int setting)
    cdef void _apply_pins(self) noexcept
    cdef void append_entry(self, BytesPointer entries) noexcept nogil
