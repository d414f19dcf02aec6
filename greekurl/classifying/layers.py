"""An output layer: a table's sums become each label's probability."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from greekurl.classifying.features import Features
from greekurl.classifying.kernel.ranking import Ranker
from greekurl.classifying.kernel.weights import Hits, Weights
from greekurl.classifying.table import WeightTable
from greekurl.engine.words import Reals

UNKNOWN = "?"  # the label of a name or a page that says nothing
NO_LABEL = -1  # of a row whose support is not wanted


class Likeliest(NamedTuple):
    """For each row: its likeliest category, that one's likeliest label, and the rest as a verdict has them."""

    category: list[int]
    label: list[int]
    score: list[float]
    scores: list[dict[str, float]]
    is_specific: list[bool]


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
        self._ranker = Ranker(self.categories, [*self.firsts.tolist(), len(names)], self.is_subcategory.tolist())

    def odds(self, sums: Reals) -> Reals:
        size = len(self.names)
        return sums[:, :size] + sums[:, size:].take(self.parent, 1) if self.is_nested else sums

    def by_category(self, shares: Reals) -> Reals:
        return np.add.reduceat(shares, self.firsts, axis=1)[:, : len(self.categories)]

    def likeliest(self, shares: Reals, with_scores: bool = True) -> Likeliest:
        return Likeliest(*self._ranker.likeliest(np.ascontiguousarray(shares), with_scores))


class Layer:
    """`bias` has a weight for each column."""

    def __init__(self, labels: Labels, table: WeightTable, bias: Any, threshold: float = 0.0) -> None:
        self.labels, self.threshold, self.bias = labels, threshold, labels.odds(np.array([bias], float))[0]
        self._weights = Weights(table, self.bias.tolist(), (len(labels.names) + labels.parent).tolist() * labels.is_nested)

    def matched(self, features: Features) -> Hits:
        hits: Hits = self._weights.matched(*features)
        return hits
