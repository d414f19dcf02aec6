"""The one stemmer. It is for words that have no lemma: it takes off one inflection, and no more."""

from functools import cache
from typing import Any

import cython
from cython.cimports.greekurl.text.characters import Letters, load_text
from cython.cimports.greekurl.text.patterns import Patterns
from cython.cimports.libcpp.algorithm import reverse

from greekurl.text.letters import fold
from greekurl.text.search_key import key_of

SHORTEST_STEM = 3
GREEK_ENDINGS = "ουσ οσ ησ ασ εσ ων ου οι ει α ε η ι ο ω".split()
_ENGLISH_ENDINGS = "ies ing es ed e y s".split()


def _backward(endings: list[str]) -> Patterns:
    return Patterns([ending[::-1] for ending in endings])


_WRITTEN = cython.declare(Patterns, _backward(GREEK_ENDINGS + _ENGLISH_ENDINGS))
_letters = cython.declare(Letters)


@cython.cfunc
def _stem_size(word: Any, endings: Patterns) -> cython.Py_ssize_t:
    load_text(cython.address(_letters), word)
    reverse(_letters.begin(), _letters.end())
    number: cython.int = -1 if _letters.empty() else endings.fitting(_letters.data(), _letters.size(), -1)
    return _letters.size() - (endings.runs[number].size if number >= 0 else 0)


def without_ending(letters: Any) -> str:
    """Of unaccented lower-case letters with σ for ς. It may leave very little."""
    return letters if letters.endswith("ss") else letters[: _stem_size(letters, _WRITTEN)]


def stem_of(word: Any) -> str:
    """Folded, and without the ι that some cases have before their ending."""
    stem = without_ending(fold(word)).removesuffix("ι")
    return stem if len(stem) >= SHORTEST_STEM else fold(word)


@cache
def _key_endings() -> Patterns:
    return _backward([glide + key_of(ending) for ending in GREEK_ENDINGS for glide in ("", "i")])


def key_stem(key: Any, shortest: cython.int = SHORTEST_STEM) -> str:
    """The same for a search key."""
    size: cython.Py_ssize_t = _stem_size(key, _key_endings())
    return key[:size] if size >= shortest else key
