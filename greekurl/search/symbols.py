"""The token under search."""

import cython
from cython.cimports.greekurl.text.keys import ACCENT_BIT, FIRST_DIGIT, FIRST_GREEK, SYMBOL_COUNT, BytePointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset


@cython.final
@cython.cclass
class Symbols:
    def take(self, symbols: BytePointer, length: cython.int) -> None:
        self.length = length
        if cython.cast(cython.int, self.spots.size()) <= length:
            self.plain.resize(length + 1)
            self.spots.resize(length + 1)
        spots: SpotPointer = self.spots.data()
        plain: BytePointer = self.plain.data()
        memset(spots + length, 0, cython.sizeof(Spot))
        ahead: uint32_t = SYMBOL_COUNT * 0x01010101
        seen: cython.int = 0  # accents, Greek letters and digits
        for at in range(length - 1, -1, -1):
            symbol: cython.int = plain_symbol(symbols[at])
            is_digit: cython.bint = (symbol >= FIRST_DIGIT) & (symbol < FIRST_GREEK)
            seen |= symbols[at] & ACCENT_BIT | 2 * (symbol >= FIRST_GREEK) | is_digit
            ahead = ahead << 8 | symbol
            plain[at], spots[at].ahead, spots[at].is_accented, spots[at].is_digit = (
                symbol,
                ahead,
                symbols[at] >= ACCENT_BIT,
                is_digit,
            )
            spots[at].is_letter = spots[at + 1].follows_letter = not is_digit
        spots[0].follows_letter = False
        self.has_accents, self.has_greek, self.has_digits = seen >= ACCENT_BIT, seen & 2 != 0, seen & 1

    def allows_accent(self, start: cython.int, end: cython.int, accent: cython.int) -> cython.bint:
        """An accent written in Greek script rules out words stressed elsewhere. `accent` counts from the end."""
        for at in range(start, end):
            if self.spots[at].is_accented:
                return end - at == accent
        return True
