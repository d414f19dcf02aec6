from libc.stdint cimport uint8_t, uint16_t, uint32_t

from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *

cdef enum:
    RING = 64          # positions that a speller holds at once; more than any word spans
    GUESS_WIDTH = 8    # guesses at one position

cdef struct Guess:     # a word under way that is in no lexicon
    Spelling spelling
    float score        # an estimate of the whole reading up to its last letter
    float letters_cost
    float frequency    # of its stems
    uint32_t state
    uint32_t forbids
    uint16_t start
    uint8_t marks
    uint8_t length
    uint8_t letters[LONGEST_WORD]

ctypedef Guess *GuessPointer


cdef class Speller:
    cdef Arrays arrays
    cdef int kind
    cdef float letters_weight, spelling_weight
    cdef Guess held[RING][GUESS_WIDTH]
    cdef int counts[RING]
    cdef float cheapest[RING]

    cdef void reset(self, int length, float letters_weight, float spelling_weight) noexcept nogil
    cdef void release(self, int at) noexcept nogil
    cdef void _hold(self, int at, GuessPointer guess) noexcept nogil
    cdef void begin(self, int at, float score) noexcept nogil
    cdef void adopt(self, int at, GuessPointer guess) noexcept nogil
    cdef void extend(self, GuessPointer guess, RulePointer rule, int at, float limit) noexcept nogil
