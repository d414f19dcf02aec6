"""Compile what one word says about the next: agreement of endings, and word pairs."""

import math
from array import array
from collections import Counter
from collections.abc import Mapping

import numpy as np

from greekurl.building.endings import FOREIGN, ending_of
from greekurl.building.tables import OTHER_WORDS, Tables
from greekurl.model.entries import Context, Entry
from greekurl.model.layout import (
    LINK_BITS,
    NO_PAIR,
    PAIR_PROBES,
    SIGNED_OFFSET,
    SPECIAL_ENDINGS,
    TICKS_PER_NAT,
    checked,
    pair_slot,
    ticks,
)

AGREEMENT_SMOOTHING = 2.0  # added to each observed and expected count
PAIR_DISCOUNT = 0.8
TITLE_DISCOUNT = 3.0  # a common word before a name is often one thing's title, which says little about other text
PAIR_SMOOTHING = 60.0  # the weight of a word's plain frequency against the pairs seen, in occurrences
LEAST_GAIN = 0.3
TABLE_LOAD = 0.6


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
        costs = np.clip(np.round((SIGNED_OFFSET - np.log(self.ratios)) * TICKS_PER_NAT), 0, 255)
        return bytes(costs.astype(np.uint8).tobytes() + bytes(-costs.size % 4))


def pack_context(tables: Tables, entries: Mapping[str, Entry], agreement: Agreement) -> tuple[bytes, dict[str, Context]]:
    """The hashed table of pairs' gains, and where each word stands in it and in the table of agreement."""
    endings = {word: agreement.numbers[ending_of(word, entry.written, agreement.numbers)] for word, entry in entries.items()}
    numbers: dict[str, int] = {}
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
