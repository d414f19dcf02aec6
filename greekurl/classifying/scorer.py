"""Add up what a URL's words say for each category, for one URL or for all those of a site."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from greekurl.classifying.category_model import CategoryModel
from greekurl.classifying.features import Clue, clue_features, url_clues
from greekurl.errors import UrlError
from greekurl.extraction.engine import Engine
from greekurl.extraction.extractor import Extractor, engine_of

MOST_EVIDENCE = 5
LEAST_EVIDENCE = 0.2  # in log odds, for a word to be named
LEAST_SCORE_SHOWN = 0.005
MOST_REMEMBERED = 200_000
# A site's pages are not independent witnesses: n of them count as n to this power, up to a limit.
POOLING_POWER, MOST_POOLED = 0.75, 25
MOST_WORDS_OF_SITE = 400

Vector = Sequence[float]


class Verdict(msgspec.Struct, frozen=True, gc=False):
    """`category` is None when the classifier abstains. `scores` are probabilities, best first, without the negligible."""

    url: str
    category: str | None = None
    scores: dict[str, float] = {}
    evidence: tuple[str, ...] = ()
    error: str | None = None


class Finding(NamedTuple):
    """What a URL's words add to each category's score."""

    site: str
    in_host: dict[str, Vector]
    elsewhere: dict[str, Vector]


class _Pool:
    """One site's findings so far."""

    def __init__(self) -> None:
        self.urls = 0
        self.in_host: dict[str, Vector] = {}
        self.elsewhere: dict[str, Vector] = {}

    def add(self, finding: Finding) -> None:
        self.urls += 1
        for held, words in ((self.in_host, finding.in_host), (self.elsewhere, finding.elsewhere)):
            for word, vector in words.items():
                key = word if word in held or len(held) < MOST_WORDS_OF_SITE else ""
                held[key] = [a + b for a, b in zip(held[key], vector, strict=True)] if key in held else vector

    def words(self) -> list[tuple[str, Vector]]:
        """The mean of the hosts, and the mean of the rest made stronger as pages add up."""
        scales = ((self.in_host, 1 / self.urls), (self.elsewhere, min(self.urls, MOST_POOLED) ** POOLING_POWER / self.urls))
        return [(word, [scale * value for value in vector]) for held, scale in scales for word, vector in held.items()]


class Scorer:
    def __init__(self, model: CategoryModel, extractor: Extractor, threshold: float | None = None) -> None:
        self.model, self.extractor = model, extractor
        self.threshold = model.threshold if threshold is None else threshold
        self._has_pairs = any(" " in entry for entry in model.vocabulary)
        self._vectors: dict[tuple[str, ...], Vector] = {}

    def _vector(self, clue: Clue, engine: Engine) -> Vector:
        """Empty for a clue that says nothing."""
        model = self.model
        scale = model.parts.get("path" if clue.part == "section" else clue.part, 0)
        features = clue_features(clue, model.vocabulary, engine) if scale else ()
        rows = [[scale * value * weight for weight in model.weights[name]] for name, value in features if name in model.weights]
        if len(self._vectors) >= MOST_REMEMBERED:
            self._vectors.clear()
        vector = self._vectors[clue] = tuple(map(sum, zip(*rows, strict=True)))
        return vector

    def examine(self, url: str) -> Finding:
        engine = engine_of(self.extractor)
        split = engine.splitter.split(url)
        finding = Finding(split.site, {}, {})
        for clue, share in url_clues(engine, split, self._has_pairs):
            vector = self._vectors.get(clue)
            if vector is None:
                vector = self._vector(Clue(*clue), engine)
            if vector:
                words = finding.in_host if clue[3] == "host" else finding.elsewhere
                if share < 0.95:
                    vector = [share * value for value in vector]
                held = words.get(clue[0])
                words[clue[0]] = [a + b for a, b in zip(held, vector, strict=True)] if held else vector
        return finding

    def verdict(self, url: str, words: list[tuple[str, Vector]]) -> Verdict:
        totals = list(map(sum, zip(self.model.bias, *[vector for _, vector in words], strict=True)))
        top = max(totals)
        best = totals.index(top)
        odds = [math.exp(total - top) for total in totals]
        whole = sum(odds)
        least = LEAST_SCORE_SHOWN * whole
        ranked = sorted([(-each, name) for each, name in zip(odds, self.model.categories, strict=True) if each >= least])
        support = sorted([(-vector[best], word) for word, vector in words if vector[best] >= LEAST_EVIDENCE and word])
        category = self.model.categories[best] if support and 1 / whole >= self.threshold else None
        evidence = tuple({word: None for _, word in support[:MOST_EVIDENCE]})
        return Verdict(url, category, {name: round(-each / whole, 3) for each, name in ranked}, evidence)

    def findings(self, urls: Iterable[str]) -> Iterator[Finding | Verdict]:
        for url in urls:
            try:
                yield self.examine(url)
            except UrlError as error:
                yield Verdict(url, error=str(error))

    def pool(self, findings: Iterable[Finding | Verdict]) -> Iterator[Verdict]:
        pools: dict[str, _Pool] = {}
        for finding in findings:
            if isinstance(finding, Verdict):
                yield finding
            else:
                pools.setdefault(finding.site, _Pool()).add(finding)
        for site, pool in pools.items():
            yield self.verdict(site, pool.words())
