cimport cython

from greekurl.classifying.table cimport CategoryTable
from greekurl.reading.batch cimport Batch
from greekurl.reading.marked cimport Marked
from greekurl.text.characters cimport Letters
from greekurl.text.patterns cimport Patterns


@cython.final
@cython.no_gc
cdef class Host:
    cdef str name, suffix
    cdef readonly tuple clues

    # Kept for the scorer.
    cdef bint is_looked_up, may_flag
    cdef object known


@cython.final
cdef class Hosts:
    cdef Patterns stems
    cdef list clippings     # for each of the stems, its entries
    cdef object institutions
    cdef Marked recent
    cdef dict suffixes
    cdef Letters letters

    cdef list _clippings_in(self, str name)
    cdef int _complete(self, list hosts, Batch batch, list rows) except -1
    cpdef list of(self, Batch batch)
