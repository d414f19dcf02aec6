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
    """With `lowers`, a text is first put in lower case."""

    def __init__(self, table: Mapping[str, str], lowers: bool = False) -> None:
        self.patterns, self.lowers = Patterns(table), lowers
        for text in self.patterns.texts:
            self.runs.push_back(_appended(cython.address(self.letters), table[text]))
            self.widest = max(self.widest, self.runs.back().size)

    def rewrite(self, given: LettersPointer, written: LettersPointer) -> cython.bint:
        """Whether anything changed."""
        text: TextPointer = given.data()
        size: cython.Py_ssize_t = given.size()
        at: cython.Py_ssize_t
        is_changed: cython.bint = False
        for at in range(size if self.lowers else 0):
            is_changed |= lowered(text[at]) != text[at]
            text[at] = lowered(text[at])
        written.resize(size * max(self.widest, 1))
        end: TextPointer = written.data()
        at = 0
        while at < size:
            number: cython.int = self.patterns.fitting(text + at, size - at, -1)
            if number < 0:
                end[0] = text[at]
                at, end = at + 1, end + 1
                continue
            for place in range(self.runs[number].first, self.runs[number].first + self.runs[number].size):
                end[0] = self.letters[place]
                end += 1
            at, is_changed = at + self.patterns.runs[number].size, True
        written.resize(end - written.data())
        return is_changed

    def of(self, text: Any) -> str:
        load_text(cython.address(self.given), text)
        if not self.rewrite(cython.address(self.given), cython.address(self.written)) and type(text) is str:
            return text
        return text_of(self.written.data(), self.written.size())
