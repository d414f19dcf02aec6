cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.layout cimport *
from greekurl.text.keys cimport SYMBOL_COUNT

cdef struct Fan

# One to four symbols of a token stand for one to three letters of a word.
cdef struct Rule:
    Spelling spelling
    Fan *sequels         # rules of no symbols, which add a letter to this one's: the second λ of λλ for l
    float least          # of those costs, in nats
    uint32_t forbids     # letters that may not follow, because the two would be a digraph
    uint32_t symbols     # a byte each, the first lowest
    uint32_t symbol_bits # the bytes that they fill
    uint8_t letters[4]
    uint8_t symbol_count
    uint8_t letter_count
    uint16_t sequel_fan  # the number of `sequels`

ctypedef Rule *RulePointer

cdef struct Fan:
    RulePointer rules
    int count

ctypedef Fan *FanPointer


@cython.final
cdef class Fans:
    cdef vector[Rule] rules
    cdef vector[Fan] fans
    cdef uint16_t numbers[SYMBOL_COUNT][SYMBOL_COUNT + 1][2]

    cdef int _file(self, vector[Rule] *rules, int second) except -1
    cdef void _point(self) noexcept

    cdef inline FanPointer fan(self, int symbol, int following, bint latin) noexcept nogil:
        # At a token's end, `following` is SYMBOL_COUNT.
        return &self.fans[self.numbers[symbol][following][latin]]

    cdef inline FanPointer none(self) noexcept nogil:
        return self.fans.data()


cdef Spelling spelling_of(object costs) except *
