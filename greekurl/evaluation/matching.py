"""When a keyword counts as found in a text. Each level accepts all that the one before does."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import chain, count, pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from greekurl.engine.engine import Engine
from greekurl.engine.words import Integers, by_row, row_bounds
from greekurl.reading.results import Lexeme
from greekurl.text.letters import fold, own_accent
from greekurl.text.stems import stem_of

LEVELS = ("exact", "accent-free", "lemma", "synonym")
NEVER = len(LEVELS)
MOST_KEPT = 200_000  # words and groups of them
_LOW = (1 << 32) - 1
Item = TypeVar("Item")
Groups = Sequence[tuple[str, ...]]  # a URL's keywords, where one may be in several groups


class Rows(NamedTuple):
    """The words of a batch's rows, one after another, by their numbers in a `Matching`."""

    words: Integers
    sizes: Integers  # of the rows


class _Lists:
    """A list of numbers for each of some numbered things."""

    def __init__(self) -> None:
        self._starts, self._keys = array("q", [0]), array("q")

    def add(self, keys: list[int]) -> None:
        self._keys.fromlist(keys)
        self._starts.append(len(self._keys))

    def of(self, rows: Rows) -> tuple[Integers, Integers]:
        """Each thing's numbers, with its row in their high bits, and where each thing's begin."""
        starts = np.frombuffer(self._starts, np.int64)
        firsts, sizes = starts[rows.words], starts[rows.words + 1] - starts[rows.words]
        begins = sizes.cumsum() - sizes
        keys = np.frombuffer(self._keys, np.int64)[(firsts - begins).repeat(sizes) + np.arange(sizes.sum())]
        return keys | (np.arange(len(rows.sizes), dtype=np.int64) << 32).repeat(rows.sizes).repeat(sizes), begins


class _Numbers(dict[Item, int]):
    def __init__(self, on_new: Callable[[Item], None]) -> None:
        self._on_new = on_new

    def __missing__(self, item: Item) -> int:
        self._on_new(item)
        return self.setdefault(item, len(self))

    def of(self, rows: Sequence[Sequence[Item]]) -> Rows:
        sizes = np.fromiter(map(len, rows), int, len(rows))
        return Rows(np.fromiter(map(self.__getitem__, chain.from_iterable(rows)), int, sizes.sum()), sizes)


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
        """A word matches by the keys that it seeks and offers. A key's number has its level in the lowest two bits."""
        self._numbers, self._sought, self._offered = _Numbers(self._add), _Lists(), _Lists()
        self._groups, self._members = _Numbers(self._add_group), _Lists()
        self._of_levels = [defaultdict[str, int](count(level, NEVER).__next__) for level in range(NEVER)]

    def tidy(self) -> None:
        """Call it when no `Rows` are in use."""
        if len(self._numbers) + len(self._groups) > MOST_KEPT:
            self._forget()

    def _add(self, word: str) -> None:
        """Stems are coarser than lemmas, so they are compared only where one of the two words has no known lemma."""
        analysis, stem, (exact, folded, lemmas, synonyms) = self._analyse(word), stem_of(word), self._of_levels
        shared = [exact[own_accent(word.lower())], folded[fold(word)], lemmas[analysis.lemma]]
        shared += map(synonyms.__getitem__, self._synsets.get(analysis.lemma, ()))
        any_stem, unknown_stem = lemmas[stem + "-"], lemmas[stem + "?"]
        self._sought.add([*shared, unknown_stem if analysis.known else any_stem])
        self._offered.add([*shared, any_stem] if analysis.known else [*shared, any_stem, unknown_stem])

    def _add_group(self, group: tuple[str, ...]) -> None:
        self._members.add(list(map(self._numbers.__getitem__, group)))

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
        return self._numbers.of(rows)

    def distinct(self, rows: Sequence[Groups]) -> Rows:
        """Each row's words once, in the order of their numbers."""
        cells = np.sort(self._members.of(self._groups.of(rows))[0])
        cells = cells[np.diff(cells, prepend=-1) > 0]
        return Rows(cells & _LOW, np.diff(row_bounds(cells >> 32, len(rows))))

    def numbering(self) -> Mapping[str, int]:
        """Of the `Rows` that are in use."""
        return self._numbers

    def _shared(self, keys: Integers, others: Integers) -> Integers:
        """The places of those that are among the others in any row, which few are."""
        is_there = np.zeros(NEVER * (1 + max(map(len, self._of_levels))), bool)
        is_there[others & _LOW] = True
        return np.flatnonzero(is_there[keys & _LOW])

    def found_in(self, rows: Rows, references: Rows) -> Integers:
        """For each word, the strictest level at which its row's reference offers it, or NEVER."""
        if not len(rows.words) or not len(references.words):
            return np.full(len(rows.words), NEVER)
        (sought, begins), (offered, _) = self._sought.of(rows), self._offered.of(references)
        if len(offered) > len(sought):
            offered, places = offered[self._shared(offered, sought)], np.arange(len(sought))
        else:
            places = self._shared(sought, offered)
        offered = np.sort(np.append(offered, -1))
        places = places[offered[offered[:-1].searchsorted(sought[places])] == sought[places]]
        levels = np.full(len(rows.words), NEVER)
        np.minimum.at(levels, begins.searchsorted(places, "right") - 1, sought[places] % NEVER)
        return levels
