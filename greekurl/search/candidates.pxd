cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy
from libcpp.algorithm cimport binary_search
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.features cimport Estimates
from greekurl.model.layout cimport *
from greekurl.search.symbols cimport Symbols

cdef enum:
    AHEAD = 8            # positions whose unfinished work is held at once; a rule spans at most four
    COMMONEST_PART = 9   # in nats. Function words are commoner, and make no compounds
    SHORTEST_PART = 4    # of a compound, of a word that shares a letter, of a cut word
    CHEAPEST_WORD = 3    # nats: no word costs less

cdef struct Partial:     # a word under way: a guess, or a branch of the walk that is spelled out
    Spelling spelling
    uint8_t letters[LONGEST_WORD + 7]   # a rule's four are written at once
    float spelled        # the least of `spelling`, in nats
    float score          # an estimate of the whole reading up to its last letter
    float frequency      # of the commonest word that it may become, or of a guess's stems
    float letters_cost
    uint32_t state       # in a character model
    uint32_t forbids
    uint16_t start
    uint8_t marks
    uint8_t length

# The pairs are for a Greek word to come and for a Latin one, since a change of language has a price.
cdef struct Place:
    float reach          # the price of the best reading up to here
    float hope           # what the best reading from here on is expected to cost,
    float inside         # and the same for a guess that is under way
    float before[2]
    float remaining[2]   # the price of the best reading from here on
    int32_t last         # the last edge of the best reading up to here

cdef struct Priced:
    Edge edge
    float price

ctypedef Partial *PartialPointer
ctypedef Place *PlacePointer
ctypedef Priced *PricedPointer


@cython.final
cdef class Candidates:
    cdef Arrays arrays
    cdef Symbols token
    cdef Estimates estimates
    cdef int setting
    cdef bint exhaustive
    cdef float beam
    cdef float limit                 # no useful reading costs more
    cdef vector[Place] places
    cdef vector[Priced] edges
    cdef int count, capacity         # of the edges
    cdef vector[Edge] kept
    cdef vector[int] survivors, ranks   # for the counting sort that fills it
    cdef vector[uint32_t] blocked    # sorted hashes of words

    cdef void reset(self, int setting, bint exhaustive) noexcept nogil
    cdef void forget(self) noexcept nogil
    cdef void hope_for_anything(self) noexcept nogil
    cdef float price(self, EdgePointer edge, float spelled) noexcept nogil
    cdef void admit(self, float price) noexcept nogil
    cdef void offer(self, EdgePointer edge) noexcept nogil
    cdef bint _may_be_one_word(self, EdgePointer second) noexcept nogil
    cdef bint needs_guesses(self) noexcept nogil
    cdef void keep_survivors(self) noexcept nogil

    cdef inline EdgePointer draft(self) noexcept nogil:
        # Room for an edge, which stays if it is then admitted.
        if self.count == self.capacity:
            self.capacity = 2 * self.count + 64
            self.edges.resize(self.capacity)
        return &self.edges[self.count].edge

    cdef inline void add(self, EdgePointer edge, float price) noexcept nogil:
        self.draft()[0] = edge[0]
        self.admit(price)

    cdef inline float entry(self, int start, bint latin) noexcept nogil:
        # The price of the best reading up to `start`, and of beginning a word there.
        return self.places[start].before[latin] + self.estimates.join * self.token.spots[start].follows_letter

    cdef inline float room(self, int end, bint latin) noexcept nogil:
        # The most that a reading up to `end` may cost.
        return min(self.places[end].before[latin] + self.beam, self.limit - self.places[end].hope)

    cdef inline void hope_for_guess(self, int at) noexcept nogil:
        # Once the hopes after it, and that of its known words, are settled.
        cdef float letter = self.arrays.beams.cheap_letter * min(self.estimates.letters[0], self.estimates.letters[1])
        cdef float inside = letter + self.places[at + 1].inside
        self.places[at].hope = min(self.places[at].hope, min(self.estimates.opening[0], self.estimates.opening[1]) + inside)
        self.places[at].inside = min(self.places[at].hope, inside)

    cdef inline bint may_lend(self, int at) noexcept nogil:
        # Whether the best reading up to here ends in a word that could share its last letter.
        if self.places[at].last < 0 or self.exhaustive:
            return False
        cdef EdgePointer before = &self.edges[self.places[at].last].edge
        return before.kind == GREEK_WORD and before.end - before.start >= SHORTEST_PART and not before.marks & SHARED

    cdef inline bint is_blocked(self, EdgePointer edge) noexcept nogil:
        return not self.blocked.empty() and binary_search(
            self.blocked.begin(), self.blocked.end(), word_hash(edge.letters, edge.length, edge.word.accent, edge.kind == LATIN_WORD)
        )

    cdef inline float up_to(self, EdgePointer edge) noexcept nogil:
        # A number is of neither language.
        return self.places[edge.start].reach if edge.kind >= NUMBER else self.places[edge.start].before[is_latin_kind(edge.kind)]

    cdef inline float change(self, int kind, bint latin) noexcept nogil:
        # The price of going on from an edge in one language.
        return self.estimates.change[latin] * (is_greek_kind(kind) if latin else is_latin_kind(kind))

    cdef inline bint wants(self, EdgePointer edge, float price) noexcept nogil:
        return self.up_to(edge) + price <= self.room(edge.end, is_latin_kind(edge.kind))

    cdef inline void spell(self, PartialPointer word, EdgePointer edge) noexcept nogil:
        # An edge's spelling does not owe the doubt of its scheme.
        edge.spelling, edge.length = spelling_less(&word.spelling, &self.arrays.scheme_doubt), min(word.length, LONGEST_WORD)
        memcpy(edge.letters, word.letters, LONGEST_WORD)

    cdef inline float surcharge(self, EdgePointer edge) noexcept nogil:
        # Most of what Latin letters will cost if the URL is Greek, so that they do not crowd out the Greek readings.
        cdef float cost = self.estimates.open_latin if is_latin_kind(edge.kind) and edge.start == 0 else 0
        if edge.kind == LATIN_GUESS:
            cost += self.estimates.unknown + self.estimates.unknown_size * (edge.end - edge.start)
        return <float>0.7 * cost
