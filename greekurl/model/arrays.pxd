cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from greekurl.model.fans cimport Fans
from greekurl.model.layout cimport *
from greekurl.model.moves cimport Moves
from greekurl.model.words cimport Words
from greekurl.text.keys cimport LETTERS, BytePointer


@cython.final
cdef class Arrays:
    cdef object buffers
    cdef readonly Words words
    cdef Fans fans
    cdef Moves moves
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

    cdef inline (float, float) letters_costs(self, BytePointer letters, int length) noexcept nogil:
        # Of a whole Greek word, as an ordinary one and as a name. Each step waits for memory, so the two go together.
        cdef uint32_t word = self.word_state, name = self.name_state
        cdef int as_word = 0, as_name = 0, at, letter
        for at in range(length + 1):
            letter = letters[at] if at < length else LETTERS
            word, name = self.after_letter(address_in(word), letter), self.after_letter(address_in(name), letter)
            as_word, as_name = as_word + (word >> LINK_BITS), as_name + (name >> LINK_BITS)
        return nats(as_word), nats(as_name)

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
