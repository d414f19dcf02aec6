"""Counts of keywords by site. Those of many sites wait on disk, so memory does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from greekurl.files.spool import grouped

MOST_HELD = 200_000

Entry = tuple[str, str, str, int, float]  # a site, a lemma, a form of it, its number of URLs and their weight


class TopKeyword(NamedTuple):
    site: str
    lemma: str
    form: str  # the commonest
    urls: int
    weight: float


def _top_of_site(site: str, entries: Iterable[Entry], most: int) -> Iterator[TopKeyword]:
    forms, weights = defaultdict[str, dict[str, int]](dict), defaultdict[str, float](float)
    for _, lemma, form, count, weight in entries:
        forms[lemma][form] = forms[lemma].get(form, 0) + count
        weights[lemma] += weight
    ranked = sorted([(-weights[lemma], -sum(own.values()), lemma) for lemma, own in forms.items()])
    for weight, urls, lemma in ranked[: most or None]:
        yield TopKeyword(site, lemma, max(forms[lemma], key=forms[lemma].__getitem__), -urls, round(0 - weight, 6))


class Tally:
    def __init__(self) -> None:
        self.counts, self.weights = Counter[tuple[str, str, str]](), defaultdict[tuple[str, str, str], float](float)

    def add(self, entries: Iterable[Entry]) -> None:
        for site, lemma, form, count, weight in entries:
            self.counts[key := (site, lemma, form)] += count
            self.weights[key] += weight

    def entries(self) -> list[Entry]:
        return [(*key, count, self.weights[key]) for key, count in self.counts.items()]


def _merged(parts: Iterable[Iterable[Entry]]) -> Iterator[Entry]:
    """As far as memory allows."""
    tally = Tally()
    for part in parts:
        tally.add(part)
        if len(tally.counts) > MOST_HELD:
            yield from tally.entries()
            tally = Tally()
    yield from tally.entries()


def top_keywords(parts: Iterable[Iterable[Entry]], most: int) -> Iterator[TopKeyword]:
    """Site by site, in the order of their names. With `most` at 0, all."""
    for site, entries in grouped(_merged(parts), width=5, by_name=True):
        yield from _top_of_site(site, entries, most)
