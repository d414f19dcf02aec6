cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.features cimport Estimates
from greekurl.model.layout cimport *
from greekurl.search.symbols cimport Symbols

cdef enum:
    AHEAD = 8            # positions whose unfinished work is held at once; a rule spans at most four
    SHORTEST_PART = 4    # of a compound, of a word that shares a letter, of a cut word
    CHEAPEST_WORD = 3    # nats: no word costs less

cdef struct Partial:     # a word under way: a guess, or a branch of the walk spelled out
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
    float front          # the same with the best unfinished word
    float before[2]
    float remaining[2]   # the price of the best reading from here on
    int32_t last         # the last edge of the best reading up to here

cdef struct Priced:
    Edge edge
    float price
    float onward         # with the best reading after it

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
    cdef float beam, wide_beam
    cdef float walk_beam             # in this sweep. A word that the walk has reached is always judged by the wide one
    cdef float limit                 # no useful reading costs more
    cdef float kept_price            # of the best reading in `kept`
    cdef int unseen                  # the edges that the way back has yet to pass
    cdef vector[Place] places
    cdef vector[Priced] edges
    cdef vector[Edge] kept
    cdef vector[int] survivors, ranks   # for the counting sort that fills it
    cdef vector[uint32_t] blocked    # sorted hashes of words

    cdef void reset(self, int setting, bint exhaustive) noexcept nogil
    cdef void widen(self, bint thorough) noexcept nogil
    cdef void forget_after(self, int count) noexcept nogil
    cdef float price(self, EdgePointer edge, float spelled) noexcept nogil
    cdef bint add(self, EdgePointer edge, float price) noexcept nogil
    cdef void offer(self, EdgePointer edge) noexcept nogil
    cdef void _extend_reach(self, int index) noexcept nogil
    cdef bint needs_guesses(self) noexcept nogil
    cdef bint turn_back(self) noexcept nogil
    cdef void look_at(self, int index) noexcept nogil
    cdef void keep_survivors(self) noexcept nogil

    cdef inline float entry(self, int start, bint latin) noexcept nogil:
        # The price of the best reading up to `start`, and of beginning a word there.
        return self.places[start].before[latin] + self.estimates.join * self.token.spots[start].follows_letter

    cdef inline float room_for_word(self, int start, int end, bint latin) noexcept nogil:
        # A token's first word need only be near the best way to its end, so that an English word's start cannot outbid it.
        return self.room(end, latin) if start else min(self.places[end].before[latin] + self.beam, self.limit)

    cdef inline float room(self, int end, bint latin) noexcept nogil:
        # The most that a reading up to `end` may cost. Past it, the next word would be outbid as soon as it began.
        cdef float most = min(self.places[end].before[latin] + self.beam, self.limit)
        cdef float onward = min(self.limit, self.places[end].front + self.wide_beam)
        if self.token.spots[end].is_letter & self.token.spots[end].follows_letter:
            return min(most, onward - self.estimates.join - self.arrays.beams.next_word)
        return most

    cdef inline float most_to_begin(self, int start) noexcept nogil:
        # The most that a reading up to `start` may cost, for a word to be sought after it.
        if self.token.has_digits:
            return self.limit
        return min(self.places[start].front + self.walk_beam - self.arrays.beams.next_word, self.limit - CHEAPEST_WORD)

    cdef inline bint can_wait(self, float least, int end, int kind, bint guessing) noexcept nogil:
        # Whether the sweep can go on without a word's price: it is not the best way to its end, or no word would begin there.
        if end == self.token.length or self.exhaustive:
            return False
        return least > self.places[end].before[kind] or (not guessing and least > self.most_to_begin(end))

    cdef inline float completion(self, int end, int kind) noexcept nogil:
        # The price of the best reading after an edge, once the way back has come so far.
        return min(self.places[end].remaining[0] + self.change(kind, False), self.places[end].remaining[1] + self.change(kind, True))

    cdef inline void look_back(self, int first) noexcept nogil:
        while self.unseen > first:
            self.unseen -= 1
            self.look_at(self.unseen)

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
