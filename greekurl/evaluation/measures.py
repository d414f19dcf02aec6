"""The paper's four measures and their companions, averaged over URLs."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import isnan
from typing import Any, NamedTuple

import msgspec
import numpy as np

from greekurl.engine.words import Integers, Mask, Reals
from greekurl.evaluation.intervals import Means
from greekurl.evaluation.matching import NEVER, Groups, Matching, Rows
from greekurl.evaluation.references import References
from greekurl.reading.paper_methods import merged

PAPER_MEASURES = ("title", "meta", "both", "either")
PAPER_FIGURES = {"title": 0.49, "meta": 0.43, "both": 0.33, "either": 0.6, "urls": 400}  # of its surface method, matched exactly
MEASURES = (*PAPER_MEASURES, "phrases", "title_recall")
WORST_MISSES = 25

Keywords = Callable[[Sequence[str]], Iterable[Groups]]  # of many URLs


class UrlScore(msgspec.Struct):
    keywords: Sequence[str]
    missed: list[str]  # found in neither the title nor the meta keywords, at any level
    shares: dict[str, dict[str, float]]  # by level and measure; a measure is absent if the row lacks its reference


class ReferenceWords(NamedTuple):
    """A batch's references: the words of each kind, and whether each row has that kind."""

    words: dict[str, Rows]
    has: dict[str, Mask]
    title_words: Rows


class Scores:
    """One method's, on a batch. `shares` are by row, level and measure, and NaN where the row lacks the reference."""

    def __init__(self, matcher: Matching, keywords: list[Groups], texts: ReferenceWords) -> None:
        own, has = matcher.distinct(keywords), texts.has.copy()
        self._levels, self._keywords, self._words, self._numbers = matcher.levels, keywords, own.words, matcher.numbering()
        self.sizes, found = own.sizes, {name: matcher.found_in(own, words) for name, words in texts.words.items()}
        found |= {"either": np.minimum(found["title"], found["meta"]), "both": np.maximum(found["title"], found["meta"])}
        has |= {"either": has["title"] | has["meta"], "both": has["title"] & has["meta"], "title_recall": has["title"]}
        found["title_recall"] = matcher.found_in(texts.title_words, own)
        sizes = dict.fromkeys(found, self.sizes) | {"title_recall": texts.title_words.sizes}
        shares = [np.where(has[name][:, None], self._shares(found[name], sizes[name]), np.nan) for name in MEASURES]
        self.shares, self._starts = np.stack(shares, axis=2), np.cumsum(self.sizes) - self.sizes
        self._is_missed = (found["either"] == NEVER) & np.repeat(has["either"], self.sizes)
        self.misses = np.bincount(np.repeat(np.arange(len(keywords)), self.sizes), self._is_missed, len(keywords))

    def _shares(self, found: Integers, sizes: Integers) -> Reals:
        """A URL with no keywords scores 0, so that saying nothing earns nothing."""
        cells = np.repeat(np.arange(len(sizes)), sizes) * (NEVER + 1) + found
        counts = np.bincount(cells, minlength=len(sizes) * (NEVER + 1)).reshape(-1, NEVER + 1).cumsum(axis=1)
        return np.asarray(counts[:, : len(self._levels)] / np.maximum(sizes, 1)[:, None])

    def of_row(self, row: int) -> UrlScore:
        keywords, own = merged(self._keywords[row]), slice(self._starts[row], self._starts[row] + self.sizes[row])
        lacking = set(self._words[own][self._is_missed[own]].tolist())
        missed = [keyword for keyword in keywords if self._numbers[keyword] in lacking]
        named = (
            {name: share for name, share in zip(MEASURES, shares, strict=True) if not isnan(share)}
            for shares in self.shares[row].tolist()
        )
        return UrlScore(keywords, missed, dict(zip(self._levels, named, strict=True)))


