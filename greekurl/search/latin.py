"""What stays as it is written: a whole token of Latin letters, numbers, and quantities."""

from functools import cache

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.layout import (
    ANY_SUBJECT,
    GREEK_GUESS,
    LATIN_GUESS,
    LONGEST_WORD,
    NUMBER,
    QUANTITY,
    QUANTITY_SUBJECTS,
    TEXT,
    Edge,
    address_in,
    blank_edge,
    cost_in,
    word_hash,
)
from cython.cimports.greekurl.search.candidates import Candidates
from cython.cimports.greekurl.search.symbols import SpotPointer, Symbols
from cython.cimports.greekurl.text.keys import FIRST_GREEK, LETTERS
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libcpp.algorithm import binary_search

from greekurl.model.layout import hash_of
from greekurl.text.letters import SYMBOLS, fold

NOISE = cython.declare(cython.float, 6.0)  # the cost of a symbol that is no Latin letter
TIMES = cython.declare(uint8_t, SYMBOLS.index("x"))


@cache
def _unit_hashes(units: frozenset[str]) -> list[int]:
    return sorted([hash_of(bytes(map(SYMBOLS.index, fold(unit))), 0, False) for unit in units])


@cython.final
@cython.cclass
class AsWritten:
    def __init__(self, arrays: Arrays, token: Symbols, found: Candidates, units: frozenset[str]) -> None:
        self.arrays, self.token, self.found, self.units = arrays, token, found, _unit_hashes(units)

    def reset(self) -> None:
        self.state, self.read, self.letters_cost, self.digits = self.arrays.first_states[LATIN_GUESS - GREEK_GUESS], 0, 0, 0

    def read_up_to(self, end: cython.int) -> None:
        """Price the token's symbols as Latin letters. Each waits for memory, so a sweep does one at each step."""
        while self.read < end:
            symbol: cython.int = self.token.plain[self.read]
            if symbol < LETTERS:
                step: uint32_t = self.arrays.after_letter(self.state, symbol)
                self.state, self.letters_cost = address_in(step), self.letters_cost + cost_in(step)
            else:
                self.letters_cost += NOISE
                self.digits += symbol < FIRST_GREEK
            self.arrays.expect_letter(self.state, min(self.token.spots[self.read].ahead >> 8 & 0xFF, LETTERS))
            self.read += 1

    def add_whole_token(self, is_word: cython.bint) -> cython.float:
        """Unless it is a Latin word, leave the token unread, which also bounds every other reading. Gives the price of that."""
        self.read_up_to(self.token.length)
        edge: Edge = blank_edge(LATIN_GUESS, 0, self.token.length)
        edge.letters_cost, edge.frequency = (
            self.letters_cost + cost_in(self.arrays.after_letter(self.state, LETTERS)),
            self.digits,
        )
        price: cython.float = self.found.price(cython.address(edge), 0)
        if not is_word:
            self.found.add(cython.address(edge), price)
        return price

    def add_numbers(self, start: cython.int) -> None:
        """A run of digits; and as a quantity, with its unit and any more that follow: 250gr, 6x330ml, 30x40."""
        spots: SpotPointer = self.token.spots.data()
        if not spots[start].is_digit or (start and spots[start - 1].is_digit):
            return
        edge: Edge
        end: cython.int = start
        is_product: cython.bint = False
        while spots[end].is_digit:
            is_first: cython.bint = end == start
            while spots[end].is_digit:
                end += 1
            if is_first or is_product:
                edge = blank_edge(NUMBER if is_first else QUANTITY, start, end)
                self.found.offer(cython.address(edge))
            unit: cython.int = end
            while spots[end].is_letter:
                end += 1
            is_product = end == unit + 1 and self.token.plain[unit] == TIMES
            if not binary_search(
                self.units.begin(), self.units.end(), word_hash(self.token.plain.data() + unit, end - unit, 0, False)
            ):
                return
            if self.found.setting == TEXT and end - unit > 2:  # a transliteration spells out 3imero
                return
            edge = blank_edge(QUANTITY, start, end)
            edge.word.subjects = QUANTITY_SUBJECTS if end - unit <= 4 else ANY_SUBJECT  # longer ones are ages and durations
            self.found.offer(cython.address(edge))
            if end - start > LONGEST_WORD:
                return
