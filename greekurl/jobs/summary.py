"""Count keywords by lemma, or URLs by category, overall or for each site."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.jobs.classify import Classify
from greekurl.reading.batch import LIKELY, WORDS
from greekurl.reading.results import Result
from greekurl.tables.numbers import parse_number
from greekurl.tables.rows import Row


class TopKeyword(NamedTuple):
    site: str
    lemma: str
    form: str  # the commonest
    urls: int
    weight: float


class Tally:
    def __init__(self) -> None:
        self.forms: Counter[tuple[str, str, str]] = Counter()  # site, lemma, form
        self.weights: defaultdict[tuple[str, str], float] = defaultdict(float)
        self.rows = self.refused = 0

    def merge(self, other: "Tally") -> None:
        self.forms.update(other.forms)
        for key, weight in other.weights.items():
            self.weights[key] += weight
        self.rows += other.rows
        self.refused += other.refused

    def top(self, most: int) -> Iterator[TopKeyword]:
        urls: Counter[tuple[str, str]] = Counter()
        commonest: dict[tuple[str, str], str] = {}
        for (site, lemma, form), count in self.forms.most_common():
            urls[site, lemma] += count
            commonest.setdefault((site, lemma), form)
        shown: Counter[str] = Counter()
        for key in sorted(urls, key=lambda key: (key[0], -self.weights[key], -urls[key], key[1])):
            shown[key[0]] += 1
            if not most or shown[key[0]] <= most:
                yield TopKeyword(*key, commonest[key], urls[key], round(self.weights[key], 6))


def counted_words(engine: Engine, result: Result) -> dict[str, str]:
    """Each keyword's lemma with its form. A site's name is in all its URLs, so it counts only where nothing else does."""
    words = engine.filter.content_words(result.words)
    own = words if engine.options.parts else [word for word in words if word.part != "host"] or words
    return {word.lemma: word.text for word in own}


@dataclass(frozen=True)
class Counting:
    """A worker's task. A row's second cell, if it has one, is its weight."""

    engine: Engine
    by_site: bool
    decimal: str | None
    classify: Classify | None = None  # if given, categories are counted

    def _weight(self, row: Row) -> float:
        try:
            return parse_number(row[1], self.decimal) if len(row) > 1 else 1.0
        except InputError as error:
            raise InputError(f"the weight of {row[0]}: {error}") from error

    def __call__(self, rows: Sequence[Row]) -> Tally:
        tally, readings = Tally(), self.engine.read([row[0] for row in rows], LIKELY if self.classify else WORDS)
        tally.rows, tally.refused = len(rows), len(readings.errors)
        if self.classify:
            counted = [{verdict.category or "?": ""} for verdict in self.classify.scorer.verdicts(readings)]
        else:
            counted = [counted_words(self.engine, result) for result in readings.results()]
        for row in readings.rows():
            site, weight = readings.site(row) if self.by_site else "", self._weight(rows[row])
            for lemma, form in counted[row].items():
                tally.forms[site, lemma, form] += 1
                tally.weights[site, lemma] += weight
        return tally
