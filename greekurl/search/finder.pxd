cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.search.memo cimport Held, Memo, Table
from greekurl.search.search cimport Search
from greekurl.text.characters cimport TextPointer

cdef struct Wanted:
    uint32_t key, key_size, mark    # in `keys`
    Held held            # its `at` is NULL if it lies in `entries`,
    size_t place         # here

ctypedef Wanted *WantedPointer


@cython.final
cdef class Finder:
    cdef Search search
    cdef Memo memo
    cdef Table seed
    cdef object store
    cdef bint has_memo, has_store
    cdef int searches
    cdef vector[uint8_t] keys, entries
    cdef vector[Wanted] wanted
    cdef vector[int32_t] unseeded    # tickets
    cdef vector[int32_t] waiting     # those that the search's walk holds

    cdef void clear(self) noexcept nogil
    cdef int want(self, TextPointer letters, int length, int setting) noexcept nogil
    cdef int find_all(self) except -1 nogil
    cdef bint _is_waiting(self, WantedPointer wanted) noexcept nogil
    cdef int _find_unseeded(self, int ticket) except -1 nogil
    cdef int _search_waiting(self) except -1 nogil
    cdef void _close(self, WantedPointer wanted, bint is_new) noexcept nogil
    cdef str _stored_key(self, WantedPointer wanted)
    cdef bint _fetch_stored(self, WantedPointer wanted) except -1
    cdef int _store(self, WantedPointer wanted) except -1

    cdef inline Held entry(self, int ticket) noexcept nogil:
        cdef Held held = self.wanted[ticket].held
        held.at = held.at if held.at else self.entries.data() + self.wanted[ticket].place
        return held
