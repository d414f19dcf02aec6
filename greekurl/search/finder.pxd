cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.search.memo cimport Held, Memo, Table
from greekurl.search.search cimport Search
from greekurl.text.keys cimport BytePointer
from greekurl.text.sheet cimport TextPointer

cdef enum:
    MOST_TURNS = 4       # searches that take turns

cdef struct Wanted:
    uint32_t key, key_size, mark    # in `keys`
    int32_t twin         # an earlier ticket for the same key, or -1
    Held held            # its `at` is NULL if it lies in `entries`,
    size_t place         # here

ctypedef Wanted *WantedPointer


@cython.final
cdef class Finder:
    cdef object model, user, store
    cdef list searches
    cdef void *turns[MOST_TURNS]
    cdef Memo memo
    cdef Table seed, asked
    cdef bint has_memo, has_store
    cdef vector[uint8_t] keys, entries
    cdef vector[Wanted] wanted
    cdef vector[int32_t] unseeded, unknown    # tickets

    cdef void clear(self) noexcept nogil
    cdef int want(self, TextPointer letters, int length, int setting) noexcept nogil
    cdef int find_all(self) except -1 nogil
    cdef int _recall(self, int32_t ticket) except -1 nogil
    cdef int _search_unknown(self) except -1 nogil
    cdef void _found(self, WantedPointer wanted, size_t place, bint is_new) noexcept nogil
    cdef str _stored_key(self, WantedPointer wanted)
    cdef bint _fetch_stored(self, WantedPointer wanted) except -1

    cdef inline Held entry(self, int ticket) noexcept nogil:
        cdef WantedPointer wanted = &self.wanted[ticket if self.wanted[ticket].twin < 0 else self.wanted[ticket].twin]
        cdef Held held = wanted.held
        held.at = held.at if held.at else self.entries.data() + wanted.place
        return held
