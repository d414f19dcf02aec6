"""A word's key: its sounds in a few Latin letters, the same in Greek and in any Greeklish."""

import re
from functools import lru_cache
from itertools import islice, product

from greekurl.text.letters import fold

MOST_KEYS = 16
# Within a key, h is χ, q is θ and u is ου.
_GREEK = str.maketrans(
    dict(zip("αβγδεζηθικλμνξοπρστυφχψω", "a v g d e z i q i k l m n ks o p r s t y f h ps o".split(), strict=True))
)
# Each Latin spelling that is not itself, with what it may stand for, the likeliest first.
_LATIN = {
    "th": ("q", "tH"),
    "ch": ("h",),
    "ph": ("f", "pH"),
    "kh": ("h", "kH"),
    "ck": ("k",),
    "ou": ("oy",),
    "au": ("ay",),
    "eu": ("ey",),
    "h": ("h", "H"),
    "x": ("ks", "h"),
    "u": ("u", "y"),
    "w": ("o",),
    "c": ("k",),
    "q": ("k",),
    "j": ("tz",),
    "8": ("q",),
    "3": ("ks",),
}
_LATIN_SPELLING = re.compile("|".join(spelling for spelling in _LATIN if not spelling.isdigit()))
_WITH_DIGITS = re.compile("|".join(_LATIN))
_SOUNDS = {
    "oy": "u",
    "ai": "e",
    "ei": "i",
    "oi": "i",
    "yi": "i",
    "y": "i",
    "H": "i",
    "mp": "v",
    "mb": "v",
    "b": "v",
    "nt": "d",
    "nd": "d",
}
_SOUNDS |= dict.fromkeys(("gk", "ng", "nk"), "g") | {"nh": "gh", "ay": "av", "af": "av", "ey": "ev", "ef": "ev"}
_SOUND = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))
_DOUBLE = re.compile(r"([a-z])\1+")


def _sounded(letters: str) -> str:
    return _DOUBLE.sub(r"\1", _SOUND.sub(lambda match: _SOUNDS[match[0]], letters))


@lru_cache(200_000)
def key_of(word: str) -> str:
    """Of a Greek word, or of Latin letters taken at their likeliest."""
    letters = _LATIN_SPELLING.sub(lambda match: _LATIN[match[0]][0], fold(word))
    return _sounded(letters.replace("η", "H").translate(_GREEK))


def possible_keys(word: str) -> set[str]:
    """Every key that Latin letters could have. 8 and 3 count as θ and ξ."""
    if not word.isascii() or word.isdigit():
        return {key_of(word)}
    options = [_LATIN.get(piece, (piece,)) for piece in re.findall(_WITH_DIGITS.pattern + "|.", word.lower())]
    return {_sounded("".join(choice)) for choice in islice(product(*options), MOST_KEYS)}
