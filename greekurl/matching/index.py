"""An inverted index, and what is sought in it, as the arrays that `kernel.py` reads."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from greekurl.engine.words import Integers, Reals
from greekurl.matching.kernel import best_pages, line_up
from greekurl.matching.relations import Relation
from greekurl.matching.traits import Class

MOST_WAYS, MOST_SLOTS = 48, 128
BUDGET = 3000  # postings for one text, which keeps a search's time the same on a site of any size
# What each relation counts for among candidates, before the fitted weights are heard.
LIKENESS = np.array([0, 0.3, 0.4, 0.5, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.8, 0.9, 0.95, 1], np.float32)


def _starts(sizes: Iterable[int]) -> Integers:
    return np.cumsum([0, *sizes], dtype=np.int32)


def _grown(array: Integers, size: int) -> Integers:
    return array if size <= len(array) else np.resize(array, 2 * size)


class Slots:
    """They are added as they are first sought, and serve every later text."""

    kinds, most_ways = len(Relation), MOST_WAYS

    def __init__(self) -> None:
        self.starts, self.classes, self.ways, self.relations = (np.zeros(64, np.int32) for _ in range(4))
        self.weights, self.likeness = np.zeros(64, np.float32), np.zeros(64, np.float32)
        self.filled: list[Mapping[int, int]] = []  # each one's ways, with their relations
        self._described: list[tuple[int, float]] = []
        self._packed = 0

    def add(self, ways: Mapping[int, int], kind: Class, weight: float) -> int:
        self.filled.append(dict(sorted(ways.items(), key=lambda way: -way[1])[:MOST_WAYS]) if len(ways) > 1 else ways)
        self._described.append((kind, weight))
        return len(self.filled) - 1

    def weight(self, slot: int) -> float:
        return self._described[slot][1]

    def packed(self) -> "Slots":
        first, last = self._packed, len(self.filled)
        if first < last:
            new = self.filled[first:]
            self.starts, self.classes, self.weights = (
                _grown(each, last + 1) for each in (self.starts, self.classes, self.weights)
            )
            self.starts[first : last + 1] = self.starts[first] + _starts(map(len, new))
            self.classes[first:last], self.weights[first:last] = zip(*self._described[first:], strict=True)
            own = slice(self.starts[first], self.starts[last])
            self.ways, self.relations, self.likeness = (
                _grown(each, own.stop) for each in (self.ways, self.relations, self.likeness)
            )
            self.ways[own], self.relations[own] = list(chain(*new)), [each for ways in new for each in ways.values()]
            self.likeness[own], self._packed = LIKENESS[self.relations[own]], last
        return self


class Texts(NamedTuple):
    """Each one's slots, the weightiest first, with the field that each is of."""

    starts: Integers
    slots: Integers
    fields: Integers
    longest: int


def texts_of(slots: Slots, rows: Sequence[Sequence[Sequence[int]]]) -> Texts:
    """A row is the slots of a name, and perhaps those of a title."""
    weights = slots.packed().weights
    own = [[2 * slot + at for at, field in enumerate(row) for slot in dict.fromkeys(field[: MOST_SLOTS // 2])] for row in rows]
    sizes, cells = list(map(len, own)), np.array(list(chain(*own)), np.int32)
    cells = cells[np.lexsort((cells, -weights[cells >> 1], np.repeat(np.arange(len(rows)), sizes)))]
    return Texts(_starts(sizes), cells >> 1, cells & 1, max(sizes, default=0))


class Index:
    """Each page has three fields of numbered terms: its name, its title and its folders. One thread may use it at a time."""

    def __init__(self, fields: Sequence[Sequence[int]], terms: int) -> None:
        self.entry_starts, self.size = _starts(map(len, fields)), len(fields) // 3
        self.entries = np.fromiter(chain.from_iterable(fields), np.int32, self.entry_starts[-1])
        self.entry_pages = np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.entry_starts[::3]))
        self.scores, self.stamps = np.zeros(self.size, np.float32), np.zeros(self.size, np.int32)
        self.credits, self.links = np.zeros(terms, np.float32), np.zeros(terms, np.int32)
        self.weigh(np.ones(terms), np.zeros(terms))

    def weigh(self, weights: Reals, classes: Integers) -> None:
        """Each term's. A term's postings have the shortest pages first."""
        self.weights, self.classes = weights.astype(np.float32), classes.astype(np.int32)
        sums = np.diff(np.concatenate([[0], np.cumsum(weights[self.entries])])[self.entry_starts]).reshape(-1, 3)[:, :2]
        self.lengths = np.where(sums.min(axis=1) > 0, sums.min(axis=1), sums.max(axis=1)).round(3).astype(np.float32)
        order = np.lexsort((self.lengths[self.entry_pages], self.entries))
        self.postings, self.starts = self.entry_pages[order], _starts(np.bincount(self.entries, minlength=len(weights)).tolist())

    def terms(self, page: int) -> list[int]:
        terms: list[int] = self.entries[self.entry_starts[3 * page] : self.entry_starts[3 * page + 3]].tolist()
        return terms

    def candidates(
        self, slots: Slots, texts: Texts, top: int, length_cost: float, budget: int = BUDGET
    ) -> tuple[Integers, Integers]:
        """The pairs of a text and a page, by text. `length_cost` is what a page's other words count against it."""
        found = best_pages(self, slots, texts, top, length_cost, max(budget, 4 * top))
        rows, columns = np.nonzero(found >= 0)
        return rows.astype(np.int32), found[rows, columns]

    def lined_up(self, slots: Slots, texts: Texts, rows: Integers, pages: Integers) -> Reals:
        out = np.zeros((len(rows), 2, 2, len(Relation) + 2 * len(Class)), np.float32)
        line_up(self, slots, texts, rows, pages, out)
        return out


def by_text(rows: Integers, size: int) -> Iterable[tuple[int, int]]:
    """Where each text's pairs begin and end."""
    return pairwise(np.searchsorted(rows, np.arange(size + 1)).tolist())
