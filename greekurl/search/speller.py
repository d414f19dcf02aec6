"""Spell words that are in no lexicon, with a character model, as the search moves along a token.

Guesses from every start position compete in one narrow beam, so the work is linear in the token's length.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.layout import (
    GREEK_GUESS,
    LONGEST_WORD,
    RulePointer,
    add_spelling,
    address_in,
    cost_in,
    expect_cell,
    least_spelling,
)
from cython.cimports.greekurl.text.keys import LETTERS
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset


@cython.final
@cython.cclass
class Speller:
    """The beam of one kind of guess: Greek words, Latin words or acronyms."""

    def __init__(self, arrays: Arrays, kind: int) -> None:
        self.arrays, self.kind = arrays, kind

    def reset(self, length: cython.int, letters_weight: cython.float, spelling_weight: cython.float) -> None:
        self.letters_weight, self.spelling_weight = letters_weight, spelling_weight
        for at in range(min(length + 1, RING)):
            self.release(at)

    def release(self, at: cython.int) -> None:
        self.counts[at % RING] = 0
        self.cheapest[at % RING] = 1e30

    def _hold(self, at: cython.int, guess: GuessPointer) -> None:
        """Keep a guess, in place of a dearer one with the same future or, in a full beam, the dearest."""
        ring: cython.int = at % RING
        held: GuessPointer = self.held[ring]
        count: cython.int = self.counts[ring]
        rival: cython.int = 0
        twin: cython.bint = False
        for index in range(count):
            if held[index].state == guess.state and held[index].start == guess.start and held[index].marks == guess.marks:
                rival, twin = index, True
                break
            if held[index].score > held[rival].score:
                rival = index
        if not twin and count < GUESS_WIDTH:
            held[count] = guess[0]
            self.counts[ring] = count + 1
        elif guess.score < held[rival].score:
            held[rival] = guess[0]
        self.cheapest[ring] = min(self.cheapest[ring], guess.score)
        expect_cell(self.arrays.characters, guess.state * (LETTERS + 1))
        expect_cell(self.arrays.characters, guess.state * (LETTERS + 1) + LETTERS)

    def begin(self, at: cython.int, score: cython.float) -> None:
        guess = cython.declare(Guess)
        memset(cython.address(guess), 0, cython.sizeof(Guess))
        guess.score, guess.start, guess.spelling = score, at, self.arrays.scheme_doubt
        guess.state = self.arrays.first_states[self.kind - GREEK_GUESS]
        self._hold(at, cython.address(guess))

    def adopt(self, at: cython.int, guess: GuessPointer) -> None:
        """Carry on from a known stem, whose letters are already paid for."""
        guess.state = self.arrays.first_states[self.kind - GREEK_GUESS]
        for index in range(guess.length):
            guess.state = address_in(self.arrays.after_letter(guess.state, guess.letters[index]))
        self._hold(at, guess)

    def extend(self, guess: GuessPointer, rule: RulePointer, at: cython.int, limit: cython.float) -> None:
        """Apply one rule, which ends at `at`, unless that takes the guess past `limit`."""
        if (guess.forbids >> rule.letters[0]) & 1 or guess.length + rule.letter_count > LONGEST_WORD:
            return
        state: uint32_t = guess.state
        letters_cost: cython.float = 0
        for index in range(rule.letter_count):
            step: uint32_t = self.arrays.after_letter(state, rule.letters[index])
            letters_cost += cost_in(step)
            state = address_in(step)
            if guess.score + self.spelling_weight * rule.least + self.letters_weight * letters_cost > limit:
                return
        longer: Guess = guess[0]
        spelling_cost: cython.float = add_spelling(
            cython.address(longer.spelling), cython.address(guess.spelling), cython.address(rule.spelling)
        )
        longer.score += (
            self.spelling_weight * (spelling_cost - least_spelling(cython.address(guess.spelling)))
            + self.letters_weight * letters_cost
        )
        if longer.score > limit or spelling_cost > self.arrays.beams.worst_spelling:
            return
        longer.state, longer.forbids, longer.letters_cost = state, rule.forbids, guess.letters_cost + letters_cost
        for index in range(rule.letter_count):
            longer.letters[longer.length] = rule.letters[index]
            longer.length += 1
        self._hold(at, cython.address(longer))
