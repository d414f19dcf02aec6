"""The entries of a user's word lists: words, `stem*`, parts of compounds, phrases and suffixes. Each is a feature, `@entry`."""

from collections.abc import Collection, Iterator
from functools import lru_cache

import numpy as np

from greekurl.classifying.features import Features, Urls, codes_of, features_of
from greekurl.reading.results import Lexeme
from greekurl.text.letters import fold

SHORTEST_STEM, SHORTEST_REST, SHORTEST_PART, SHORTEST_HEAD, LONGEST_STEMMED = 2, 3, 4, 5, 40
LINKS = "οαιρ"  # the last letters of a compound's first part


def entry_feature(entry: str) -> str:
    return "@" + entry.replace(" ", "_")


def _entries(word: str, lemma: str, is_unknown: bool) -> Iterator[str]:
    """That a word might have, the best first. A compound means what its last part does, or failing that its first."""
    yield from (word, lemma)
    if len(word) <= LONGEST_STEMMED:
        yield from (text[:size] + "*" for text in (word, lemma) for size in range(len(text), SHORTEST_STEM - 1, -1))
    if len(word) <= LONGEST_STEMMED and is_unknown:
        yield from ("+" + word[-size:] for size in range(len(word) - SHORTEST_REST, SHORTEST_PART - 1, -1))
        yield from (word[:size] + "+" for size in range(len(word) - 1, SHORTEST_PART - 1, -1))
        yield from (lemma[at:] for at in range(SHORTEST_REST, len(lemma) - SHORTEST_HEAD + 1) if lemma[at - 1] in LINKS)


class Entries:
    def __init__(self, entries: Collection[str]) -> None:
        self._entries, self._of_word = entries, lru_cache(maxsize=50_000)(self._looked_up)
        phrases = [entry.split(" ") for entry in entries]
        self._openers = {" ".join(words[:size]) for words in phrases for size in range(1, len(words))}

    def _looked_up(self, lexeme: Lexeme) -> tuple[str, str, str]:
        word, lemma = fold(lexeme.text), fold(lexeme.lemma)
        own = _entries(word, lemma, lexeme.guessed or lexeme.kind == "unknown")
        return word, lemma, next(filter(self._entries.__contains__, own), "")

    def _phrases(self, urls: Urls) -> Iterator[tuple[int, str]]:
        """Runs of the best reading's keywords, all as they are written or all as lemmas."""
        at = urls.keywords()
        is_joined = np.diff(urls.words.phrase[at]) == 0
        opened: list[tuple[str, str]] = []
        for source, follows in zip(at, [False, *is_joined.tolist()], strict=False):
            word, lemma, _ = self._of_word(urls.words.lexemes[source])
            longer = [(f"{words} {word}", f"{lemmas} {lemma}") for words, lemmas in opened if follows]
            yield from ((source, entry) for both in longer for entry in [*filter(self._entries.__contains__, both)][:1])
            opened = [both for both in (*longer, (word, lemma)) if not self._openers.isdisjoint(both)]

    def features(self, urls: Urls) -> Features:
        words, first_suffix = urls.words, len(urls.words.lexemes) + urls.size
        found = [(at, self._of_word(words.lexemes[at])[2]) for at in np.flatnonzero(words.is_keyword).tolist()]
        count = len(found := [each for each in found if each[1]])
        found += self._phrases(urls) if self._openers else ()
        found += [(first_suffix + row, "." + own) for row, own in enumerate(urls.suffixes) if "." + own in self._entries]
        sources, values = np.array([source for source, _ in found], np.int64), np.ones(len(found))
        values[:count] = words.probability[sources[:count]]
        codes = codes_of(entry_feature(entry) for _, entry in found)
        return features_of(urls.source_rows[sources], sources, codes, values, urls.size)
