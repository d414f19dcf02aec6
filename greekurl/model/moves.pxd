cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.layout cimport *
from greekurl.text.keys cimport SYMBOL_COUNT

cdef enum:  # the kinds of move
    GREEK_MOVES = 0
    LATIN_MOVES = 1
    CUT_MOVES = 2        # whose symbols are only the first letter of a digraph
    MOVE_KINDS = 3

cdef struct Way:         # one spelling rule
    Spelling spelling
    uint8_t letters[4]   # the last ones, if it has fewer
    uint32_t letter_count
    uint32_t forbids     # letters that may not follow, because the two would be a digraph
    uint32_t opening     # the bit of its first letter, if that is a sound by itself

cdef struct Move:        # one to four symbols of a token stand for one to three sounds
    uint8_t ticks[2]     # of its cheapest rule, with the doubt of a rare scheme and without
    uint8_t is_doubted   # whether that doubt is large. A word owes it only once
    uint32_t symbols     # a byte each, the last lowest
    uint32_t symbol_bits # the bytes that they fill
    uint32_t first_way   # in `choices`, which has VARIANTS places for each of its varied sounds
    uint8_t sounds[3]
    uint8_t symbol_count, sound_count, varied_count

cdef struct Sheaf:       # the moves of one kind that may end in two symbols
    uint32_t first, end

ctypedef Move *MovePointer
ctypedef Way *WayPointer


@cython.final
cdef class Moves:
    cdef vector[Way] ways        # the first stands for none
    cdef vector[uint16_t] choices
    cdef vector[Move] moves      # the first is a root's, which has no symbols
    cdef Sheaf sheaves[SYMBOL_COUNT][SYMBOL_COUNT + 1][MOVE_KINDS]   # by the last symbol and the one before, or SYMBOL_COUNT

    cdef Move _move(self, str latin, bytes sounds, list steps, dict forbidden, Spelling doubt)
    cdef Sheaf _file(self, vector[Move] *moves, int before) noexcept
