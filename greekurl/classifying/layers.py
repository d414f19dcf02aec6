"""An output layer: a table's sums become each label's probability, and the words behind the best one its evidence."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from greekurl.classifying.features import Urls
from greekurl.classifying.table import Hits, WeightTable
from greekurl.engine.words import Integers, Reals, row_bounds

UNKNOWN = "?"  # the label of a name or a page that says nothing
NO_LABEL = -1  # of a row whose support is not wanted
MOST_EVIDENCE = 5
LEAST_SUPPORT, TELLING = 0.1, 1.0  # in log odds: for a word to be named, and for it to stand for the whole name
LEAST_SHARE = 0.2  # of the best word's support, for another to be named


class Labels:
    """Each label is a subcategory or a category alone, and those of a category stand together. `UNKNOWN` may be the last.

    A table has a column for each label. If there are subcategories, it then has one for each category, which its labels share.
    """

    def __init__(self, names: Sequence[str], parents: Sequence[str] = ()) -> None:
        self.names, self.is_nested = list(names), bool(parents)
        groups = [(name, len(list(own))) for name, own in groupby(parents or names)]
        self.categories = [name for name, _ in groups if name != UNKNOWN]
        self.parent = np.repeat(np.arange(len(groups)), [size for _, size in groups])
        self.firsts = np.searchsorted(self.parent, np.arange(len(groups)))
        self.width = len(names) + len(groups) * self.is_nested
        self.is_subcategory = np.array([name != parent for name, parent in zip(names, parents or names, strict=True)])
        own = [np.flatnonzero((self.parent == at) & self.is_subcategory) for at in range(len(groups))]
        # Each category's subcategories, repeated to fill its row, or else the category itself.
        self.subcategories = np.array(
            [
                np.resize(each if len(each) else first, max(1, *map(len, own)))
                for each, first in zip(own, self.firsts, strict=True)
            ]
        )

    def odds(self, sums: Reals) -> Reals:
        size = len(self.names)
        return sums[:, :size] + sums[:, size:].take(self.parent, 1) if self.is_nested else sums

    def by_category(self, shares: Reals) -> Reals:
        return np.add.reduceat(shares, self.firsts, axis=1)[:, : len(self.categories)]

    def columns(self, label: Integers) -> tuple[Integers, Integers]:
        return label, len(self.names) + self.parent[label] if self.is_nested else label


class Layer(NamedTuple):
    labels: Labels
    table: WeightTable
    bias: Reals  # for each column
    threshold: float = 0.0

    def odds(self, matched: Hits) -> Reals:
        sums = matched.sums(self.labels.width)
        sums += self.bias
        return self.labels.odds(sums)

    def support(self, urls: Urls, matched: Hits, label: Integers) -> Reals:
        return matched.support(*self.labels.columns(label), len(urls.source_rows))


def softmax(odds: Reals) -> Reals:
    shares: Reals = odds - odds.max(axis=1, keepdims=True)
    np.exp(shares, out=shares)
    shares *= 1 / shares.sum(axis=1, keepdims=True)
    return shares


def evidence_of(urls: Urls, support: Reals) -> list[tuple[str, ...]]:
    """Each row's most telling words. A host's whole name is among them only where none of its words tells."""
    count, rows, best = len(urls.words.lexemes), urls.source_rows, np.zeros(urls.size)
    support[count + rows[:count][urls.in_host & (support[:count] >= TELLING)]] = 0
    at = np.flatnonzero(support >= LEAST_SUPPORT)
    np.maximum.at(best, rows[at], support[at])
    at = at[support[at] >= LEAST_SHARE * best[rows[at]]]
    at = at[np.lexsort((-support[at], rows[at]))]
    texts, bounds = tuple(urls.texts(at)), pairwise(row_bounds(rows[at], urls.size).tolist())
    return [
        texts[start:end] if end < start + 2 else tuple(dict.fromkeys(texts[start:end]))[:MOST_EVIDENCE] for start, end in bounds
    ]
