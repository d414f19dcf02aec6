cimport cython
from libc.stdint cimport uint64_t

from greekurl.model.layout cimport *
from greekurl.reading.marked cimport Marked
from greekurl.reading.naming cimport LemmaChanges, Naming
from greekurl.text.characters cimport TextPointer


cdef uint64_t mark_of(EdgePointer edge) noexcept nogil


@cython.final
cdef class Vocabulary:
    cdef object coiner
    cdef LemmaChanges changes
    cdef list own_words
    cdef dict expansions
    cdef Marked namings, lexemes, tokens
    cdef int load

    cdef int tidy(self) except -1
    cdef Naming _remember(self, uint64_t mark, Naming naming)
    cdef Naming of_edge(self, EdgePointer edge)
    cdef Naming of_marked(self, EdgePointer edge, uint64_t mark)
    cdef Naming of_source(self, EdgePointer edge, uint64_t mark, TextPointer letters)
    cdef Naming _known(self, EdgePointer edge)
    cdef Naming _guess(self, EdgePointer edge, str written)
