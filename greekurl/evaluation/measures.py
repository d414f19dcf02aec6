"""The paper's four measures and their companions, averaged over URLs."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from greekurl.evaluation.matching import NEVER, Matcher
from greekurl.evaluation.references import References

PAPER_MEASURES = ("title", "meta", "both", "either")
MEASURES = (*PAPER_MEASURES, "phrases", "title_recall")
RESAMPLES = 1000
LARGEST_BOOTSTRAP = 1000  # with more URLs, the interval is the one that the bootstrap tends to
WORST_MISSES = 25

Keywords = Callable[[str], Sequence[str]]


class UrlScore(NamedTuple):
    keywords: Sequence[str]
    missed: list[str]  # found in neither the title nor the meta keywords, at any level
    shares: dict[str, dict[str, float]]  # by level and measure; a measure is absent if the row lacks its reference


def score_url(matcher: Matcher, keywords: Sequence[str], row: References) -> UrlScore:
    """A URL with no keywords scores 0, so that saying nothing earns nothing."""
    texts = {"title": row.title, "meta": row.meta, "phrases": row.phrases}
    found = {name: matcher.found_at(keywords, matcher.words(text)) for name, text in texts.items() if text.strip()}
    given = [found[name] for name in ("title", "meta") if name in found]
    if given:
        found["either"] = list(map(min, zip(*given, strict=True)))
    if len(given) == 2:
        found["both"] = list(map(max, *given))
    if "title" in found:
        found["title_recall"] = matcher.found_at(matcher.content_words(row.title), keywords)
    shares = {
        level: {name: sum(at <= rank for at in levels) / max(len(levels), 1) for name, levels in found.items()}
        for rank, level in enumerate(matcher.levels)
    }
    return UrlScore(keywords, [word for word, at in zip(keywords, found.get("either", ()), strict=False) if at == NEVER], shares)


def mean_with_interval(counts: Counter[float]) -> dict[str, Any] | None:
    """The mean of values given with their counts, and its 95% bootstrap interval."""
    size = counts.total()
    if not size:
        return None
    mean = sum(value * count for value, count in counts.items()) / size
    if size > LARGEST_BOOTSTRAP:
        margin = 1.96 * (sum((value - mean) ** 2 * count for value, count in counts.items())) ** 0.5 / size
        low, high = max(0, mean - margin), min(1, mean + margin)
    else:
        values, pick = sorted(counts.elements()), random.Random(0).choices
        means = sorted(sum(pick(values, k=size)) / size for _ in range(RESAMPLES))
        low, high = means[RESAMPLES // 40], means[-RESAMPLES // 40 - 1]
    return {"share": round(mean, 4), "low": round(low, 4), "high": round(high, 4), "urls": size}


class Experiment:
    """Takes rows one at a time and keeps only counts. The first of `methods` is the headline."""

    def __init__(self, matcher: Matcher, methods: Mapping[str, Keywords]) -> None:
        self._matcher, self._methods = matcher, methods
        self._values: defaultdict[tuple[str, str, str], Counter[float]] = defaultdict(Counter)
        self._keywords: Counter[str] = Counter()
        self._worst: list[tuple[float, int, int, dict[str, Any]]] = []
        self.rows = 0

    def add(self, row: References) -> dict[str, UrlScore]:
        scores = {name: score_url(self._matcher, keywords(row.url), row) for name, keywords in self._methods.items()}
        self.rows += 1
        for name, score in scores.items():
            self._keywords[name] += len(score.keywords)
            for level, shares in score.shares.items():
                for measure, share in shares.items():
                    self._values[name, level, measure][share] += 1
        first = next(iter(scores.values()))
        if first.missed:
            miss = {"url": row.url, "title": row.title, "keywords": first.keywords, "missed": first.missed}
            heapq.heappush(self._worst, (len(first.missed) / len(first.keywords), len(first.missed), -self.rows, miss))
            if len(self._worst) > WORST_MISSES:
                heapq.heappop(self._worst)
        return scores

    def results(self) -> dict[str, Any]:
        grid: dict[str, Any] = {
            name: {
                level: {m: mean_with_interval(self._values[name, level, m]) for m in MEASURES} for level in self._matcher.levels
            }
            for name in self._methods
        }
        headline = next(iter(grid.values()))["exact"]
        return {
            **{measure: headline[measure] and headline[measure]["share"] for measure in PAPER_MEASURES},
            "urls": self.rows,
            "keywords_per_url": {name: round(self._keywords[name] / max(self.rows, 1), 2) for name in self._methods},
            "grid": grid,
            "worst_misses": [entry[-1] for entry in sorted(self._worst, reverse=True)],
        }
