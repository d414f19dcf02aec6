"""Words outside the lexicon: spelled letter by letter, grown from a known stem, or joined as a compound."""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.layout import (
    ACRONYM,
    ACRONYM_GUESS,
    COMPOUND,
    DIMINUTIVE,
    ENDING_ACRONYM,
    GLUED,
    GREEK_GUESS,
    LATIN_GUESS,
    LONGEST_WORD,
    STEM,
    Edge,
    RulePointer,
    Spelling,
    add_spelling,
    blank_edge,
    cell,
    cost_in,
    is_stem,
    least_spelling,
    spelling_less,
)
from cython.cimports.greekurl.search.candidates import Candidates
from cython.cimports.greekurl.search.speller import RING, Guess, GuessPointer, Speller
from cython.cimports.greekurl.search.symbols import Symbols
from cython.cimports.greekurl.text.keys import LETTERS
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcmp, memcpy

from greekurl.text.keys import key_numbers

SHORTEST_GUESS = cython.declare(cython.int, 3)
LONGEST_ACRONYM = cython.declare(cython.int, 7)
COMMONEST_STEM = cython.declare(cython.float, 16.0)  # a commoner word is no likelier than this to make new ones
COMMONEST_PART = cython.declare(cython.float, 10.0)  # function words are commoner, and make no compounds
LINKING_VOWEL = cython.declare(uint8_t, key_numbers("ο")[0])
_DIMINUTIVE = cython.declare(uint8_t[3], list(key_numbers("ακι")))


