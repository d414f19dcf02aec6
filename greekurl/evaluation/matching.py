"""When a keyword counts as found in a text. Each level accepts all that the one before does."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from greekurl.engine.engine import Engine
from greekurl.engine.words import by_row
from greekurl.text.letters import fold, own_accent
from greekurl.text.stems import stem_of

LEVELS = ("exact", "accent-free", "lemma", "synonym")
NEVER = len(LEVELS)


class Forms(NamedTuple):
    """The keys by which a word may match, as (level, key): those that it looks for and those that it offers."""

    sought: tuple[tuple[int, str], ...]
    offered: tuple[tuple[int, str], ...]


class Matching:
    def __init__(self, engine: Engine, synsets: Mapping[str, Set[str]] | None = None) -> None:
        self._engine, self._analyse, self._synsets = engine, engine.lemmatiser.analyse, synsets or {}
        self.levels = LEVELS if synsets else LEVELS[:-1]
        self._forms = lru_cache(200_000)(self._find_forms)

    def _find_forms(self, word: str) -> Forms:
        """Stems are coarser than lemmas, so they are compared only where one of the two words has no known lemma."""
        analysis, stem = self._analyse(word), stem_of(word)
        shared = [(0, own_accent(word.lower())), (1, fold(word)), (2, analysis.lemma)]
        shared += [(3, synset) for synset in self._synsets.get(analysis.lemma, ())]
        any_stem, unknown_stem = (2, f"{stem}-"), (2, f"{stem}?")
        if analysis.known:
            return Forms((*shared, unknown_stem), (*shared, any_stem))
        return Forms((*shared, any_stem), (*shared, any_stem, unknown_stem))

    def words(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's, tokenised as a URL is, without what could be no keyword."""
        words = self._engine.text_words(texts)
        firsts = np.flatnonzero(np.diff(words.token, prepend=-1)).tolist()
        tokens = [words.lexemes[start:end] for start, end in pairwise([*firsts, len(words.lexemes)])]
        rows = by_row(tokens, words.row[firsts], words.size)
        return [
            ["".join(word.written for word in own) for own in row if own[1:] or own[0].kind not in ("quantity", "identifier")]
            for row in rows
        ]

    def content_words(self, given: Iterable[str]) -> list[str]:
        words = {word.lower(): word for word in given if len(word) > 1 and not word.isdigit()}
        return [word for word in words.values() if not self._analyse(word).is_function_word]

    def found_at(self, words: Iterable[str], reference: Iterable[str]) -> list[int]:
        """For each word, the strictest level at which the reference has it, or NEVER."""
        offered = {key for word in reference for key in self._forms(word).offered}
        return [min((key[0] for key in self._forms(word).sought if key in offered), default=NEVER) for word in words]
