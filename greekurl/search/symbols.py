"""The token under search, with the spelling rules that fit at each of its positions."""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.layout import RulePointer
from cython.cimports.greekurl.text.keys import ACCENT_BIT, FIRST_DIGIT, FIRST_GREEK, SYMBOL_COUNT, BytePointer


@cython.final
@cython.cclass
class Symbols:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays

    def take(self, symbols: BytePointer, length: cython.int) -> None:
        self.length = length
        self.has_accents = self.has_greek = self.has_digits = False
        self.plain.resize(length)
        self.accented.resize(length)
        for at in range(length):
            self.plain[at], self.accented[at] = (symbols[at] & ~ACCENT_BIT) % SYMBOL_COUNT, symbols[at] >= ACCENT_BIT
            self.has_accents |= self.accented[at]
            self.has_greek |= self.plain[at] >= FIRST_GREEK
            self.has_digits |= self.is_digit(at)
        self.rules.clear()
        self.first_rule.clear()
        for at in range(length):
            for latin in range(2):
                self.first_rule.push_back(self.rules.size())
                filed: cython.int = latin * SYMBOL_COUNT + self.plain[at]
                for index in range(self.arrays.first_rule[filed], self.arrays.first_rule[filed + 1]):
                    rule: RulePointer = cython.address(self.arrays.rules[index])
                    same: cython.int = 1
                    while same < rule.symbol_count and at + same < length and self.plain[at + same] == rule.symbols[same]:
                        same += 1
                    if same == rule.symbol_count:
                        self.rules.push_back(rule)
        self.first_rule.push_back(self.rules.size())

    def is_digit(self, at: cython.int) -> cython.bint:
        return 0 <= at < self.length and FIRST_DIGIT <= self.plain[at] < FIRST_GREEK

    def is_letter(self, at: cython.int) -> cython.bint:
        return 0 <= at < self.length and not self.is_digit(at)

    def allows_accent(self, start: cython.int, end: cython.int, accent: cython.int) -> cython.bint:
        """An accent written in Greek script rules out words stressed elsewhere. `accent` counts from the end."""
        for at in range(start, end if self.has_accents else start):
            if self.accented[at]:
                return end - at == accent
        return True
