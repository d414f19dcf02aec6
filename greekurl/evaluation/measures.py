"""The paper's four measures and their companions, averaged over URLs."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from greekurl.evaluation.matching import NEVER, Matching
from greekurl.evaluation.references import References

PAPER_MEASURES = ("title", "meta", "both", "either")
MEASURES = (*PAPER_MEASURES, "phrases", "title_recall")
RESAMPLES = 1000
LARGEST_BOOTSTRAP = 1000  # with more URLs, the interval is the one that the bootstrap tends to
WORST_MISSES = 25

Keywords = Callable[[Sequence[str]], Iterable[Sequence[str]]]  # of many URLs


class UrlScore(NamedTuple):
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
    """Takes rows in batches and keeps only counts. The first of `methods` is the headline."""

    def __init__(self, matcher: Matching, methods: Mapping[str, Keywords]) -> None:
        self._matcher, self._methods = matcher, methods
        self._values: defaultdict[tuple[str, str, str], Counter[float]] = defaultdict(Counter)
        self._keywords: Counter[str] = Counter()
        self._worst: list[tuple[float, int, int, dict[str, Any]]] = []
        self.rows = 0

    def add(self, rows: Sequence[References]) -> list[dict[str, UrlScore]]:
        keywords = {name: list(method([row.url for row in rows])) for name, method in self._methods.items()}
        words = {name: self._matcher.words(getattr(row, name) for row in rows) for name in ("title", "meta", "phrases")}
        scored = []
        for at, row in enumerate(rows):
            texts = {name: found[at] for name, found in words.items() if getattr(row, name).strip()}
            scored.append({name: score_url(self._matcher, found[at], texts) for name, found in keywords.items()})
            self._count(row, scored[-1])
        return scored

    def _count(self, row: References, scores: dict[str, UrlScore]) -> None:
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
