"""The token under search, with the spelling rules that fit at each of its positions."""

import cython
from cython.cimports.greekurl.model.fans import Fans
from cython.cimports.greekurl.text.keys import ACCENT_BIT, FIRST_DIGIT, FIRST_GREEK, SYMBOL_COUNT, BytePointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset


@cython.final
@cython.cclass
class Symbols:
    def __init__(self, fans: Fans) -> None:
        self.fans = fans

    def take(self, symbols: BytePointer, length: cython.int) -> None:
        self.length = length
        self.has_accents = self.has_greek = self.has_digits = False
        if cython.cast(cython.int, self.spots.size()) <= length:
            self.plain.resize(length + 1)
            self.spots.resize(length + 1)
        spots: SpotPointer = self.spots.data()
        memset(spots + length, 0, cython.sizeof(Spot))
        spots[length].fans[0] = spots[length].fans[1] = self.fans.none()
        ahead: uint32_t = SYMBOL_COUNT * 0x01010101
        for at in range(length - 1, -1, -1):
            symbol: cython.int = min(symbols[at] & ~ACCENT_BIT, SYMBOL_COUNT - 1)
            for latin in range(2):
                spots[at].fans[latin] = self.fans.fan(symbol, ahead & 0xFF, latin)
            ahead = ahead << 8 | symbol
            self.plain[at], spots[at].ahead, spots[at].is_accented = symbol, ahead, symbols[at] >= ACCENT_BIT
            spots[at].is_digit = FIRST_DIGIT <= symbol < FIRST_GREEK
            spots[at].is_letter = spots[at + 1].follows_letter = not spots[at].is_digit
            self.has_accents |= spots[at].is_accented
            self.has_greek |= symbol >= FIRST_GREEK
            self.has_digits |= spots[at].is_digit
        spots[0].follows_letter = False

    def allows_accent(self, start: cython.int, end: cython.int, accent: cython.int) -> cython.bint:
        """An accent written in Greek script rules out words stressed elsewhere. `accent` counts from the end."""
        for at in range(start, end):
            if self.spots[at].is_accented:
                return end - at == accent
        return True
