"""The one stemmer. It is for words that have no lemma: it takes off one inflection, and no more."""

from functools import cache
from typing import Any

import cython
from cython.cimports.greekurl.text.characters import LettersPointer, load_text, text_of
from cython.cimports.greekurl.text.patterns import Patterns
from cython.cimports.libc.stdint import uint32_t

from greekurl.text.letters import fold
from greekurl.text.search_key import key_of

SHORTEST_STEM = 3
GREEK_ENDINGS = "ουσ οσ ησ ασ εσ ων ου οι ει α ε η ι ο ω".split()
_ENGLISH_ENDINGS = "ies ing es ed e y s".split()
LONGEST_ENDING = cython.declare(cython.int, 8)


@cython.final
@cython.cclass
class Endings:
    def __init__(self, endings: list[str]) -> None:
        self.backward = Patterns([ending[::-1] for ending in endings])

    def stem_size(self, word: LettersPointer, shortest: cython.int) -> cython.Py_ssize_t:
        """Without the longest that fits, unless that leaves too little."""
        last = cython.declare(uint32_t[8])
        size: cython.Py_ssize_t = word.size()
        for at in range(min(size, LONGEST_ENDING)):
            last[at] = word[0][size - 1 - at]
        number: cython.int = self.backward.fitting(last, min(size, LONGEST_ENDING), -1) if size else -1
        rest: cython.Py_ssize_t = size - self.backward.runs[number].size if number >= 0 else size
        return rest if rest >= shortest else size

    def stem(self, word: Any, shortest: cython.int) -> str:
        load_text(cython.address(self.given), word)
        return text_of(self.given.data(), self.stem_size(cython.address(self.given), shortest))


_WRITTEN = cython.declare(Endings, Endings(GREEK_ENDINGS + _ENGLISH_ENDINGS))


def without_ending(letters: Any) -> str:
    """Of unaccented lower-case letters with σ for ς. It may leave very little."""
    return letters if letters.endswith("ss") else _WRITTEN.stem(letters, 0)


def stem_of(word: Any) -> str:
    """Folded, and without the ι that some cases have before their ending."""
    stem = without_ending(fold(word)).removesuffix("ι")
    return stem if len(stem) >= SHORTEST_STEM else fold(word)


@cache
def key_endings() -> Endings:
    return Endings([glide + key_of(ending) for ending in GREEK_ENDINGS for glide in ("", "i")])


def key_stem(key: Any, shortest: cython.int = SHORTEST_STEM) -> str:
    """The same for a search key."""
    return cython.cast(Endings, key_endings()).stem(key, shortest)
