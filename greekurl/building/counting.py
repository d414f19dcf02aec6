"""Count the words of real text, cleaned of the faults that real text has."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from greekurl.model.entries import Entry
from greekurl.model.layout import LONGEST_WORD
from greekurl.text.letters import fold, is_greek, needs_accent, own_accent, unstressed, vowel_ends
from greekurl.text.words import plain_prose, words_in_plain

LONGEST_ACRONYM = 8
_SENTENCE_END = re.compile(r"[.;!?·\n]+")
_RUN = re.compile(r"\d+|\D+")


def sentences(texts: Iterable[str]) -> Iterator[list[str]]:
    """Words as written. Commas and quotes do not part them, because a slug drops those."""
    for text in texts:
        for sentence in _SENTENCE_END.split(plain_prose(text)):
            if words := [run for word in words_in_plain(sentence) for run in ([word] if word.isalpha() else _RUN.findall(word))]:
                yield words


@dataclass
class Casing:
    """How words are written in mid-sentence, where a capital means something."""

    lower: Counter[str] = field(default_factory=Counter)
    capital: Counter[str] = field(default_factory=Counter)
    acronym: Counter[str] = field(default_factory=Counter)

    def observe(self, sentence: list[str]) -> None:
        for before, word in pairwise(sentence):
            if word.islower():
                self.lower[word] += 1
            elif word.istitle():
                self.capital[word.lower()] += 1
            elif before.islower() and word.isupper() and len(word) <= LONGEST_ACRONYM:
                self.acronym[word.lower()] += 1

    def written(self, word: str) -> str:
        """The commonest of a lower-case word's three cases."""
        if self.acronym[word] > self.lower[word] + self.capital[word]:
            return word.upper()
        return word.capitalize() if self.capital[word] > 2 * self.lower[word] and len(word) > 1 else word


def regular_accent(word: str) -> str:
    """A word of one syllable takes no accent, though people often give it one (Τράμπ). ή, πού and πώς are the dictionary's."""
    return unstressed(word) if len(vowel_ends(word)) == 1 else word


class Restorer:
    """Map a word as written to its dictionary spelling, restoring an accent that was left out."""

    def __init__(self, entries: dict[str, Entry]) -> None:
        self._entries = entries
        self._by_fold: dict[str, str] = {}
        for word in sorted(entries, key=lambda word: (entries[word].cost, word)):
            self._by_fold.setdefault(fold(word), word)
        self.restore = cache(self._restore)

    def _restore(self, written: str) -> str:
        word = written.lower()
        if not is_greek(word):
            return word
        word = own_accent(word)
        if word in self._entries:
            return word
        word = regular_accent(word)
        if word in self._entries:
            return word
        return self._by_fold.get(fold(word), word) if fold(word) == word.replace("ς", "σ") else word


def is_well_formed(word: str) -> bool:
    """Whether a lower-case word could be a correctly written Greek word."""
    return (
        is_greek(word)
        and len(word) < LONGEST_WORD
        and not needs_accent(word)
        and own_accent(word) == word
        and "ς" not in word[:-1]
        and not word.endswith("σ")
        and not re.search(r"(.)\1\1", word)
    )
