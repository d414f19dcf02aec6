"""Words outside the lexicon: spelled letter by letter, grown from a known stem, or joined as a compound."""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.layout import (
    ACRONYM,
    ACRONYM_GUESS,
    COMPOUND,
    DIMINUTIVE,
    ENDING_ACRONYM,
    GREEK_GUESS,
    LATIN_GUESS,
    LONGEST_WORD,
    NAME,
    STEM,
    SURNAME,
    Edge,
    Spelling,
    add_spelling,
    blank_edge,
    cost_in,
    spelling_less,
)
from cython.cimports.greekurl.search.candidates import COMMONEST_PART, SHORTEST_PART, Candidates, Partial, PartialPointer
from cython.cimports.greekurl.search.speller import BeamPointer, Speller
from cython.cimports.greekurl.search.symbols import Symbols
from cython.cimports.greekurl.text.keys import LETTERS
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcmp, memcpy

from greekurl.text.keys import key_numbers

SHORTEST_GUESS = cython.declare(cython.int, 3)
COMMONEST_STEM = cython.declare(cython.float, 16.0)  # a commoner word is no likelier than this to make new ones
LINKING_VOWEL = cython.declare(uint8_t, key_numbers("ο")[0])
_DIMINUTIVE = cython.declare(uint8_t[3], list(key_numbers("ακι")))


