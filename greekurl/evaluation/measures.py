"""The paper's four measures and their companions, averaged over URLs."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import msgspec

from greekurl.evaluation.intervals import Means
from greekurl.evaluation.matching import NEVER, Matching
from greekurl.evaluation.references import References

PAPER_MEASURES = ("title", "meta", "both", "either")
PAPER_FIGURES = {"title": 0.49, "meta": 0.43, "both": 0.33, "either": 0.6, "urls": 400}  # of its surface method, matched exactly
MEASURES = (*PAPER_MEASURES, "phrases", "title_recall")
WORST_MISSES = 25

Keywords = Callable[[Sequence[str]], Iterable[Sequence[str]]]  # of many URLs


class UrlScore(msgspec.Struct):
    keywords: Sequence[str]
    missed: list[str]  # found in neither the title nor the meta keywords, at any level
    shares: dict[str, dict[str, float]]  # by level and measure; a measure is absent if the row lacks its reference


def score_url(matcher: Matching, keywords: Sequence[str], texts: Mapping[str, list[str]]) -> UrlScore:
    """A URL with no keywords scores 0, so that saying nothing earns nothing."""
    found = {name: matcher.found_at(keywords, words) for name, words in texts.items()}
    given = [found[name] for name in ("title", "meta") if name in found]
    if given:
        found["either"] = list(map(min, zip(*given, strict=True)))
    if len(given) == 2:
        found["both"] = list(map(max, *given))
    if "title" in found:
        found["title_recall"] = matcher.found_at(matcher.content_words(texts["title"]), keywords)
    shares = {
        level: {name: sum(at <= rank for at in levels) / max(len(levels), 1) for name, levels in found.items()}
        for rank, level in enumerate(matcher.levels)
    }
    return UrlScore(keywords, [word for word, at in zip(keywords, found.get("either", ()), strict=False) if at == NEVER], shares)


class Experiment:
    """Takes rows in batches and keeps only sums. The first of `methods` is the headline."""

    def __init__(self, matcher: Matching, methods: Mapping[str, Keywords]) -> None:
        self._matcher, self._methods, self._first = matcher, methods, next(iter(methods))
        views = {"grid": (methods, MEASURES), "with_both": (methods, PAPER_MEASURES), "paired": ([*methods][1:], MEASURES)}
        self._series = [(view, *rest) for view, (names, own) in views.items() for rest in product(names, matcher.levels, own)]
        self._means, self._keywords = Means(), Counter[str]()
        self._worst: list[tuple[float, int, int, dict[str, Any]]] = []
        self.rows = 0

    def add(self, rows: Sequence[References], sites: Sequence[str]) -> list[dict[str, UrlScore]]:
        keywords = {name: list(method([row.url for row in rows])) for name, method in self._methods.items()}
        words = {name: self._matcher.words([getattr(row, name) for row in rows]) for name in ("title", "meta", "phrases")}
        scored = []
        for at, row in enumerate(rows):
            texts = {name: found[at] for name, found in words.items() if getattr(row, name).strip()}
            scored.append(scores := {name: score_url(self._matcher, found[at], texts) for name, found in keywords.items()})
            self._means.add(sites[at], [self._value(scores, *series) for series in self._series])
            self._count(row, scores)
        return scored

    def _value(self, scores: dict[str, UrlScore], view: str, method: str, level: str, measure: str) -> float | None:
        shares = scores[method].shares[level]
        if measure not in shares or (view == "with_both" and "both" not in shares):
            return None
        return scores[self._first].shares[level][measure] - shares[measure] if view == "paired" else shares[measure]

    def _count(self, row: References, scores: dict[str, UrlScore]) -> None:
        self.rows += 1
        self._keywords.update({name: len(score.keywords) for name, score in scores.items()})
        first = scores[self._first]
        if first.missed:
            miss = {"url": row.url, "title": row.title, "keywords": first.keywords, "missed": first.missed}
            heapq.heappush(self._worst, (len(first.missed) / len(first.keywords), len(first.missed), -self.rows, miss))
            if len(self._worst) > WORST_MISSES:
                heapq.heappop(self._worst)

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
