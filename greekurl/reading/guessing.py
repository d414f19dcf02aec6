"""Spell words that are in no lexicon, with a character model, as the search moves along a token.

Guesses from every start position compete in one narrow beam, so the work is linear in the token's length.
"""

import cython
from cython.cimports.greekurl.reading.arrays import Arrays
from cython.cimports.greekurl.reading.structs import (
    GUESS_WIDTH,
    LETTERS,
    LONGEST_GUESS,
    RING,
    Guess,
    GuessPointer,
    RulePointer,
    Spelling,
    add_spelling,
    cell,
    expect_cell,
    high_cost,
    least_spelling,
    low_bits,
)
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset


@cython.final
@cython.cclass
class Guesses:
    """The beam of one speller: Greek words, Latin words or acronyms. A state's row has a cell a letter, and one to end."""

    def __init__(self, arrays: Arrays, speller: int, weight: float) -> None:
        self.arrays = arrays
        self.speller = speller
        self.weight = weight

    @cython.cfunc
    @cython.exceptval(check=False)
    def reset(self, length: cython.int) -> cython.void:
        at: cython.int
        for at in range(min(length + 1, RING)):
            self.release(at)

    @cython.cfunc
    @cython.exceptval(check=False)
    def release(self, at: cython.int) -> cython.void:
        self.counts[at % RING] = 0
        self.cheapest[at % RING] = 1e30

    @cython.cfunc
    @cython.exceptval(check=False)
    def offer(self, at: cython.int, guess: GuessPointer) -> cython.void:
        """Keep a guess, in place of a dearer one with the same future or, in a full beam, the dearest."""
        ring: cython.int = at % RING
        held: GuessPointer = self.held[ring]
        count: cython.int = self.counts[ring]
        rival: cython.int = 0
        twin: cython.bint = False
        place: cython.int
        for place in range(count):
            if held[place].state == guess.state and held[place].start == guess.start and held[place].marks == guess.marks:
                rival, twin = place, True
                break
            if held[place].score > held[rival].score:
                rival = place
        if not twin and count < GUESS_WIDTH:
            held[count] = guess[0]
            self.counts[ring] = count + 1
        elif guess.score < held[rival].score:
            held[rival] = guess[0]
        self.cheapest[ring] = min(self.cheapest[ring], guess.score)
        expect_cell(self.arrays.characters, guess.state * (LETTERS + 1))
        expect_cell(self.arrays.characters, guess.state * (LETTERS + 1) + LETTERS)

    @cython.cfunc
    @cython.exceptval(check=False)
    def begin(self, at: cython.int, score: cython.float, cost: cython.float) -> cython.void:
        guess = cython.declare(Guess)
        memset(cython.address(guess), 0, cython.sizeof(Guess))
        guess.score, guess.cost, guess.start = score + cost, cost, at
        guess.state = self.arrays.first_states[self.speller]
        guess.spelling = self.arrays.scheme_doubt
        self.offer(at, cython.address(guess))

    @cython.cfunc
    @cython.exceptval(check=False)
    def adopt(self, at: cython.int, guess: GuessPointer) -> cython.void:
        """Carry on from a known stem, whose letters are already paid for."""
        place: cython.int
        guess.state = self.arrays.first_states[self.speller]
        for place in range(guess.length):
            guess.state = low_bits(cell(self.arrays.characters, guess.state * (LETTERS + 1) + guess.letters[place]))
        self.offer(at, guess)

    @cython.cfunc
    @cython.exceptval(check=False)
    def extend(self, guess: GuessPointer, rule: RulePointer, at: cython.int, limit: cython.float) -> cython.void:
        """Apply one rule, which ends at `at`, unless that takes the guess past `limit`."""
        if (guess.forbids >> rule.letters[0]) & 1 or guess.length + rule.letter_count > LONGEST_GUESS:
            return
        state: uint32_t = guess.state
        letters_cost: cython.float = 0
        place: cython.int
        for place in range(rule.letter_count):
            step: uint32_t = cell(self.arrays.characters, state * (LETTERS + 1) + rule.letters[place])
            letters_cost += self.weight * high_cost(step)
            state = low_bits(step)
            if guess.score + rule.least + letters_cost > limit:
                return
        spelling = cython.declare(Spelling)
        spelled: cython.float = add_spelling(cython.address(spelling), cython.address(guess.spelling), rule)
        score: cython.float = guess.score + spelled - least_spelling(cython.address(guess.spelling))
        if score + letters_cost > limit or spelled > self.arrays.search.worst_spelling:
            return
        longer: Guess = guess[0]
        longer.score, longer.cost = score + letters_cost, guess.cost + letters_cost
        longer.state, longer.forbids, longer.spelling = state, rule.forbids, spelling
        for place in range(rule.letter_count):
            longer.letters[longer.length] = rule.letters[place]
            longer.length += 1
        self.offer(at, cython.address(longer))

    @cython.cfunc
    @cython.exceptval(check=False)
    def closing_cost(self, guess: GuessPointer) -> cython.float:
        return self.weight * high_cost(cell(self.arrays.characters, guess.state * (LETTERS + 1) + LETTERS))
