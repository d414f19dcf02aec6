from libcpp.vector cimport vector

from greekurl.lattice.lattice cimport Lattice
from greekurl.model.layout cimport *
from greekurl.reading.vocabulary cimport Naming, Vocabulary

cdef struct Stretch:   # where a token of the lattice lies
    int phrase         # -1 for a boundary
    int start, end
    bint is_searched

cdef struct Pick:
    Edge edge
    int phrase, offset   # of its token
    float confidence
    bint in_greek_script, takes_other_lemma

ctypedef vector[Stretch] *StretchesPointer
ctypedef Pick *PickPointer

cdef Pick pick_of(Lattice lattice, StretchesPointer stretches, int index, bint with_confidence) noexcept nogil
cdef Naming naming_of(Vocabulary vocabulary, object phrase, PickPointer pick)
cdef str lemma_of(Naming naming, PickPointer pick)
cdef (int, int) span_in(object phrase, int start, int end)
cdef (int, int) span_of(object phrase, PickPointer pick)
cdef double in_thousandths(double share) noexcept nogil
cdef double probability_of(float odds) noexcept nogil
cdef object word_of(Vocabulary vocabulary, object phrase, PickPointer pick)
