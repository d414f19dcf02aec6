from libcpp.vector cimport vector

from greekurl.lattice.lattice cimport Lattice
from greekurl.reading.keywords cimport KeywordFilter
from greekurl.reading.picks cimport Pick, StretchPointer
from greekurl.reading.reader cimport Reader
from greekurl.text.sheet cimport Sequel, Sheet

cdef enum:  # depths
    WITH_CONFIDENCE = 1
    WITH_LIKELY = 2

cdef struct Answer:
    int first_pick, end_pick
    int first_likely, end_likely
    float greek         # log odds


cdef class Batch(Sequel):
    cdef Reader reader
    cdef KeywordFilter filter
    cdef readonly Sheet sheet
    cdef double least_confidence
    cdef int parts                 # a bit for each that is read
    cdef vector[Answer] answers
    cdef readonly int depth
    cdef vector[Pick] picks, likely
    cdef vector[float] subjects    # a row of lanes for each text

    cdef int follow(self) except -1 nogil
    cdef void _prepare(self, Lattice lattice, int first, int number) noexcept nogil
    cdef void _answer(self, Lattice lattice, int number) noexcept nogil
    cdef void _add_likely(self, Lattice lattice, StretchPointer stretches) noexcept nogil
    cdef void _add_once(self, Pick *pick, size_t first) noexcept nogil
    cdef object keyword(self, Pick *pick)
    cpdef tuple keywords(self, int number)
