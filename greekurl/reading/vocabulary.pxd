from libc.stdint cimport int32_t

from greekurl.reading.arrays cimport Arrays
from greekurl.reading.structs cimport *


cdef class Naming:
    cdef str text, lang, lemma, kind
    cdef bint guessed
    cdef object expansion


cdef Naming named(str text, str lang, str lemma, str kind, bint guessed, object expansion)


cdef class Vocabulary:
    cdef Arrays arrays
    cdef object model, user, form_at
    cdef dict remembered, lemmas, expansions

    cdef Naming of_edge(self, EdgePointer edge)
    cpdef Naming known(self, int32_t place)
    cdef Naming _name(self, int32_t place, str form)
    cdef Naming _remember(self, object key, Naming naming)
    cdef Naming guess(self, bytes letters, bint acronym, bint from_stem, str source)
