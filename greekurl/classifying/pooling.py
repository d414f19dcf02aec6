"""One verdict for each site, from its name and the subjects of all its pages.

Each kind of site has its usual mixture of subjects, and a page's scores say how well it fits each mixture. So a newspaper's
pages on many subjects agree with each other, and one odd page cannot outvote the rest.
"""

import math
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
import numpy as np

from greekurl.classifying.verdict_rules import verdict_rules
from greekurl.classifying.verdicts import Flagged, Verdict
from greekurl.engine.threads import chunks_of
from greekurl.errors import GreekurlError

ON_SUBJECT = 0.8  # the share of a site's pages that are on its usual subjects
NAME_WEIGHT = 0.7  # of the name's log odds, beside pages
PAGES_POWER = 0.75  # pages are not independent witnesses: n of them count as n to this power
LEAST_SCORE, LEAST_SHOWN = 0.003, 0.005
MOST_EVIDENCE, MOST_PAGES = 5, 3
SITES_AT_ONCE = 256


class Finding(NamedTuple):
    """A page's verdict, packed to be stored."""

    site: str
    packed: bytes


def finding_of(site: str, host: str, verdict: Verdict) -> Finding:
    return Finding(site, msgspec.msgpack.encode((host, verdict)))


class _Group:
    """The pages that one word decided."""

    def __init__(self) -> None:
        self.count, self.scores, self.best = 0, Counter[str](), (0.0, "")


class _Pool:
    def __init__(self, site: str, pages: Iterable[tuple[str, Verdict]]) -> None:
        self.site, self.groups, hosts = site, dict[str, _Group](), Counter[str]()
        self.reasons, self.counts, self.examples = dict[str, str](), Counter[str](), dict[str, list[str]]()
        self.is_listed = True
        for host, page in pages:
            hosts[host] += 1
            self.is_listed &= page.source == "directory"
            self._add(page)
        self.urls, self.host = hosts.total(), min(hosts, key=lambda host: (-hosts[host], host))

    def _add(self, page: Verdict) -> None:
        for name, reason in page.reasons.items():
            self.reasons.setdefault(name, reason)
            self.counts[name] += 1
            self.examples.setdefault(name, []).extend([page.url] * (self.counts[name] <= MOST_PAGES))
        if page.evidence:
            group = self.groups.get(page.evidence[0]) or self.groups.setdefault(page.evidence[0], _Group())
            group.count += 1
            group.scores.update(page.scores)
            group.best = min(group.best, (-max(page.scores.values()), page.url))


def _pools(findings: Iterable[Finding]) -> Iterator[_Pool]:
    """In the order of their first URLs. The pages wait on disk, so memory does not grow with the number of sites."""
    unpack = msgspec.msgpack.Decoder(tuple[str, Verdict]).decode
    try:
        with closing(sqlite3.connect("", check_same_thread=False)) as database:
            database.execute("CREATE TABLE pages (site TEXT, packed BLOB)")
            database.executemany("INSERT INTO pages VALUES (?, ?)", findings)
            rows = database.execute("SELECT site, packed FROM pages ORDER BY min(rowid) OVER (PARTITION BY site), rowid")
            yield from (_Pool(site, (unpack(packed) for _, packed in own)) for site, own in groupby(rows, itemgetter(0)))
    except sqlite3.Error as error:
        raise GreekurlError(f"cannot keep the pages in a temporary file: {error}") from error


class Pooling:
    """`subjects` are those of the pages' verdicts. `name_verdicts` judges hosts, where a page's verdict has left its host out."""

    def __init__(
        self,
        categories: Sequence[str],
        subjects: Sequence[str],
        threshold: float,
        iab: Mapping[str, tuple[str, ...]],
        name_verdicts: Callable[[list[str]], list[Verdict]] | None = None,
    ) -> None:
        self._categories, self._threshold, self._iab, self._name_verdicts = categories, threshold, iab, name_verdicts
        self._subjects = {subject: at for at, subject in enumerate(subjects)}
        usual = np.zeros((len(subjects), len(categories)))
        for column, category in enumerate(categories):
            own = verdict_rules().pages_of.get(category, (category,)) if name_verdicts else (category,)
            for subject in own:
                usual[self._subjects[subject], column] += 1 / len(own)
        self._fit = ON_SUBJECT * len(subjects) * usual + 1 - ON_SUBJECT

    def _support(self, groups: Sequence[_Group]) -> Any:
        """Each group's log odds for each category. A word that decides many pages counts less each time."""
        shares = np.zeros((len(groups), len(self._subjects)))
        for row, group in enumerate(groups):
            for subject, total in group.scores.items():
                shares[row, self._subjects.get(subject, slice(None))] = total
        counts = np.array([1 + math.log(group.count) for group in groups])
        fits = np.log(shares / shares.sum(axis=1, keepdims=True) @ self._fit)
        return fits * (counts * counts.sum() ** (PAGES_POWER - 1))[:, None]

    def _judged(self, pool: _Pool, name: Verdict) -> Verdict:
        words = sorted(pool.groups)
        support = self._support([pool.groups[word] for word in words])
        odds = support.sum(axis=0)
        if name.evidence:
            odds += NAME_WEIGHT * np.log([name.scores.get(category, LEAST_SCORE) for category in self._categories])
        shares = np.exp(odds - odds.max())
        shares /= shares.sum()
        best, *_ = order = np.argsort(-shares, kind="stable")
        scores = {self._categories[at]: round(float(shares[at]), 3) for at in order if shares[at] >= LEAST_SHOWN or at == best}
        telling = [words[at] for at in np.argsort(-support[:, best], kind="stable")[:MOST_EVIDENCE] if support[at, best] > 0]
        of_name = name.evidence[:1] if next(iter(name.scores), None) == self._categories[best] else ()
        category = self._categories[best] if shares[best] >= self._threshold and (telling or of_name) else None
        pages = tuple(pool.groups[word].best[1] for word in telling[:MOST_PAGES])
        return Verdict("", category, scores, tuple(dict.fromkeys((*of_name, *telling)))[:MOST_EVIDENCE], pages=pages)

    def _verdict(self, pool: _Pool, name: Verdict) -> Verdict:
        if pool.is_listed and not self._name_verdicts:  # the user's directory may have a category that the model lacks
            host, group = min(pool.groups.items(), key=lambda item: (-item[1].count, item[0]))
            category = max(group.scores, key=group.scores.__getitem__)
            name = Verdict("", category, {category: 1.0}, (host,), source="directory")
        verdict = self._judged(pool, name) if pool.groups and name.source != "directory" else name
        reasons, rules = name.reasons | pool.reasons, verdict_rules()
        return msgspec.structs.replace(
            verdict,
            url=pool.site,
            error=None,
            iab=self._iab.get(verdict.category or "", ()),
            flags=tuple(flag for flag in rules.flags if flag in reasons),
            sensitive=tuple(topic for topic in rules.sensitive if topic in reasons),
            reasons=reasons,
            urls=pool.urls,
            flagged={each: Flagged(pool.counts[each] or pool.urls, tuple(pool.examples.get(each, ()))) for each in reasons},
        )

    def verdicts(self, findings: Iterable[Finding]) -> Iterator[Verdict]:
        for pools in chunks_of(_pools(findings), SITES_AT_ONCE):
            names = self._name_verdicts([pool.host for pool in pools]) if self._name_verdicts else [Verdict("")] * len(pools)
            yield from map(self._verdict, pools, names)
