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
from greekurl.search.symbols cimport Symbols
from greekurl.text.keys cimport BytePointer, BytesPointer


@cython.final
cdef class Search:
    cdef Arrays arrays
    cdef Symbols token
    cdef Candidates found
    cdef Guesses guesses
    cdef AsWritten as_written
    cdef KnownWords known, users
    cdef Witness witness
    cdef object user
    cdef bint has_user, has_pins
    cdef float unread    # the price of leaving the token whole and unread

    cdef void _collect(self, BytePointer symbols, int length, int setting, bint exhaustive) noexcept nogil
    cdef void _keep(self) noexcept nogil
    cdef void _open(self) noexcept nogil
    cdef void _add_unread(self) noexcept nogil
    cdef void _sweep(self, bint guessing) noexcept nogil
    cdef void _begin_words(self, int start, bint guessing) noexcept nogil
    cdef list _pinned(self, str token, int setting)
    cdef void _apply_pins(self, BytePointer symbols, int length, int setting) noexcept
    cdef void append_entry(self, BytePointer symbols, int length, int setting, BytesPointer entries) noexcept nogil
