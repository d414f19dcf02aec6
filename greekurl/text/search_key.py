"""A word's key: its sounds in a few Latin letters, the same in Greek and in any Greeklish."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from itertools import islice, product

from greekurl.text.letters import fold
from greekurl.text.sounds import sounds

MOST_KEYS = 16
_DOUBLE = re.compile(r"([^\W\d])\1+")


def _replacing(table: Mapping[str, str]) -> Callable[[str], str]:
    pattern = re.compile("|".join(sorted(table, key=len, reverse=True)))
    return partial(pattern.sub, lambda match: table[match[0]])


class _Tables:
    def __init__(self) -> None:
        given = sounds()
        self.greek, self.joined = str.maketrans(given.greek), _replacing(given.joined)
        self.likeliest = _replacing({latin: keys[0] for latin, keys in given.latin.items() if latin.isalpha()})
        self.pieces = re.compile("|".join([*sorted(given.latin, key=len, reverse=True), "."])).findall
        self.homophones = _replacing(given.homophones)


_tables = cache(_Tables)


def _sounded(letters: str) -> str:
    """A word of one letter repeated is a code, as ΑΑ and ΑΑΑ are, and keeps its length."""
    joined = _tables().joined(letters)
    return joined if len(set(letters)) == 1 else _DOUBLE.sub(r"\1", joined)


@lru_cache(200_000)
def key_of(word: str) -> str:
    """Of a Greek word, or of Latin letters taken at their likeliest."""
    return _sounded(_tables().likeliest(fold(word)).translate(_tables().greek))


def possible_keys(word: str) -> set[str]:
    """Every key that Latin letters could have. 8 and 3 count as θ and ξ."""
    if not word.isascii() or word.isdigit():
        return {key_of(word)}
    options = [sounds().latin.get(piece, [piece]) for piece in _tables().pieces(word.lower())]
    return {_sounded("".join(choice)) for choice in islice(product(*options), MOST_KEYS)}


def as_heard(word: str) -> str:
    """A Greek word with one spelling for each vowel and no doubled letter. It is finer than a key, which joins μπ and β."""
    return _DOUBLE.sub(r"\1", _tables().homophones(fold(word)))


@cache
def _units() -> dict[str, str]:
    return {key_of(spelling): unit for spelling, unit in sounds().units.items()}


def unit_key(word: str) -> str | None:
    """The one key of a unit, however it is written."""
    return _units().get(key_of(word))
