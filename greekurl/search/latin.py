"""What stays as it is written: a whole token of Latin letters, numbers, and quantities."""

from collections.abc import Iterable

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
from cython.cimports.greekurl.search.symbols import Symbols
from cython.cimports.greekurl.text.keys import FIRST_GREEK, LETTERS
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libcpp.algorithm import binary_search

from greekurl.text.letters import SYMBOLS, fold

NOISE = cython.declare(cython.float, 6.0)  # the cost of a symbol that is no Latin letter
TIMES = cython.declare(uint8_t, SYMBOLS.index("x"))


@cython.final
@cython.cclass
class AsWritten:
    def __init__(self, arrays: Arrays, token: Symbols, found: Candidates, units: Iterable[str]) -> None:
        self.arrays, self.token, self.found = arrays, token, found
        hashes = []
        for unit in units:
            symbols: bytes = bytes([SYMBOLS.index(symbol) for symbol in fold(unit)])
            hashes.append(word_hash(symbols, len(symbols), 0, False))
        self.units = sorted(hashes)

    def add_whole_token(self) -> cython.float:
        """Leave the token unread, which also bounds every other reading. Gives the price of that."""
        edge: Edge = blank_edge(LATIN_GUESS, 0, self.token.length)
        state: uint32_t = self.arrays.first_states[LATIN_GUESS - GREEK_GUESS]
        for symbol in self.token.plain:
            if symbol < LETTERS:
                step: uint32_t = self.arrays.after_letter(state, symbol)
                state, edge.letters_cost = address_in(step), edge.letters_cost + cost_in(step)
            else:
                edge.letters_cost += NOISE
                edge.frequency += symbol < FIRST_GREEK
        edge.letters_cost += cost_in(self.arrays.after_letter(state, LETTERS))
        price: cython.float = self.found.price(cython.address(edge), cython.NULL)
        is_latin: cython.bint = not (self.token.has_digits or self.token.has_greek)
        if not (is_latin and self.arrays.words.has_key(True, self.token.plain.data(), self.token.length)):
            self.found.add(cython.address(edge), price)
        return price

    def add_numbers(self, start: cython.int) -> None:
        """A run of digits; and as a quantity, with its unit and any more that follow: 250gr, 6x330ml, 30x40."""
        if not self.token.is_digit(start) or self.token.is_digit(start - 1):
            return
        edge: Edge
        end: cython.int = start
        is_product: cython.bint = False
        while self.token.is_digit(end):
            is_first: cython.bint = end == start
            while self.token.is_digit(end):
                end += 1
            if is_first or is_product:
                edge = blank_edge(NUMBER if is_first else QUANTITY, start, end)
                self.found.offer(cython.address(edge))
            unit: cython.int = end
            while self.token.is_letter(end):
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
