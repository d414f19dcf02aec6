"""One verdict for each site, from its name and the subjects of all its pages.

Each kind of site has its usual mixture of subjects, and a page's scores say how well it fits each mixture. So a newspaper's
pages on many subjects agree with each other, and one odd page cannot outvote the rest.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

import msgspec
import numpy as np

from greekurl.classifying.verdict_rules import verdict_rules
from greekurl.classifying.verdicts import Flagged, Verdict
from greekurl.engine.threads import chunks_of
from greekurl.files.spool import grouped

ON_SUBJECT = 0.8  # the share of a site's pages that are on its usual subjects
NAME_WEIGHT = 0.7  # of the name's log odds, beside pages
PAGES_POWER = 0.75  # pages are not independent witnesses: n of them count as n to this power
LEAST_SCORE, LEAST_SHOWN = 0.003, 0.005
MOST_EVIDENCE, MOST_PAGES = 5, 3
SITES_AT_ONCE = 256
_NO_NAME, _UNFLAGGED = Verdict(""), Flagged(0, ())


class Finding(NamedTuple):
    """A page's verdict, packed to be stored."""

    site: str
    packed: bytes


def finding_of(site: str, host: str, verdict: Verdict) -> Finding:
    return Finding(site, msgspec.msgpack.encode((host, verdict)))


class _Group(msgspec.Struct, gc=False):
    """The pages that one word decided."""

    scores: dict[str, float]
    best: tuple[float, str]
    count: int = 1


class _Pool:
    def __init__(self, site: str, pages: Iterable[tuple[str, Verdict]]) -> None:
        self.site, self.urls, self.is_listed = site, 0, True
        self.groups: dict[str, _Group] = {}
        self.reasons: dict[str, str] = {}
        self.flagged: dict[str, Flagged] = {}
        hosts: dict[str, int] = {}
        for host, page in pages:
            hosts[host], self.urls = hosts.get(host, 0) - 1, self.urls + 1
            self.is_listed &= page.source == "directory"
            self._add(page)
        self.host = min(zip(hosts.values(), hosts, strict=True))[1]  # the commonest

    def _add(self, page: Verdict) -> None:
        for name, reason in page.reasons.items():
            self.reasons.setdefault(name, reason)
            before = self.flagged.get(name, _UNFLAGGED)
            self.flagged[name] = Flagged(before.urls + 1, (*before.pages, page.url)[:MOST_PAGES])
        if not page.evidence:
            return
        best = (-max(page.scores.values()), page.url)
        if group := self.groups.get(page.evidence[0]):
            group.count, group.best = group.count + 1, min(group.best, best)
            for subject, score in page.scores.items():
                group.scores[subject] = group.scores.get(subject, 0) + score
        else:
            self.groups[page.evidence[0]] = _Group(page.scores, best)


def _pools(findings: Iterable[Finding]) -> Iterator[_Pool]:
    """In the order of their first URLs."""
    unpack = msgspec.msgpack.Decoder(tuple[str, Verdict]).decode
    return (_Pool(site, (unpack(packed) for _, packed in own)) for site, own in grouped(findings, width=2, by_name=False))


def _as_listed(pool: _Pool) -> Verdict:
    """The user's directory may have a category that the model lacks."""
    host, group = min(pool.groups.items(), key=lambda item: (-item[1].count, item[0]))
    category = max(group.scores, key=group.scores.__getitem__)
    return Verdict("", category, {category: 1.0}, (host,), source="directory")


