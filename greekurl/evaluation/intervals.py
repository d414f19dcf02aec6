"""Means over URLs, with intervals that resample whole sites, since the URLs of one site are alike."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

RESAMPLES = 1000
LARGEST_BOOTSTRAP = 1000  # with more sites, the interval is the one that the bootstrap tends to


@lru_cache(4)
def _draws(repeats: tuple[int, ...]) -> Any:
    """Most series have the same units, and so share their resamples."""
    return np.random.default_rng(0).multinomial(sum(repeats), np.array(repeats) / sum(repeats), RESAMPLES).astype(float)


def _interval(sums: Any, sizes: Any, repeats: Any) -> tuple[float, float]:
    """Each unit has a sum of values and a number of them, and there are `repeats` units like it."""
    units, mean = repeats.sum(), (sums @ repeats) / (sizes @ repeats)
    if units > LARGEST_BOOTSTRAP:
        margin = 1.96 * np.sqrt((sums - mean * sizes) ** 2 @ repeats) / (sizes @ repeats)
        return max(mean - margin, (sums / sizes).min()), min(mean + margin, (sums / sizes).max())
    drawn = _draws(tuple(repeats.tolist()))
    low, high = np.quantile((drawn @ sums) / (drawn @ sizes), [0.025, 0.975])
    return low, high


class Means:
    """Several series at once. If all the URLs are of one site, they are resampled themselves."""

    def __init__(self) -> None:
        self.sites: dict[str, Any] = {}  # a row of sums and a row of counts
        self._of_one_site = defaultdict[int, Counter[float]](Counter)
        self._stacked: Any = None

    def add(self, sites: Sequence[str], values: Any) -> None:
        """`values` has a row for each URL and a column for each series, with NaN where the URL has none."""
        is_given, self._stacked = ~np.isnan(values), None
        for site, row in zip(sites, np.stack([np.where(is_given, values, 0), is_given], axis=1), strict=True):
            self.sites[site] = self.sites.get(site, 0) + row
        for series, column in enumerate(values.T if len(self.sites) == 1 else ()):
            self._of_one_site[series].update(column[is_given[:, series]].tolist())

    def mean(self, series: int) -> dict[str, Any] | None:
        """With no interval if one site among several has the series."""
        if self._stacked is None:
            self._stacked = np.array([self.sites[site] for site in sorted(self.sites)])
        sums, sizes = self._stacked[self._stacked[:, 1, series] > 0, :, series].T
        if not len(sums):
            return None
        found = {
            "share": round(sums.sum() / sizes.sum(), 4),
            "low": None,
            "high": None,
            "urls": int(sizes.sum()),
            "sites": len(sums),
        }
        if len(self.sites) == 1:
            given = sorted(self._of_one_site[series].items())
            sums, repeats = np.array([value for value, _ in given]), np.array([count for _, count in given])
            found["low"], found["high"] = _interval(sums, np.ones(len(sums)), repeats)
        elif len(sums) > 1:
            found["low"], found["high"] = _interval(sums, sizes, np.ones(len(sums), int))
        return {name: round(float(value), 4) if isinstance(value, float) else value for name, value in found.items()}
