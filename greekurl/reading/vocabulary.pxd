from libc.stdint cimport int32_t

from greekurl.reading.arrays cimport Arrays
from greekurl.reading.structs cimport *


cdef class Vocabulary:
    cdef Arrays arrays
    cdef object model, user, form_at
    cdef dict remembered, lemmas, expansions

    cdef tuple of_edge(self, EdgePointer edge)
    cpdef tuple known(self, int32_t place)
    cdef tuple _name(self, int32_t place, str form)
    cdef tuple _remember(self, object key, tuple naming)
    cdef tuple guess(self, bytes letters, bint acronym, bint from_stem, str source)
