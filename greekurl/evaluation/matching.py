"""When a keyword counts as found in a text. Each level accepts all that the one before does."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np

from greekurl.engine.engine import Engine
from greekurl.engine.words import Integers, by_row
from greekurl.reading.results import Lexeme
from greekurl.text.letters import fold, own_accent
from greekurl.text.stems import stem_of

LEVELS = ("exact", "accent-free", "lemma", "synonym")
NEVER = len(LEVELS)
MOST_KEPT = 200_000  # words


class Rows(NamedTuple):
    """The words of a batch's rows, one after another, by their numbers in a `Matching`."""

    words: Integers
    sizes: Integers  # of the rows


class _Keys:
    """For each word, the keys by which it may match. A key's number has its level in the lowest two bits."""

    def __init__(self) -> None:
        self._starts, self._keys = array("q", [0]), array("q")

    def add(self, keys: list[int]) -> None:
        self._keys.fromlist(keys)
        self._starts.append(len(self._keys))

    def of(self, rows: Rows) -> tuple[Integers, Integers]:
        """Each key with its row in the high bits, and where each word's begin."""
        starts = np.frombuffer(self._starts, np.int64)
        firsts, sizes = starts[rows.words], starts[rows.words + 1] - starts[rows.words]
        begins = sizes.cumsum() - sizes
        keys = np.frombuffer(self._keys, np.int64)[(firsts - begins).repeat(sizes) + np.arange(sizes.sum())]
        return keys | (np.arange(len(rows.sizes), dtype=np.int64) << 32).repeat(rows.sizes).repeat(sizes), begins


class _Numbers(dict[str, int]):
    def __init__(self, on_new: Callable[[str], None]) -> None:
        self._on_new = on_new

    def __missing__(self, word: str) -> int:
        self._on_new(word)
        return self.setdefault(word, len(self))


def _written(token: Sequence[Lexeme]) -> str:
    if len(token) > 1:
        return "".join([word.written for word in token])
    return "" if token[0].kind in ("quantity", "identifier") else token[0].written


class Matching:
    def __init__(self, engine: Engine, synsets: Mapping[str, Set[str]] | None = None) -> None:
        self._engine, self._analyse, self._synsets = engine, engine.lemmatiser.analyse, synsets or {}
        self.levels = LEVELS if synsets else LEVELS[:-1]
        self._forget()

    def _forget(self) -> None:
        self._numbers, self._sought, self._offered = _Numbers(self._add), _Keys(), _Keys()
        self._of_levels = [defaultdict[str, int](count(level, NEVER).__next__) for level in range(NEVER)]

    def tidy(self) -> None:
        """Call it when no `Rows` are in use."""
        if len(self._numbers) > MOST_KEPT:
            self._forget()

    def _add(self, word: str) -> None:
        """Stems are coarser than lemmas, so they are compared only where one of the two words has no known lemma."""
        analysis, stem, (exact, folded, lemmas, synonyms) = self._analyse(word), stem_of(word), self._of_levels
        shared = [exact[own_accent(word.lower())], folded[fold(word)], lemmas[analysis.lemma]]
        shared += map(synonyms.__getitem__, self._synsets.get(analysis.lemma, ()))
        any_stem, unknown_stem = lemmas[stem + "-"], lemmas[stem + "?"]
        self._sought.add([*shared, unknown_stem if analysis.known else any_stem])
        self._offered.add([*shared, any_stem] if analysis.known else [*shared, any_stem, unknown_stem])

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

    def numbered(self, rows: Sequence[Sequence[str]]) -> Rows:
        sizes = np.fromiter(map(len, rows), int, len(rows))
        return Rows(np.fromiter(map(self._numbers.__getitem__, chain.from_iterable(rows)), int, sizes.sum()), sizes)

    def found_in(self, rows: Rows, references: Rows) -> Integers:
        """For each word, the strictest level at which its row's reference offers it, or NEVER."""
        if not len(rows.words) or not len(references.words):
            return np.full(len(rows.words), NEVER)
        (sought, begins), offered = self._sought.of(rows), np.sort(self._offered.of(references)[0])
        is_there = offered[offered[:-1].searchsorted(sought)] == sought
        return np.asarray(np.minimum.reduceat(np.where(is_there, sought % NEVER, NEVER), begins))