@cython.final
@cython.cclass
class Guesses:
    def __init__(self, arrays: Arrays, token: Symbols, found: Candidates) -> None:
        self.arrays, self.token, self.found = arrays, token, found
        self.greek, self.latin = Speller(arrays, found, GREEK_GUESS), Speller(arrays, found, LATIN_GUESS)
        self.acronyms = Speller(arrays, found, ACRONYM_GUESS)

    def reset(self) -> None:
        self.greek.reset()
        self.latin.reset()
        self.acronyms.reset()
        self.first_parts.clear()

    def close(self, at: cython.int) -> None:
        """Offer each guess that has got this far as a whole word."""
        self._close(self.greek, at)
        self._close(self.latin, at)
        self._close(self.acronyms, at)

    def advance(self, at: cython.int) -> None:
        """Begin guesses here, and take all that are here a step further."""
        if self.token.length - at >= 2:
            self.greek.begin(at)
            self.latin.begin(at)
            self.acronyms.begin(at)
        self.greek.advance(at)
        self.latin.advance(at)
        self.acronyms.advance(at)

    def _close(self, speller: Speller, at: cython.int) -> None:
        beam: BeamPointer = speller.beam(at)
        shortest: cython.int = SHORTEST_GUESS if speller.kind == GREEK_GUESS else 2
        for index in range(beam.count):
            guess: PartialPointer = cython.address(beam.held[index])
            closing: cython.float = cost_in(self.arrays.after_letter(guess.state, LETTERS))
            if guess.marks & COMPOUND and guess.letters[guess.length - 1] == LINKING_VOWEL:
                closing = 0  # any noun's stem may end a compound in -ο: σπίτι, αρχοντόσπιτο
            is_whole_latin: cython.bint = (
                speller.kind == LATIN_GUESS and guess.length == self.token.length
            )  # latin.py has offered it
            if (guess.length >= shortest) & (
                guess.score + speller.letters_weight * closing <= self.found.room(at, speller.kind == LATIN_GUESS)
            ) and not is_whole_latin:
                self._add(guess, speller.kind, at, closing)

    def _add(self, guess: PartialPointer, kind: cython.int, end: cython.int, closing: cython.float) -> None:
        edge: Edge = blank_edge(kind, guess.start, end)
        edge.marks, edge.length = guess.marks, guess.length
        edge.frequency, edge.letters_cost = guess.frequency, guess.letters_cost + closing
        if kind != GREEK_GUESS or guess.marks & COMPOUND or not self.arrays.name_state:
            self._offer(guess, edge)
            return
        # Names and other words share one beam, and each is then judged by a character model of its own.
        as_word, as_name = self.arrays.letters_costs(guess.letters, guess.length)
        edge.letters_cost = edge.letters_cost if guess.marks else as_word
        self._offer(guess, edge)
        edge.word.traits, edge.letters_cost = NAME | SURNAME, as_name
        self._offer(guess, edge)

    def _offer(self, guess: PartialPointer, edge: Edge) -> None:
        kind: cython.int = edge.kind
        price: cython.float = self.found.price(cython.address(edge), guess.spelled)
        if not self.found.wants(cython.address(edge), price):
            return
        # A known word has an edge already, unless written accents ruled it out.
        if not self.token.has_accents and self.arrays.words.has_key(kind == LATIN_GUESS, guess.letters, guess.length):
            return
        self.found.spell(guess, cython.address(edge))
        if kind == ACRONYM_GUESS:
            edge.word.ending, edge.word.traits = ENDING_ACRONYM, ACRONYM
        elif kind == GREEK_GUESS:
            edge.word.ending = self.arrays.guessed_ending(guess.letters, guess.length)
            last: cython.int = guess.length - (guess.letters[guess.length - 1] == _DIMINUTIVE[0])  # before a plural's α
            if guess.marks and not edge.word.traits and last > 3 and memcmp(guess.letters + last - 3, _DIMINUTIVE, 3) == 0:
                edge.marks |= DIMINUTIVE
        self.found.add(cython.address(edge), price)

    def stem_score(self, start: cython.int, spelling: cython.float, frequency: cython.float) -> cython.float:
        known = cython.address(self.found.estimates)
        return self.found.entry(start, False) + spelling + known.stem + known.stem_frequency * max(frequency, COMMONEST_STEM)

    def from_stem(self, stem: PartialPointer, end: cython.int) -> None:
        """Let a guess go on from a known stem: a new inflection, diminutive, surname or compound."""
        score: cython.float = self.stem_score(stem.start, self.found.estimates.spelling * stem.spelled, stem.frequency)
        if self.greek.has_room(end, score):
            guess: Partial = stem[0]
            guess.score, guess.frequency, guess.letters_cost, guess.marks = score, max(stem.frequency, COMMONEST_STEM), 0, STEM
            self.greek.adopt(end, cython.address(guess))

    def add_prefix(self, prefix: PartialPointer, end: cython.int) -> None:
        part = cython.declare(FirstPart)
        part.word, part.end = prefix[0], end
        part.word.frequency, part.word.letters_cost, part.word.marks, part.word.forbids = COMMONEST_PART, 0, COMPOUND | STEM, 0
        known = cython.address(self.found.estimates)
        part.word.score = self.found.entry(prefix.start, False) + known.compound + known.part_frequency * COMMONEST_PART
        self.first_parts.push_back(part)

    def find_first_parts(self, at: cython.int) -> None:
        """Note the guesses that are a known stem and the linking vowel."""
        known = cython.address(self.found.estimates)
        beam: BeamPointer = self.greek.beam(at)
        part = cython.declare(FirstPart)
        for index in range(beam.count):
            first: PartialPointer = cython.address(beam.held[index])
            if first.length < SHORTEST_PART or first.letters[first.length - 1] != LINKING_VOWEL or first.marks & COMPOUND:
                continue
            frequency: cython.float = self.arrays.words.stem_cost(first.letters, first.length - 1)
            if frequency < INFINITY:
                part.word, part.end = first[0], at
                part.word.frequency, part.word.letters_cost, part.word.marks = max(frequency, COMMONEST_PART), 0, COMPOUND
                part.word.score = (
                    self.found.entry(first.start, False) + known.compound + known.part_frequency * part.word.frequency
                )
                self.first_parts.push_back(part)

    def has_first_part(self, end: cython.int) -> cython.bint:
        index: cython.int = self.first_parts.size()
        while index and self.first_parts[index - 1].end > end:
            index -= 1
        return index > 0 and self.first_parts[index - 1].end == end

    def add_compounds(self, part: PartialPointer, end: cython.int, whole_word: cython.bint) -> None:
        """Join a word or stem to each first part that ends where it starts."""
        known = cython.address(self.found.estimates)
        index: cython.int = self.first_parts.size() if part.length >= SHORTEST_PART else 0
        while index and self.first_parts[index - 1].end >= part.start:
            index -= 1
            if self.first_parts[index].end > part.start or self.first_parts[index].word.length + part.length > LONGEST_WORD:
                continue
            joined: Partial = self.first_parts[index].word
            memcpy(joined.letters + joined.length, part.letters, part.length)
            more: Spelling = spelling_less(cython.address(part.spelling), cython.address(self.arrays.scheme_doubt))
            frequency: cython.float = max(part.frequency, COMMONEST_PART)
            joined.spelled = add_spelling(cython.address(joined.spelling), cython.address(joined.spelling), cython.address(more))
            joined.score += known.spelling * joined.spelled + known.part_frequency * frequency
            joined.length, joined.frequency, joined.forbids = (
                joined.length + part.length,
                joined.frequency + frequency,
                part.forbids,
            )
            if whole_word:
                self._add(cython.address(joined), GREEK_GUESS, end, 0)
            elif self.greek.has_room(end, joined.score):
                self.greek.adopt(end, cython.address(joined))
