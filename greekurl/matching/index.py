"""An inverted index, and what is sought in it, as the arrays that `kernel.py` reads."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from greekurl.engine.words import Integers, Reals
from greekurl.matching.kernel import Pages, order_slots
from greekurl.matching.relations import Relation
from greekurl.matching.traits import Class

MOST_WAYS, MOST_SLOTS = 48, 128
BUDGET = 3000  # postings for one text, which keeps a search's time the same on a site of any size
# What each relation counts for among candidates, before the fitted weights are heard.
LIKENESS = np.array([0, 0.3, 0.4, 0.5, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.8, 0.9, 0.95, 1], np.float32)
_CLASSES, _WORD_CLASSES, _MEASURES = len(Class), Class.MODEL + 1, len(Relation) + 2 * len(Class) + 4


class Slots:
    """They are added as they are first sought, and serve every later text."""

    likeness = LIKENESS

    def __init__(self) -> None:
        self.starts, self.classes, self.ways, self.relations = array("i", [0]), array("i"), array("i"), array("i")
        self.weights = array("f")

    def add(self, ways: Mapping[int, int], kind: int, weight: float) -> int:
        """`ways` are terms by number, each with its relation."""
        best = sorted(ways, key=ways.__getitem__, reverse=True)[:MOST_WAYS]
        self.ways.fromlist(best)
        self.relations.extend(map(ways.__getitem__, best))
        self.starts.append(len(self.ways))
        self.classes.append(kind)
        self.weights.append(weight)
        return len(self.weights) - 1

    def filled(self, slot: int) -> dict[int, int]:
        """Its ways, the best first."""
        own = slice(self.starts[slot], self.starts[slot + 1])
        return dict(zip(self.ways[own], self.relations[own], strict=True))


def slots_for(weights: Reals) -> Slots:
    """One for each term, which only that term fills."""
    slots, size = Slots(), len(weights)
    slots.starts, slots.ways, slots.weights = array("i", range(size + 1)), array("i", range(size)), array("f", weights.tolist())
    slots.classes, slots.relations = array("i", [Class.WORD]) * size, array("i", [Relation.SAME]) * size
    return slots


class Texts(NamedTuple):
    """Each one's slots, the weightiest first. A cell is twice a slot's number, and one more in a title."""

    starts: Sequence[int]
    cells: Sequence[int]


def texts_of(slots: Slots, rows: Iterable[Sequence[Sequence[int]]]) -> Texts:
    """A row is the slots of a name, and perhaps those of a title."""
    starts, cells = array("i", [0]), array("i")
    for row in rows:
        cells.fromlist([2 * slot + at for at, field in enumerate(row) for slot in set(field[: MOST_SLOTS // 2])])
        starts.append(len(cells))
    order_slots(starts, cells, slots.weights)
    return Texts(starts, cells)


class Index:
    """Each page has three fields of numbered terms: its name, its title and its folders. One thread may use it at a time."""

    def __init__(self, fields: Iterable[Iterable[int]]) -> None:
        """Call `weigh` before a search."""
        starts, entries = array("i", [0]), array("i")
        for field in fields:
            entries.extend(field)
            starts.append(len(entries))
        self.entry_starts, self.entries, self.size = np.array(starts, np.int32), np.array(entries, np.int32), len(starts) // 3
        self.entry_pages = np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.entry_starts[::3]))

    def weigh(self, weights: Reals, classes: Integers) -> None:
        """Each term's. A term's postings have the shortest pages first."""
        self.weights, self.classes = weights.astype(np.float32), classes.astype(np.int32)
        sums = np.diff(np.concatenate([[0], np.cumsum(weights[self.entries])])[self.entry_starts]).reshape(-1, 3)[:, :2]
        self.lengths = np.where(sums.min(axis=1) > 0, sums.min(axis=1), sums.max(axis=1)).round(3).astype(np.float32)
        order = np.lexsort((self.lengths[self.entry_pages], self.entries))
        self.postings, self.starts = (
            self.entry_pages[order],
            np.append(0, np.bincount(self.entries, minlength=len(weights)).cumsum()).astype(np.int32),
        )
        self._pages = Pages(self)

    def terms(self, page: int) -> list[int]:
        terms: list[int] = self.entries[self.entry_starts[3 * page] : self.entry_starts[3 * page + 3]].tolist()
        return terms

    def candidates(self, slots: Slots, texts: Texts, top: int, length_cost: float, budget: int = BUDGET) -> list[list[int]]:
        """Each text's best pages. `length_cost` is what a page's other words count against it."""
        found: list[list[int]] = self._pages.best(slots, texts, top, length_cost, max(budget, 4 * top))
        return found

    def lined_up(self, slots: Slots, texts: Texts, pages: list[list[int]]) -> Reals:
        """Of each text with each of its pages, as `Pages.line_up` describes."""
        out = np.empty((2, _MEASURES, sum(map(len, pages))), np.float32)
        self._pages.line_up(slots, texts, pages, out, _CLASSES, _WORD_CLASSES)
        return out
