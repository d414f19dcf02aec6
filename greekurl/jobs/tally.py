"""Counts of keywords by site. Those of many sites wait on disk, so memory does not grow with their number."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from greekurl.errors import GreekurlError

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


def top_keywords(parts: Iterable[Iterable[Entry]], most: int) -> Iterator[TopKeyword]:
    """Site by site, in the order of their names. With `most` at 0, all."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE entries (site, lemma, form, count, weight)")
            tally, insert = Tally(), "INSERT INTO entries VALUES (?, ?, ?, ?, ?)"
            for part in parts:
                tally.add(part)
                if len(tally.counts) > MOST_HELD:
                    database.executemany(insert, tally.entries())
                    tally = Tally()
            database.executemany(insert, tally.entries())
            for site, entries in groupby(database.execute("SELECT * FROM entries ORDER BY site, rowid"), itemgetter(0)):
                yield from _top_of_site(site, entries, most)
    except sqlite3.Error as error:
        raise GreekurlError(f"cannot keep the counts in a temporary file: {error}") from error
