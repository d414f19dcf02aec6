cimport cython
from libc.stdint cimport uint32_t

from greekurl.model.layout cimport *
from greekurl.model.words cimport Words
from greekurl.text.keys cimport BytePointer


@cython.final
cdef class Lexicon:
    cdef Words words
    cdef object lemma_rules
    cdef dict rows

    cdef tuple rules_at(self, uint32_t row)
    cdef str form(self, RecordPointer record, BytePointer letters, int length, bint latin)
    cdef str lemma(self, str form, uint32_t row, int which)
    cdef list _entries(self, str key, object only)


cpdef str in_case(str word, int traits)
