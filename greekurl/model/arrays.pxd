cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset
from libcpp.vector cimport vector

from greekurl.model.fans cimport Fans
from greekurl.model.layout cimport *
from greekurl.text.keys cimport LETTERS, BytePointer


@cython.final
cdef class Words:
    cdef object buffers
    cdef Cells cells, records
    cdef uint32_t roots[2]

    cdef (uint32_t, float) follow(self, bint latin, BytePointer letters, int length) noexcept nogil
    cdef bint has_key(self, bint latin, BytePointer letters, int length) noexcept nogil

    cdef inline WordRecord record(self, uint32_t index) noexcept nogil:
        cdef WordRecord record
        if (index + 1) * (sizeof(WordRecord) // 4) <= self.records.size:
            memcpy(&record, self.records.at + index * (sizeof(WordRecord) // 4), sizeof(WordRecord))
        else:
            memset(&record, 0, sizeof(WordRecord))
        return record

    cdef inline void expect_record(self, uint32_t index) noexcept nogil:
        expect_cell(self.records, index * (sizeof(WordRecord) // 4))
        expect_cell(self.records, (index + 1) * (sizeof(WordRecord) // 4) - 1)


@cython.final
cdef class Arrays:
    cdef object buffers
    cdef readonly Words words
    cdef readonly Fans fans
    cdef Cells characters, pairs, agreement, guess_endings, subjects, neighbours
    cdef uint32_t ending_total, subject_rows
    cdef uint32_t first_states[3]    # of the Greek, Latin and acronym character models
    cdef uint32_t name_state, word_state   # those of names and of other Greek words, or 0 if the model has none
    cdef Spelling scheme_doubt
    cdef float scheme_priors[SCHEMES]
    cdef float subject_priors[SUBJECTS]
    cdef float subject_odds[256]     # by ticks of evidence
    cdef vector[float] subject_ratios
    cdef Beams beams
    cdef Inference inference
    cdef readonly vector[float] weights

    cdef uint32_t guessed_ending(self, BytePointer letters, int length) noexcept nogil

    cdef inline uint32_t after_letter(self, uint32_t state, uint32_t letter) noexcept nogil:
        # A character model's link to its next state. The letter past the last ends the word.
        return cell(self.characters, state * (LETTERS + 1) + letter)

    cdef inline void expect_letter(self, uint32_t state, uint32_t letter) noexcept nogil:
        expect_cell(self.characters, state * (LETTERS + 1) + letter)

    cdef inline float pair_gain(self, uint32_t first, uint32_t second) noexcept nogil:
        # How much likelier `second` is after `first` than its ending alone says, or 0 for a pair not held.
        cdef uint32_t slot, mark, held
        cdef int probe
        slot, mark = slot_of_pair(first, second, self.pairs.size)
        for probe in range(PAIR_PROBES):
            held = cell(self.pairs, slot + probe)
            if held == 0 or address_in(held) == mark:
                return cost_in(held)
        return 0

    cdef inline float disagreement(self, uint32_t first, uint32_t second) noexcept nogil:
        # -ln of how much likelier one ending class is after another than by chance.
        cdef uint32_t index = first * self.ending_total + second
        return nats((cell(self.agreement, index >> 2) >> (8 * (index & 3))) & 0xFF) - SIGNED_OFFSET

    cdef inline float neighbour_cost(self, RecordPointer word, int own_class, int other, bint is_before) noexcept nogil:
        # -ln of how much likelier a class is beside a host's word than by chance. A word with no row takes its class's.
        cdef uint32_t row = word.pair if 4 * word.pair < self.neighbours.size else own_class
        cdef uint32_t stored = cell(self.neighbours, 4 * row + 2 * is_before + (other >> 2)) >> (8 * (other & 3)) & 0xFF
        return nats(stored) - SIGNED_OFFSET if stored else 0

    cdef inline float letters_cost(self, uint32_t state, BytePointer letters, int length) noexcept nogil:
        # Of a whole word, by the character model that begins in this state.
        cdef float cost = 0
        cdef uint32_t link
        cdef int at
        for at in range(length):
            link = self.after_letter(state, letters[at])
            state, cost = address_in(link), cost + cost_in(link)
        return cost + cost_in(self.after_letter(state, LETTERS))

    cdef inline void expect_arc(self, RecordPointer first, RecordPointer second) noexcept nogil:
        expect_cell(self.agreement, (first.ending * self.ending_total + second.ending) >> 2)
        if first.backoff and second.pair != NO_PAIR:
            expect_cell(self.pairs, slot_of_pair(first.pair, second.pair, self.pairs.size)[0])

    cdef inline BytePointer subject_costs(self, uint32_t row) noexcept nogil:
        # For each subject, -ln of how much commoner a word is there than in general: in ticks, with SIGNED_OFFSET.
        return <BytePointer>self.subjects.at + (row * SUBJECTS if row < self.subject_rows else 0)

    cdef inline float *ratios_in(self, uint32_t row) noexcept nogil:
        # The same as plain ratios.
        return self.subject_ratios.data() + (row * SUBJECTS if row < self.subject_rows else 0)


cdef Cells mapped(object buffer, list keeper) except *
