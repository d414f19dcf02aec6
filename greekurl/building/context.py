"""Compile what one word says about the next: agreement of endings, and word pairs."""

import math
from array import array
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from greekurl.building.endings import FOREIGN, ending_of
from greekurl.building.tables import OTHER_WORDS, Tables
from greekurl.model.entries import Context, Entry, case_traits
from greekurl.model.layout import (
    CLASS_NAMES,
    GREEK_WORD,
    LATIN_WORD,
    LINK_BITS,
    NO_PAIR,
    PAIR_PROBES,
    SIGNED_OFFSET,
    SPECIAL_ENDINGS,
    TICKS_PER_NAT,
    checked,
    pair_slot,
    ticks,
    word_class,
)

AGREEMENT_SMOOTHING = 2.0  # added to each observed and expected count
PAIR_DISCOUNT = 0.8
TITLE_DISCOUNT = 3.0  # a common word before a name is often one thing's title, which says little about other text
PAIR_SMOOTHING = 60.0  # the weight of a word's plain frequency against the pairs seen, in occurrences
LEAST_GAIN = 0.3
NEIGHBOUR_SMOOTHING = 6.0  # the weight of a class against its word's own counts, in occurrences
TABLE_LOAD = 0.6


def _signed_ticks(ratios: NDArray[np.float64]) -> NDArray[np.uint8]:
    costs: NDArray[np.float64] = np.clip(np.round((SIGNED_OFFSET - np.log(ratios)) * TICKS_PER_NAT), 0, 255)
    return costs.astype(np.uint8)


class Agreement:
    def __init__(self, counts: Counter[tuple[str, ...]]) -> None:
        self.labels = [*SPECIAL_ENDINGS, *sorted({label for pair in counts for label in pair} - set(SPECIAL_ENDINGS))]
        self.numbers = {label: number for number, label in enumerate(self.labels)}
        seen = np.zeros((len(self.labels), len(self.labels)))
        for (first, second), count in counts.items():
            seen[self.numbers[first], self.numbers[second]] = count
        expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / max(seen.sum(), 1)
        self.ratios = (seen + AGREEMENT_SMOOTHING) / (expected + AGREEMENT_SMOOTHING)
        # A change of language has its own price.
        self.ratios[self.numbers[FOREIGN], :] = self.ratios[:, self.numbers[FOREIGN]] = 1

    def packed(self) -> bytes:
        return _signed_ticks(self.ratios).tobytes() + bytes(-self.ratios.size % 4)


def class_name(entry: Entry) -> str:
    return CLASS_NAMES[
        word_class(LATIN_WORD if entry.written.isascii() else GREEK_WORD, entry.traits | case_traits(entry.written))
    ]


def pack_neighbours(counts: Counter[tuple[str, ...]], entries: Mapping[str, Entry]) -> tuple[bytes, list[str]]:
    """A row for each class and then for each counted word, with their names. A word's counts are smoothed toward its class's."""
    names = [*CLASS_NAMES, *sorted({name for name, _, _ in counts} & entries.keys())]
    rows, seen = {name: row for row, name in enumerate(names)}, np.zeros((len(names), 2, len(CLASS_NAMES)))
    for (name, side, other), count in counts.items():
        if name in rows:
            seen[rows[name], "><".index(side), rows[other]] = count
    of_classes = seen[: len(CLASS_NAMES)] + 1
    chance = of_classes.sum(axis=0) / of_classes.sum(axis=(0, 2))[:, None]
    usual = (of_classes / of_classes.sum(axis=2, keepdims=True))[
        [rows[class_name(entries[name]) if name in entries else name] for name in names]
    ]
    shares = (seen + NEIGHBOUR_SMOOTHING * usual) / (seen.sum(axis=2, keepdims=True) + NEIGHBOUR_SMOOTHING)
    return _signed_ticks(shares / chance).tobytes(), names


def pack_context(
    tables: Tables, entries: Mapping[str, Entry], agreement: Agreement, leading: Sequence[str]
) -> tuple[bytes, dict[str, Context]]:
    """The hashed table of pairs' gains, and where each word stands in it and in the table of agreement.

    The words of `leading` get the first ids, in order.
    """
    endings = {word: agreement.numbers[ending_of(word, entry.written, agreement.numbers)] for word, entry in entries.items()}
    numbers = {word: number for number, word in enumerate(leading)}
    totals: Counter[str] = Counter()
    spare: dict[str, float] = {}
    for (first, second), count in tables.pairs.items():
        totals[first] += count
        spare[first] = spare.get(first, PAIR_SMOOTHING) + (count if second == OTHER_WORDS else PAIR_DISCOUNT)
    size = round(len(tables.pairs) / TABLE_LOAD) + 1
    cells = array("I", bytes(4 * size))
    ratios = agreement.ratios.tolist()
    for (first, second), count in sorted(tables.pairs.items(), key=lambda item: (-item[1], item[0])):
        if first not in entries or second not in entries:
            continue
        chance = math.exp(-entries[second].cost) * ratios[endings[first]][endings[second]]
        is_title = entries[first].written.islower() and entries[second].written.istitle()
        gain = math.log1p(max(0, count - (TITLE_DISCOUNT if is_title else PAIR_DISCOUNT)) / (spare[first] * chance))
        if gain >= LEAST_GAIN:
            start, mark = pair_slot(numbers.setdefault(first, len(numbers)), numbers.setdefault(second, len(numbers)), size)
            slot = next((slot for slot in range(start, min(size, start + PAIR_PROBES)) if not cells[slot]), None)
            if slot is not None:
                cells[slot] = ticks(gain) << LINK_BITS | mark
    checked(len(numbers) + 1, LINK_BITS, "words in pairs")
    # At least one tick, because the lattice takes none to mean that the word begins no pair.
    backoffs = {word: max(1, ticks(math.log((totals[word] + PAIR_SMOOTHING) / spare[word]))) for word in totals}
    return cells.tobytes(), {word: Context(endings[word], numbers.get(word, NO_PAIR), backoffs.get(word, 0)) for word in entries}
