"""What stays as it is written: a whole token of Latin letters, numbers, and quantities."""

from functools import cache

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.layout import (
    ANY_SUBJECT,
    LATIN_GUESS,
    LONGEST_WORD,
    NUMBER,
    QUANTITY,
    QUANTITY_SUBJECTS,
    TEXT,
    Edge,
    blank_edge,
    cost_in,
    word_hash,
)
from cython.cimports.greekurl.search.candidates import Candidates
from cython.cimports.greekurl.search.symbols import SpotPointer, Symbols
from cython.cimports.greekurl.text.keys import LETTERS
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

    def price_whole_token(self, state: uint32_t, cost: cython.float) -> cython.float:
        """Of leaving it unread, given where its Latin letters leave the character model and their cost. `whole` is its edge."""
        self.whole = blank_edge(LATIN_GUESS, 0, self.token.length)
        for at in range(self.token.length if self.token.has_digits or self.token.has_greek else 0):
            cost += NOISE * (self.token.plain[at] >= LETTERS)
            self.whole.frequency += self.token.spots[at].is_digit
        self.whole.letters_cost = cost + cost_in(self.arrays.after_letter(state, LETTERS))
        return self.found.price(cython.address(self.whole), 0)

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
