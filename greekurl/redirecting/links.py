"""Pairs of an old page and a new one, with their features."""

from collections.abc import Container, Mapping
from typing import NamedTuple

import numpy as np

from greekurl.engine.words import Integers, Mask, Reals

Weights = Mapping[str, float]
CONTENDERS = 5  # of an old page's candidates, that are kept once their words are scored


class Links(NamedTuple):
    """In the order of their old pages."""

    old: Integers
    new: Integers
    fit: Reals  # the mean of the shares that each has of the other
    odds: Reals  # what the features that are no longer in `values` add to the log odds
    values: dict[str, Reals]

    def folded(self, weights: Weights, kept: Container[str] = ()) -> "Links":
        """With only some features' values, which take most of a large site's memory."""
        odds = self.odds.copy()
        for name in (name for name in self.values if name not in kept):
            odds += np.multiply(self.values[name], weights[name], dtype=float)
        return self._replace(odds=odds, values={name: column for name, column in self.values.items() if name in kept})

    def shares(self, weights: Weights) -> Reals:
        """Each pair's probability, against the old page's other candidates and its having none."""
        odds = np.exp(np.minimum(self.folded(weights).odds, 50))
        return np.asarray(odds / (1 + np.bincount(self.old, odds))[self.old])

    def has_any(self, *names: str) -> Mask:
        return np.asarray(np.logical_or.reduce([self.values[name] for name in names if name in self.values]))

    def contenders(self, weights: Weights) -> "Links":
        """Without the pairs that could neither win nor be shown."""
        is_kept = (_ranks(self.old, self.shares(weights)) < CONTENDERS) | (_ranks(self.old, self.fit) < 2)
        old, new, fit, odds = (column[is_kept] for column in self[:4])
        return Links(old, new, fit, odds, {name: column[is_kept] for name, column in self.values.items()})


def _ranks(groups: Integers, values: Reals) -> Integers:
    """Each value's place in its group, the greatest first. The groups are in order."""
    ranks = np.empty(len(groups), int)
    ranks[np.lexsort((-values.round(6), groups))] = np.arange(len(groups)) - np.searchsorted(groups, groups)
    return ranks


def joined(parts: list[Links]) -> Links:
    """With the features that the last part has. It empties the parts, one feature at a time."""
    order = np.argsort(np.concatenate([part.old for part in parts]), kind="stable")
    old, new, fit, odds = (np.concatenate(column)[order] for column in zip(*(part[:4] for part in parts), strict=True))
    return Links(
        old,
        new,
        fit,
        odds,
        {name: np.concatenate([part.values.pop(name) for part in parts])[order] for name in [*parts[-1].values]},
    )


def best_of_others(groups: Integers, values: Reals) -> Reals:
    """For each value, the greatest of the others in its group, or 0 if that is more."""
    first, second = np.zeros((2, groups.max(initial=0) + 1), values.dtype)
    np.maximum.at(first, groups, values)
    is_first = values >= first[groups]
    np.maximum.at(second, groups, np.where(is_first, 0, values))
    is_alone = np.bincount(groups, is_first)[groups] == 1
    return np.asarray(np.where(is_first & is_alone, second[groups], first[groups]))
