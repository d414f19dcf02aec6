from libc.stdint cimport int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.reading.arrays cimport Arrays
from greekurl.reading.candidates cimport Candidates
from greekurl.reading.guessing cimport Guesses
from greekurl.reading.structs cimport *


cdef class Search:
    cdef Arrays arrays
    cdef Candidates found
    cdef Guesses greek, latin, acronyms
    cdef object user
    cdef Cells user_trie
    cdef uint32_t user_roots[2]
    cdef readonly long long tried, stepped, outbid

    # The token.
    cdef int length
    cdef float walk_beam
    cdef bint spaced, exhaustive, has_accents
    cdef vector[uint8_t] symbols, accented, ends_word
    cdef vector[RulePointer] matches
    cdef vector[int32_t] first_match
    cdef vector[float] front

    # The walk under way.
    cdef Cells trie
    cdef int language, start
    cdef float entry
    cdef bint sharing
    cdef vector[Guess] first_parts
    cdef uint8_t letters[2 * LONGEST_WALK + 2]

    cpdef bytes edges(self, str token, bint spaced, bint exhaustive=*)
    cdef bint _take(self, str token)
    cdef void _match_rules(self)
    cdef void _walk_from(self, int start)
    cdef void _walk(self, uint32_t node, int at, int depth, SpellingPointer spelling, float spelled, uint32_t forbids)
    cdef void _reach_word(self, uint32_t held, int at, int depth, SpellingPointer spelling, float spelled)
    cdef bint _wants(self, int start, int end, float price) noexcept
    cdef bint _accents_agree(self, int32_t word, int end) noexcept
    cdef void _add_compounds(self, float cost, int at, int depth, SpellingPointer spelling, uint32_t forbids, bint whole_word)
    cdef void _find_first_parts(self, int at)
    cdef void _add_cut(self, uint32_t node, SpellingPointer spelling, float spelled)
    cdef void _seed_stem(self, int at, int depth, SpellingPointer spelling, float spelled, uint32_t forbids, float below) noexcept
    cdef void _close_guesses(self, Guesses guesses, int kind, int at)
    cdef void _add_guess(self, GuessPointer guess, int kind, int end, float cost)
    cdef void _extend_guesses(self, Guesses guesses, int language, int at) noexcept
    cdef void _add_plain(self, int kind, int start, int end, float cost)
