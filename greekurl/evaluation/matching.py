"""When a keyword counts as found in a text. Each level accepts all that the one before does."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from greekurl.engine.engine import Engine
from greekurl.engine.words import by_row
from greekurl.reading.results import Lexeme
from greekurl.text.letters import fold, own_accent
from greekurl.text.stems import stem_of

LEVELS = ("exact", "accent-free", "lemma", "synonym")
NEVER = len(LEVELS)


class Forms(NamedTuple):
    """The keys by which a word may match, each after the digit of its level: those that it looks for and those that it offers."""

    sought: tuple[str, ...]
    offered: tuple[str, ...]


def _written(token: Sequence[Lexeme]) -> str:
    if len(token) > 1:
        return "".join([word.written for word in token])
    return "" if token[0].kind in ("quantity", "identifier") else token[0].written


class Matching:
    def __init__(self, engine: Engine, synsets: Mapping[str, Set[str]] | None = None) -> None:
        self._engine, self._analyse, self._synsets = engine, engine.lemmatiser.analyse, synsets or {}
        self.levels = LEVELS if synsets else LEVELS[:-1]
        self._forms = lru_cache(200_000)(self._find_forms)

    def _find_forms(self, word: str) -> Forms:
        """Stems are coarser than lemmas, so they are compared only where one of the two words has no known lemma."""
        analysis, stem = self._analyse(word), stem_of(word)
        shared = ["0" + own_accent(word.lower()), "1" + fold(word), "2" + analysis.lemma]
        shared += ["3" + synset for synset in self._synsets.get(analysis.lemma, ())]
        any_stem, unknown_stem = f"2{stem}-", f"2{stem}?"
        if analysis.known:
            return Forms((*shared, unknown_stem), (*shared, any_stem))
        return Forms((*shared, any_stem), (*shared, any_stem, unknown_stem))

    def words(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's, tokenised as a URL is, without what could be no keyword."""
        words = self._engine.text_words(texts)
        firsts = np.flatnonzero(np.diff(words.token, prepend=-1)).tolist()
        tokens = [words.lexemes[start:end] for start, end in pairwise([*firsts, len(words.lexemes)])]
        rows = by_row(tokens, words.row[firsts], words.size)
        return [list(filter(None, map(_written, row))) for row in rows]

    def content_words(self, given: Iterable[str]) -> list[str]:
        words = {word.lower(): word for word in given if len(word) > 1 and not word.isdigit()}
        return [word for word in words.values() if not self._analyse(word).is_function_word]

    def offered(self, reference: Iterable[str]) -> set[str]:
        return set().union(*[forms.offered for forms in map(self._forms, reference)])

    def found_in(self, words: Iterable[str], offered: set[str]) -> list[int]:
        """For each word, the strictest level at which a reference offers it, or NEVER."""
        return [
            NEVER if offered.isdisjoint(sought) else 0 if sought[0] in offered else int(min(offered.intersection(sought))[0])
            for sought, _ in map(self._forms, words)
        ]