class Experiment:
    """Takes rows in batches and keeps only sums. The first of `methods` is the headline."""

    def __init__(self, matcher: Matching, methods: Mapping[str, Keywords]) -> None:
        self._matcher, self._methods, self._first = matcher, methods, next(iter(methods))
        views = {"grid": (methods, MEASURES), "with_both": (methods, PAPER_MEASURES), "paired": ([*methods][1:], MEASURES)}
        self._series = [(view, *rest) for view, (names, own) in views.items() for rest in product(names, matcher.levels, own)]
        self._means, self._keywords = Means(), Counter[str]()
        self._worst: list[tuple[float, int, int, dict[str, Any]]] = []
        self.rows = 0

    def _texts(self, rows: Sequence[References]) -> ReferenceWords:
        matcher, given = self._matcher, {name: [getattr(row, name) for row in rows] for name in ("title", "meta", "phrases")}
        words = {name: matcher.words(own) if any(own) else [list[str]()] * len(own) for name, own in given.items()}
        has = {name: np.array([bool(text.strip()) for text in own], bool) for name, own in given.items()}
        title_words = matcher.numbered(list(map(matcher.content_words, words["title"])))
        return ReferenceWords({name: matcher.numbered(own) for name, own in words.items()}, has, title_words)

    def add(self, rows: Sequence[References], sites: Sequence[str]) -> Iterator[dict[str, UrlScore]]:
        """Count the rows. Their own scores are made as they are taken."""
        self._matcher.tidy()
        urls, texts = [row.url for row in rows], self._texts(rows)
        scores = {name: Scores(self._matcher, list(method(urls)), texts) for name, method in self._methods.items()}
        grid = np.stack([own.shares for own in scores.values()], axis=1)
        with_both = np.where(np.isnan(grid[..., MEASURES.index("both"), None]), np.nan, grid[..., : len(PAPER_MEASURES)])
        if rows:
            views = (grid, with_both, grid[:, :1] - grid[:, 1:])
            self._means.add(sites, np.hstack([view.reshape(len(rows), -1) for view in views]))
        self._keywords.update({name: int(own.sizes.sum()) for name, own in scores.items()})
        self._keep_worst(rows, scores[self._first])
        self.rows += len(rows)
        return ({name: own.of_row(at) for name, own in scores.items()} for at in range(len(rows)))

    def _keep_worst(self, rows: Sequence[References], scores: Scores) -> None:
        for at in np.flatnonzero(scores.misses).tolist():
            rank = (float(scores.misses[at] / scores.sizes[at]), int(scores.misses[at]), -self.rows - at)
            if len(self._worst) < WORST_MISSES or rank > self._worst[0][:3]:
                own = scores.of_row(at)
                miss = {"url": rows[at].url, "title": rows[at].title, "keywords": own.keywords, "missed": own.missed}
                (heapq.heappush if len(self._worst) < WORST_MISSES else heapq.heappushpop)(self._worst, (*rank, miss))

    def by_site(self) -> list[dict[str, Any]]:
        """The headline's exact shares, which are the first series."""
        rows = []
        for site, (sums, sizes) in self._means.sites.items():
            shares = {name: round(float(sums[at] / sizes[at]), 3) if sizes[at] else None for at, name in enumerate(MEASURES)}
            rows.append({"site": site, "urls": int(sizes.max()), **shares})
        return sorted(rows, key=lambda row: (-row["urls"], row["site"]))

    def results(self) -> dict[str, Any]:
        views: dict[str, Any] = {"grid": {}, "with_both": {}, "paired": {}}
        for at, (view, method, level, measure) in enumerate(self._series):
            views[view].setdefault(method, {}).setdefault(level, {})[measure] = self._means.mean(at)
        headline = views["grid"][self._first]["exact"]
        return {
            **{measure: headline[measure] and headline[measure]["share"] for measure in PAPER_MEASURES},
            "urls": self.rows,
            "sites": len(self._means.sites),
            "keywords_per_url": {name: round(self._keywords[name] / max(self.rows, 1), 2) for name in self._methods},
            **views,
            "worst_misses": [entry[-1] for entry in sorted(self._worst, reverse=True)],
        }
