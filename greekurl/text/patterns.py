"""Find and replace many short strings at once, the longest first. A regular expression takes ten times as long on a word."""

from collections.abc import Iterable, Mapping
from typing import Any

import cython
from cython.cimports.greekurl.text.characters import LettersPointer, TextPointer, append_text, load_text, lowered, text_of
from cython.cimports.libc.stdint import uint32_t

EVERY_LETTER = cython.declare(uint32_t, 0xFFFFFFFF)


@cython.cfunc
def _appended(letters: LettersPointer, text: Any) -> Run:
    run = cython.declare(Run)
    run.first, run.size = letters.size(), len(text)
    append_text(letters, text)
    return run


@cython.final
@cython.cclass
class Patterns:
    """None of the texts may be empty."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = [text for _, _, text in sorted([(ord(text[0]) % SHELVES, -len(text), text) for text in set(texts)])]
        for text in self.texts:
            self.runs.push_back(_appended(cython.address(self.letters), text))
            own: TextPointer = self.letters.data() + self.runs.back().first
            self.firsts[own[0] % SHELVES + 1] += 1
            self.seconds[own[0] % SHELVES] |= cython.cast(uint32_t, 1) << own[1] % 32 if len(text) > 1 else EVERY_LETTER
        for shelf in range(SHELVES):
            self.firsts[shelf + 1] += self.firsts[shelf]

    def occur_in(self, text: Any) -> cython.bint:
        load_text(cython.address(self.given), text)
        for at in range(self.given.size()):  # noqa: SIM110 - only a plain loop compiles to C
            if self.fitting(self.given.data() + at, self.given.size() - at, -1) >= 0:
                return True
        return False


@cython.final
@cython.cclass
class Rewriter:
    """With `lowers`, each letter is first put in lower case. The table must then be of single letters."""

    def __init__(self, table: Mapping[str, str], lowers: bool = False) -> None:
        self.patterns, self.lowers, self.widest = Patterns(table), lowers, 1
        for text in self.patterns.texts:
            self.runs.push_back(_appended(cython.address(self.letters), table[text]))
            self.widest = max(self.widest, self.runs.back().size)
        for code in range(cython.cast(uint32_t, SHELVES)):
            letter: uint32_t = lowered(code) if self.lowers else code
            first: cython.int = self.patterns.firsts[letter % SHELVES]
            if first == self.patterns.firsts[letter % SHELVES + 1]:
                self.singles[code] = letter
            elif self.patterns.texts[first] == chr(letter) and self.runs[first].size == 1:
                self.singles[code] = self.letters[self.runs[first].first]

    def rewrite(self, given: LettersPointer, written: LettersPointer) -> None:
        text: TextPointer = given.data()
        last: TextPointer = text + given.size()
        written.resize(given.size() * self.widest)
        end: TextPointer = written.data()
        while text < last:
            end[0] = self.singles[text[0]] if text[0] < SHELVES else 0
            number: cython.int = -1
            if not end[0]:
                end[0] = text[0] = lowered(text[0]) if self.lowers else text[0]
                number = self.patterns.fitting(text, last - text, -1)
            if number < 0:
                text, end = text + 1, end + 1
                continue
            for place in range(self.runs[number].size):
                end[place] = self.letters[self.runs[number].first + place]
            text, end = text + self.patterns.runs[number].size, end + self.runs[number].size
        written.resize(end - written.data())

    def of(self, text: Any) -> str:
        load_text(cython.address(self.given), text)
        self.rewrite(cython.address(self.given), cython.address(self.written))
        return text_of(self.written.data(), self.written.size())
