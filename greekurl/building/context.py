"""Compile what one word says about the next: agreement of endings, and word pairs."""

import math
from array import array
from collections import Counter
from collections.abc import Mapping

import numpy as np

from greekurl.building.endings import FOREIGN
from greekurl.building.tables import OTHER_WORDS, Entry, Tables
from greekurl.reading.layout import PAIR_HASH, PAIR_PROBES, SPECIAL_ENDINGS, TICKS_PER_NAT, ticks

AGREEMENT_OFFSET = 16  # nats added to each stored cost, to keep it positive
AGREEMENT_SMOOTHING = 2.0  # added to each observed and expected count
PAIR_DISCOUNT = 0.8
TITLE_DISCOUNT = 3.0  # a common word before a name is often one thing's title, which says little about other text
PAIR_SMOOTHING = 60.0  # the weight of a word's plain frequency against the pairs seen, in occurrences
LEAST_GAIN = 0.3
TABLE_LOAD = 0.6


class Agreement:
    def __init__(self, counts: Counter[tuple[str, ...]]) -> None:
        self.labels = [*SPECIAL_ENDINGS, *sorted({label for pair in counts for label in pair} - set(SPECIAL_ENDINGS))]
        self.places = {label: place for place, label in enumerate(self.labels)}
        seen = np.zeros((len(self.labels), len(self.labels)))
        for (first, second), count in counts.items():
            seen[self.places[first], self.places[second]] = count
        expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / max(seen.sum(), 1)
        self.ratios = (seen + AGREEMENT_SMOOTHING) / (expected + AGREEMENT_SMOOTHING)
        # A change of language has its own price.
        self.ratios[self.places[FOREIGN], :] = self.ratios[:, self.places[FOREIGN]] = 1

    def packed(self) -> bytes:
        costs = np.clip(np.round((AGREEMENT_OFFSET - np.log(self.ratios)) * TICKS_PER_NAT), 0, 255)
        return bytes(costs.astype(np.uint8).tobytes() + bytes(-costs.size % 4))


def pack_pairs(
    tables: Tables, entries: Mapping[str, Entry], places: Mapping[str, int], endings: Mapping[str, int], agreement: Agreement
) -> tuple[bytes, dict[str, int]]:
    """The hashed table of gains, and each first word's price for being followed by a word of no listed pair."""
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
        mixed = (places[first] << 24 | places[second]) * PAIR_HASH % 2**64
        start = (mixed >> 40) * size >> 24
        slot = next((slot for slot in range(start, min(size, start + PAIR_PROBES)) if not cells[slot]), None)
        if gain >= LEAST_GAIN and slot is not None:
            cells[slot] = ticks(gain) << 24 | (mixed >> 16) & 0xFFFFFF | 1
    # At least one tick, because the lattice takes none to mean that the word begins no pair.
    return cells.tobytes(), {word: max(1, ticks(math.log((totals[word] + PAIR_SMOOTHING) / spare[word]))) for word in totals}
