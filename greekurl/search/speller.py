"""Spell words that are in no lexicon, with a character model, as the search moves along a token.

Guesses from every start position compete in one narrow beam, so the work is linear in the token's length.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.fans import FanPointer, RulePointer
from cython.cimports.greekurl.model.layout import (
    ACRONYM_GUESS,
    GREEK_GUESS,
    LATIN_GUESS,
    LONGEST_CONTEXT,
    LONGEST_WORD,
    Spelling,
    add_spelling,
    address_in,
    cost_in,
)
from cython.cimports.greekurl.search.candidates import AHEAD, Candidates, Partial, PartialPointer
from cython.cimports.greekurl.search.symbols import SpotPointer
from cython.cimports.greekurl.text.keys import LETTERS
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcpy, memset

LONGEST_ACRONYM = cython.declare(cython.int, 7)
EMPTY = cython.declare(cython.float, 1e30)


@cython.final
@cython.cclass
class Speller:
    """The beam of one kind of guess: Greek words, Latin words or acronyms."""

    def __init__(self, arrays: Arrays, found: Candidates, kind: cython.int) -> None:
        self.arrays, self.found, self.kind = arrays, found, kind
        self.longest = LONGEST_ACRONYM if kind == ACRONYM_GUESS else LONGEST_WORD

    def reset(self) -> None:
        self.letters_weight = self.found.estimates.letters[self.kind - GREEK_GUESS]
        for at in range(AHEAD):
            self.beams[at].count, self.beams[at].cheapest = 0, EMPTY

    def _hold(self, at: cython.int, guess: PartialPointer) -> None:
        """Keep a guess, in place of a dearer one with the same future or, in a full beam, the dearest."""
        beam: BeamPointer = self.beam(at)
        held: PartialPointer = beam.held
        rival: cython.int = beam.count
        for index in range(beam.count):
            is_twin: cython.bint = (
                (held[index].state == guess.state) & (held[index].start == guess.start) & (held[index].marks == guess.marks)
            )
            rival = index if is_twin else rival
        if rival == GUESS_WIDTH:
            rival = 0
            for index in range(1, GUESS_WIDTH):
                rival = index if held[index].score > held[rival].score else rival
        if rival == beam.count or guess.score < held[rival].score:
            held[rival] = guess[0]
            beam.count, beam.cheapest = max(beam.count, rival + 1), min(beam.cheapest, guess.score)
            self.arrays.expect_letter(guess.state, 0)
            self.arrays.expect_letter(guess.state, LETTERS // 2)
            self.arrays.expect_letter(guess.state, LETTERS)

    def begin(self, at: cython.int) -> None:
        score: cython.float = (
            self.found.entry(at, self.kind == LATIN_GUESS) + self.found.estimates.opening[self.kind - GREEK_GUESS]
        )
        fits: cython.bint = self.kind != ACRONYM_GUESS or at == 0 or self.found.token.length - at <= LONGEST_ACRONYM
        if fits and self.has_room(at, score):
            guess = cython.declare(Partial)
            memset(cython.address(guess), 0, cython.sizeof(Partial))
            guess.score, guess.start, guess.spelling = score, at, self.arrays.scheme_doubt
            guess.state = self.arrays.first_states[self.kind - GREEK_GUESS]
            self._hold(at, cython.address(guess))

    def adopt(self, at: cython.int, guess: PartialPointer) -> None:
        """Carry on from a known stem, whose letters are already paid for."""
        guess.state = self.arrays.first_states[self.kind - GREEK_GUESS]
        for index in range(max(0, guess.length - LONGEST_CONTEXT), guess.length):
            guess.state = address_in(self.arrays.after_letter(guess.state, guess.letters[index]))
        self._hold(at, guess)

    def advance(self, at: cython.int) -> None:
        """Apply each rule at this position to each guess there."""
        beam: BeamPointer = self.beam(at)
        spot: SpotPointer = cython.address(self.found.token.spots[at])
        fan: FanPointer = self.arrays.fans.fan(spot.ahead & 0xFF, spot.ahead >> 8 & 0xFF, self.kind == LATIN_GUESS)
        width: cython.float = self.arrays.beams.guess_beam
        for index in range(beam.count):
            guess: PartialPointer = cython.address(beam.held[index])
            if guess.score > beam.cheapest + width and guess.start:
                continue
            for number in range(fan.count):
                rule: RulePointer = fan.rules + number
                if spot.ahead & rule.symbol_bits == rule.symbols:
                    onward: cython.int = at + rule.symbol_count
                    self._extend(guess, rule, onward, self.room(onward))
        beam.count, beam.cheapest = 0, EMPTY

    def _extend(self, guess: PartialPointer, rule: RulePointer, at: cython.int, limit: cython.float) -> None:
        """Apply one rule, which ends at `at`, unless that takes the guess past `limit`."""
        weight: cython.float = self.found.estimates.spelling
        step: uint32_t = self.arrays.after_letter(guess.state, rule.letters[0])
        letters_cost: cython.float = cost_in(step)
        is_barred: cython.bint = (guess.forbids >> rule.letters[0]) & 1 | (guess.length + rule.letter_count > self.longest)
        if is_barred | (guess.score + weight * rule.least + self.letters_weight * letters_cost > limit):
            return
        spelling = cython.declare(Spelling)
        spelled: cython.float = add_spelling(
            cython.address(spelling), cython.address(guess.spelling), cython.address(rule.spelling)
        )
        score: cython.float = guess.score + weight * (spelled - guess.spelled)
        for index in range(1, rule.letter_count):
            if score + self.letters_weight * letters_cost > limit:
                return
            step = self.arrays.after_letter(address_in(step), rule.letters[index])
            letters_cost += cost_in(step)
        score += self.letters_weight * letters_cost
        if (score > limit) | (spelled > self.arrays.beams.worst_spelling):
            return
        longer: Partial = guess[0]
        longer.spelling, longer.spelled, longer.score = spelling, spelled, score
        longer.state, longer.forbids, longer.letters_cost = address_in(step), rule.forbids, guess.letters_cost + letters_cost
        memcpy(longer.letters + guess.length, rule.letters, 4)
        longer.length += rule.letter_count
        self._hold(at, cython.address(longer))
        longer.forbids = 0
        for number in range(rule.sequels.count):
            self._extend(cython.address(longer), rule.sequels.rules + number, at, limit)
