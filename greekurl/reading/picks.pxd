from libc.stdint cimport uint8_t, uint64_t

from greekurl.lattice.lattice cimport Lattice
from greekurl.model.layout cimport *
from greekurl.reading.naming cimport Naming
from greekurl.reading.vocabulary cimport Vocabulary
from greekurl.text.sheet cimport Sheet

cdef struct Stretch:   # where a token of the lattice lies
    int phrase         # -1 for a boundary
    int start, end
    int kind           # as a piece's
    int setting, ticket
    bint may_be_cut

cdef struct Pick:
    uint64_t digest        # for the vocabulary
    Edge edge
    int phrase, offset, size   # of its token
    float confidence
    uint8_t is_as_written, takes_other_lemma, is_chosen

ctypedef Stretch *StretchPointer
ctypedef Pick *PickPointer

cdef Pick pick_of(Lattice lattice, StretchPointer stretches, int index, bint with_confidence) noexcept nogil
cdef Naming naming_of(Vocabulary vocabulary, Sheet sheet, PickPointer pick)
cdef bint is_guessed(Naming naming, PickPointer pick) noexcept
cdef (int, int) span_of(Sheet sheet, PickPointer pick) noexcept
cdef double in_thousandths(double share) noexcept nogil
cdef double probability_of(float odds) noexcept nogil
cdef uint64_t lexeme_code(Sheet sheet, PickPointer pick) noexcept nogil
cdef object lexeme_of(Vocabulary vocabulary, Sheet sheet, PickPointer pick, uint64_t code)
cdef object word_of(Vocabulary vocabulary, Sheet sheet, PickPointer pick)