def _matrix(rows: Sequence[Mapping[str, float]], columns: Mapping[str, int], missing: float) -> Any:
    """A key that has no column fills its row."""
    matrix = np.full((len(rows), len(columns) + 1), missing)
    places = np.fromiter(map(columns.get, chain.from_iterable(rows), repeat(-1)), int)
    matrix[np.repeat(np.arange(len(rows)), list(map(len, rows))), places] = list(
        chain.from_iterable(row.values() for row in rows)
    )
    return np.where(matrix[:, -1:] != missing, matrix[:, -1:], matrix[:, :-1])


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
        self._columns = {category: at for at, category in enumerate(categories)}
        usual = np.zeros((len(subjects), len(categories)))
        for column, category in enumerate(categories):
            own = verdict_rules().pages_of.get(category, (category,)) if name_verdicts else (category,)
            for subject in own:
                usual[self._subjects[subject], column] += 1 / len(own)
        self._fit = ON_SUBJECT * len(subjects) * usual + 1 - ON_SUBJECT

    def _support(self, groups: Sequence[_Group], firsts: Any) -> Any:
        """Each group's log odds for each category. A word that decides many pages counts less each time."""
        shares = _matrix([group.scores for group in groups], self._subjects, 0.0)
        counts = 1 + np.log([group.count for group in groups])
        of_site = np.repeat(np.add.reduceat(counts, firsts[:-1]), np.diff(firsts))
        return np.log(shares / shares.sum(axis=1, keepdims=True) @ self._fit) * (counts * of_site ** (PAGES_POWER - 1))[:, None]

    def _judged(self, pools: Sequence[_Pool], names: Sequence[Verdict]) -> Iterator[Verdict]:
        """Many sites at once, since most are too small to be worth a call of NumPy. Each has some groups."""
        words = [sorted(pool.groups) for pool in pools]
        firsts = np.cumsum([0, *map(len, words)])
        support = self._support([pool.groups[word] for pool, own in zip(pools, words, strict=True) for word in own], firsts)
        of_names = _matrix([name.scores if name.evidence else {} for name in names], self._columns, LEAST_SCORE)
        odds = np.add.reduceat(support, firsts[:-1]) + NAME_WEIGHT * np.log(of_names)
        shares = np.exp(odds - odds.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        order = np.argsort(-shares, axis=1, kind="stable")
        against = iter((-support[np.arange(len(support)), np.repeat(order[:, 0], np.diff(firsts))]).tolist())
        rows = zip(
            np.array(self._categories, object)[order].tolist(),
            np.take_along_axis(shares, order, 1).round(3).tolist(),
            np.maximum((shares >= LEAST_SHOWN).sum(axis=1), 1).tolist(),
            (shares.max(axis=1) >= self._threshold).tolist(),
            strict=True,
        )
        for pool, name, own, (ranked, scores, shown, is_sure) in zip(pools, names, words, rows, strict=True):
            telling = [
                word for cost, word in sorted(zip(islice(against, len(own)), own, strict=True))[:MOST_EVIDENCE] if cost < 0
            ]
            of_name = name.evidence[:1] if next(iter(name.scores), None) == ranked[0] else ()
            yield Verdict(
                "",
                ranked[0] if is_sure and (telling or of_name) else None,
                dict(zip(ranked[:shown], scores, strict=False)),
                tuple(dict.fromkeys((*of_name, *telling)))[:MOST_EVIDENCE],
                pages=tuple([pool.groups[word].best[1] for word in telling[:MOST_PAGES]]),
            )

    def _names(self, pools: Sequence[_Pool]) -> list[Verdict]:
        if self._name_verdicts:
            return self._name_verdicts([pool.host for pool in pools])
        return [_as_listed(pool) if pool.is_listed else _NO_NAME for pool in pools]

    def _whole(self, pool: _Pool, name: Verdict, verdict: Verdict) -> Verdict:
        verdict = msgspec.structs.replace(
            verdict, url=pool.site, error=None, iab=self._iab.get(verdict.category or "", ()), urls=pool.urls
        )
        if not (reasons := name.reasons | pool.reasons):
            return verdict
        return msgspec.structs.replace(
            verdict,
            flags=tuple(flag for flag in verdict_rules().flags if flag in reasons),
            sensitive=tuple(topic for topic in verdict_rules().sensitive if topic in reasons),
            reasons=reasons,
            flagged={each: pool.flagged.get(each) or Flagged(pool.urls, ()) for each in reasons},
        )

    def verdicts(self, findings: Iterable[Finding]) -> Iterator[Verdict]:
        for pools in chunks_of(_pools(findings), SITES_AT_ONCE):
            names = self._names(pools)
            undecided = [at for at, pool in enumerate(pools) if pool.groups and names[at].source != "directory"]
            judged = self._judged([pools[at] for at in undecided], [names[at] for at in undecided]) if undecided else ()
            by_pages = dict(zip(undecided, judged, strict=True))
            yield from (self._whole(pool, names[at], by_pages.get(at, names[at])) for at, pool in enumerate(pools))
