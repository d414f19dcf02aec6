"""The one stemmer. It is for words that have no lemma: it takes off one inflection, and no more."""

import re
from functools import cache

from greekurl.text.letters import fold
from greekurl.text.search_key import key_of

SHORTEST_STEM = 3
GREEK_ENDINGS = "ουσ οσ ησ ασ εσ ων ου οι ει α ε η ι ο ω".split()
_GREEK = re.compile(f"(?:{'|'.join(GREEK_ENDINGS)})$")
_ENGLISH = re.compile("(?:ies|ing|e[sd]?|y|(?<!s)s)$")


def without_ending(letters: str) -> str:
    """Of unaccented lower-case letters with σ for ς. It may leave very little."""
    return (_ENGLISH if letters.isascii() else _GREEK).sub("", letters)


def stem_of(word: str) -> str:
    """Folded, and without the ι that some cases have before their ending."""
    stem = without_ending(fold(word)).removesuffix("ι")
    return stem if len(stem) >= SHORTEST_STEM else fold(word)


@cache
def _key_endings() -> re.Pattern[str]:
    return re.compile(f"i?(?:{'|'.join(sorted(set(map(key_of, GREEK_ENDINGS))))})$")


def key_stem(key: str, shortest: int = SHORTEST_STEM) -> str:
    """The same for a search key."""
    stem = _key_endings().sub("", key)
    return stem if len(stem) >= shortest else key
