"""Count keywords by lemma, or URLs by category, overall or for each site."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from greekurl.classifying.classifier import Classifier
from greekurl.errors import InputError, UrlError
from greekurl.extraction.extractor import Extractor
from greekurl.files.numbers import parse_number
from greekurl.files.rows import Row, Unreadable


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


@dataclass(frozen=True)
class Counting:
    """A worker's job. A row's second cell, if it has one, is its weight."""

    extractor: Extractor
    by_site: bool
    decimal: str | None
    classifier: Classifier | None = None  # if given, categories are counted

    def __call__(self, rows: list[Row]) -> Tally:
        tally = Tally()
        for url, *cells in rows:
            tally.rows += 1
            try:
                if isinstance(url, Unreadable):
                    raise UrlError(url.cause)
                split = self.extractor.split(url)
                weight = parse_number(cells[0], self.decimal) if cells else 1.0
            except UrlError:
                tally.refused += 1
                continue
            except InputError as error:
                raise InputError(f"the weight of {url}: {error}") from error
            site = split.site if self.by_site else ""
            if self.classifier:
                counted = dict.fromkeys([self.classifier.classify(url).category or "?"], "")
            else:
                counted = {word.lemma: word.text for word in self.extractor.content_words(split)}
            for lemma, form in counted.items():
                tally.forms[site, lemma, form] += 1
                tally.weights[site, lemma] += weight
        self.extractor.flush()
        return tally
