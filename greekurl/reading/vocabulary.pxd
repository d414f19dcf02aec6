cimport cython
from libc.stdint cimport uint64_t

from greekurl.model.layout cimport *
from greekurl.model.lexicon cimport Lexicon
from greekurl.reading.hash_cache cimport HashCache
from greekurl.reading.naming cimport Naming
from greekurl.text.characters cimport TextPointer


cdef uint64_t digest_of_edge(EdgePointer edge) noexcept nogil


@cython.final
cdef class Vocabulary:
    cdef object coiner
    cdef Lexicon lexicon
    cdef list own_words
    cdef dict expansions
    cdef HashCache namings, lexemes
    cdef int load

    cdef int tidy(self) except -1
    cdef Naming _cached(self, uint64_t digest, Naming naming)
    cdef Naming of_edge(self, EdgePointer edge)
    cdef Naming of_digest(self, EdgePointer edge, uint64_t digest)
    cdef Naming of_source(self, EdgePointer edge, uint64_t digest, TextPointer letters)
    cdef Naming _known(self, EdgePointer edge)
    cdef Naming _guess(self, EdgePointer edge, str written)