@cython.final
@cython.cclass
class Guesses:
    def __init__(self, arrays: Arrays, token: Symbols, found: Candidates) -> None:
        self.arrays, self.token, self.found = arrays, token, found
        self.greek, self.latin = Speller(arrays, GREEK_GUESS), Speller(arrays, LATIN_GUESS)
        self.acronyms = Speller(arrays, ACRONYM_GUESS)

    def reset(self) -> None:
        known = cython.address(self.found.estimates)
        self.greek.reset(self.token.length, known.letters[0], known.spelling)
        self.latin.reset(self.token.length, known.letters[1], known.spelling)
        self.acronyms.reset(self.token.length, known.letters[2], known.spelling)
        self.first_parts.clear()

    def begin(self, start: cython.int) -> None:
        entry: cython.float = self.found.entry(start)
        if self.token.length - start < 2 or entry > self.found.limit:
            return
        self.greek.begin(start, entry + self.found.estimates.opening[0])
        self.latin.begin(start, entry + self.found.estimates.opening[1])
        if start == 0 or self.token.length - start <= LONGEST_ACRONYM:
            self.acronyms.begin(start, entry + self.found.estimates.opening[2])

    def close(self, at: cython.int) -> None:
        """Offer each guess that has got this far as a whole word."""
        self._close(self.greek, at)
        self._close(self.latin, at)
        self._close(self.acronyms, at)

    def advance(self, at: cython.int) -> None:
        self._advance(self.greek, at)
        self._advance(self.latin, at)
        self._advance(self.acronyms, at)

    def _close(self, speller: Speller, at: cython.int) -> None:
        for index in range(speller.counts[at % RING]):
            guess: GuessPointer = cython.address(speller.held[at % RING][index])
            is_whole_latin: cython.bint = (
                speller.kind == LATIN_GUESS and guess.length == self.token.length
            )  # latin.py has offered it
            if guess.length >= (SHORTEST_GUESS if speller.kind == GREEK_GUESS else 2) and not is_whole_latin:
                closing: cython.float = cost_in(self.arrays.after_letter(guess.state, LETTERS))
                if guess.score + speller.letters_weight * closing <= self.found.room(at):
                    self._add(guess, speller.kind, at, closing)

    def _advance(self, speller: Speller, at: cython.int) -> None:
        beam: cython.float = self.arrays.beams.guess_beam
        worst: cython.float = speller.cheapest[at % RING] + beam
        filed: cython.int = 2 * at + (speller.kind == LATIN_GUESS)
        for index in range(speller.counts[at % RING]):
            guess: GuessPointer = cython.address(speller.held[at % RING][index])
            if (guess.score > worst and guess.start) or (speller.kind == ACRONYM_GUESS and guess.length >= LONGEST_ACRONYM):
                continue
            is_doubtful: cython.bint = self.found.setting == GLUED and not guess.marks
            lag: cython.float = self.arrays.beams.guess_lag if is_doubtful else self.found.walk_beam
            for number in range(self.token.first_rule[filed], self.token.first_rule[filed + 1]):
                rule: RulePointer = self.token.rules[number]
                onward: cython.int = at + rule.symbol_count
                limit: cython.float = min(
                    self.found.limit, self.found.front[onward] + lag, speller.cheapest[onward % RING] + beam
                )
                if guess.score + speller.spelling_weight * rule.least <= limit:
                    speller.extend(guess, rule, onward, limit)
        speller.release(at)

    def _add(self, guess: GuessPointer, kind: cython.int, end: cython.int, closing: cython.float) -> None:
        if kind == ACRONYM_GUESS and guess.length > LONGEST_ACRONYM:
            return
        edge: Edge = blank_edge(kind, guess.start, end)
        edge.marks, edge.length = guess.marks, guess.length
        edge.frequency, edge.letters_cost = guess.frequency, guess.letters_cost + closing
        price: cython.float = self.found.price(cython.address(edge), cython.address(guess.spelling))
        if not self.found.wants(cython.address(edge), price):
            return
        # A known word has an edge already, unless written accents ruled it out.
        if not self.token.has_accents and self.arrays.words.has_key(kind == LATIN_GUESS, guess.letters, guess.length):
            return
        memcpy(edge.letters, guess.letters, guess.length)
        if kind == ACRONYM_GUESS:
            edge.word.ending, edge.word.traits = ENDING_ACRONYM, ACRONYM
        elif kind == GREEK_GUESS:
            edge.word.ending = self.arrays.guessed_ending(guess.letters, guess.length)
            if guess.marks and guess.length > 3 and memcmp(guess.letters + guess.length - 3, _DIMINUTIVE, 3) == 0:
                edge.marks |= DIMINUTIVE
        self.found.add(cython.address(edge), price)

    def from_stem(self, stem: ReachedPointer) -> None:
        """Let a guess go on from a known stem: a new inflection, diminutive, surname or compound."""
        known = cython.address(self.found.estimates)
        guess = cython.declare(Guess)
        guess.frequency, guess.letters_cost = max(stem.frequency, COMMONEST_STEM), 0
        guess.score = self.found.entry(stem.start) + known.spelling * least_spelling(stem.spelling)
        guess.score += known.stem + known.stem_frequency * guess.frequency
        limit: cython.float = min(self.found.limit, self.greek.cheapest[stem.end % RING] + self.arrays.beams.guess_beam)
        if stem.length <= LONGEST_WORD and guess.score <= limit:
            guess.spelling, guess.forbids, guess.start = stem.spelling[0], stem.forbids, stem.start
            guess.marks, guess.length = STEM, stem.length
            memcpy(guess.letters, stem.letters, stem.length)
            self.greek.adopt(stem.end, cython.address(guess))
        self.add_compounds(stem, False)

    def find_first_parts(self, at: cython.int) -> cython.float:
        """Note the guesses that are a known stem and the linking vowel, and give the score of the cheapest."""
        known = cython.address(self.found.estimates)
        least: cython.float = 1e30
        self.first_parts.clear()
        for index in range(self.greek.counts[at % RING]):
            first: GuessPointer = cython.address(self.greek.held[at % RING][index])
            if first.length < SHORTEST_PART or first.letters[first.length - 1] != LINKING_VOWEL or first.marks & COMPOUND:
                continue
            node, frequency = self.arrays.words.follow(False, first.letters, first.length - 1)
            if is_stem(cell(self.arrays.words.cells, node)):
                part: Guess = first[0]
                part.frequency, part.letters_cost, part.marks = max(frequency, COMMONEST_PART), 0, COMPOUND
                part.score = self.found.entry(part.start) + known.compound + known.part_frequency * part.frequency
                self.first_parts.push_back(part)
                least = min(least, part.score + known.spelling * least_spelling(cython.address(part.spelling)))
        return least

    def add_compounds(self, part: ReachedPointer, whole_word: cython.bint) -> None:
        """Join a word or stem to each first part that ends before it."""
        known = cython.address(self.found.estimates)
        for index in range(self.first_parts.size() if part.length >= SHORTEST_PART else 0):
            joined: Guess = self.first_parts[index]
            if joined.length + part.length > LONGEST_WORD:
                continue
            memcpy(joined.letters + joined.length, part.letters, part.length)
            more: Spelling = spelling_less(part.spelling[0], self.arrays.scheme_doubt)
            frequency: cython.float = max(part.frequency, COMMONEST_PART)
            joined.score += known.spelling * add_spelling(
                cython.address(joined.spelling), cython.address(joined.spelling), cython.address(more)
            )
            joined.score += known.part_frequency * frequency
            joined.length, joined.frequency, joined.forbids = (
                joined.length + part.length,
                joined.frequency + frequency,
                part.forbids,
            )
            if whole_word:
                self._add(cython.address(joined), GREEK_GUESS, part.end, 0)
            elif joined.score <= self.greek.cheapest[part.end % RING] + self.arrays.beams.guess_beam:
                self.greek.adopt(part.end, cython.address(joined))
