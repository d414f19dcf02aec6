"""One verdict for each site, from its name and all its pages.

Each kind of site has its usual mixture of subjects, and each page says how well it fits each mixture. So a newspaper's pages on
many subjects agree with each other. The pages that one word decided count as one.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from operator import itemgetter
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from greekurl.classifying.built_in import FLAGS, built_in
from greekurl.classifying.judging import Judge, with_marks
from greekurl.classifying.kernel.sources import MOST_EVIDENCE
from greekurl.classifying.models import Sites, page_likelihoods, page_subjects, with_pages
from greekurl.classifying.verdicts import Flagged, Verdict
from greekurl.engine.readings import Readings
from greekurl.engine.words import Integers, Reals
from greekurl.files.spool import grouped
from greekurl.text.letters import encodable
from greekurl.urls.parts import site_of

MOST_PAGES, MOST_SUBJECTS = 3, 8
SITES_AT_ONCE, GROUPS_AT_ONCE = 256, 4096
MOSTLY = 0.5  # of a site's URLs, for a mark to be what the site is about
ON_SUBJECT = 0.8  # the share of a site's pages that have its category, under a model that is not `sites`

_BEFORE_SITE = re.compile(r"^(?:https?://)?(?:www\.)?")
Finding = tuple[str, bytes]  # a site, and a page of it packed to be stored


class PooledPage(msgspec.Struct, array_like=True, gc=False):
    url: str
    host: str
    word: str = ""  # that did most for its subject
    subjects: dict[int, float] = {}
    marked: Verdict | None = None  # its own verdict, if that has a mark
    is_home: bool = False


def _judge_pages(judge: Judge, readings: Readings, pages: Sequence[PooledPage]) -> None:
    batch = judge.batch(readings)
    if batch.has_path or not isinstance(judge.model, Sites):
        opinion = batch.opinion("content") if isinstance(judge.model, Sites) else judge.model.opinion(batch)
        has_unknown = judge.model.labels.names[-1] not in judge.model.labels.categories
        labels, shares = page_subjects(opinion.shares if has_unknown else np.pad(opinion.shares, ((0, 0), (0, 1))))
        evidence = batch.urls.evidence(opinion.support(labels[:, 0].tolist()))
        for page, words, own, values in zip(pages, evidence, labels.tolist(), shares.tolist(), strict=True):
            if words:
                page.word, page.subjects = encodable(words[0]), dict(zip(own[::-1], values[::-1], strict=True))
    if marked := [row for row, reasons in judge.marks(batch)[0].items() if reasons]:
        verdicts = judge.verdicts(readings, batch)
        for row in marked:
            pages[row].marked = replace(verdicts[row], url=pages[row].url)


def findings_of(judge: Judge, read: Callable[[list[str]], Readings], split: Readings) -> list[Finding]:
    """`split` need have no words. A site's own home page is not read here, since it says only what the site's name does."""
    pages, sites, is_of_sites = dict[int, PooledPage](), list[str](), isinstance(judge.model, Sites)
    for row, (url, host, suffix) in enumerate(zip(split.urls, *split.hosts(), strict=True)):
        if row not in split.errors:
            sites.append(site := encodable(site_of(host, suffix)))
            is_home = is_of_sites and (url == site or _BEFORE_SITE.sub("", url).removesuffix("/") == site)
            pages[row] = PooledPage(encodable(str(url)), site if host == site else encodable(host), is_home=is_home)
    if others := [row for row, page in pages.items() if not page.is_home]:
        _judge_pages(judge, read([split.urls[row] for row in others]), [pages[row] for row in others])
    return list(zip(sites, map(msgspec.msgpack.Encoder().encode, pages.values()), strict=True))


class Group(msgspec.Struct, gc=False):
    """The pages that one word decided."""

    subjects: dict[int, float]
    best: tuple[float, str]
    count: int = 1


class Pool:
    __slots__ = ("groups", "homes", "host", "marked", "site", "urls")

    def __init__(self, site: str, pages: Iterable[PooledPage]) -> None:
        self.site, self.urls = site, 0
        self.groups: dict[str, Group] = {}
        self.marked: list[Verdict] = []
        self.homes: list[str] = []
        hosts: dict[str, int] = {}
        for page in pages:
            hosts[page.host], self.urls = hosts.get(page.host, 0) - 1, self.urls + 1
            if page.is_home:
                self.homes.append(page.url)
            if page.marked:
                self.marked.append(page.marked)
            if page.word:
                self._add(page)
        self.host = page.host if len(hosts) == 1 else min(zip(hosts.values(), hosts, strict=True))[1]  # the commonest

    def _add(self, page: PooledPage) -> None:
        best = (-max(page.subjects.values()), page.url)
        if group := self.groups.get(page.word):
            group.count, group.best = group.count + 1, min(group.best, best)
            for subject, share in page.subjects.items():
                group.subjects[subject] = group.subjects.get(subject, 0) + share
        else:
            self.groups[page.word] = Group(page.subjects, best)


class Witnesses(NamedTuple):
    """For each group of some sites, its log likelihood on each kind of site, and how much it says."""

    fits: Reals
    telling: Reals
    firsts: Integers  # of each site's groups, of which it has at least one

    def pooled(self, weight: float, power: float) -> tuple[Reals, Reals]:
        """For each site."""
        counts = np.maximum(np.add.reduceat(self.telling, self.firsts), 1)
        totals = np.add.reduceat(self.fits, self.firsts) * (weight * counts[:, None] ** (power - 1))
        totals -= np.maximum(totals.max(axis=1, keepdims=True) - 30, 0)
        return np.exp(totals), 1 - np.multiply.reduceat(1 - np.minimum(self.telling, 1), self.firsts)


def witnesses_of(labels: Integers, shares: Reals, sizes: Sequence[int], fit: Reals) -> Witnesses:
    """From each group's subjects and their probabilities, and each site's number of groups."""
    return Witnesses(np.log(page_likelihoods(fit, labels, shares)), shares.sum(axis=1), np.cumsum(sizes) - sizes)


def _subjects_of(groups: Sequence[Group]) -> tuple[Integers, Reals]:
    labels, shares = [], []
    for group in groups:
        own = (
            sorted(group.subjects.items(), key=lambda item: (-round(item[1], 9), item[0]))[:MOST_SUBJECTS]
            if group.count > 1
            else group.subjects.items()
        )
        labels.append([label for label, _ in own] + [0] * (MOST_SUBJECTS - len(own)))
        shares.append([share / group.count for _, share in own] + [0.0] * (MOST_SUBJECTS - len(own)))
    return np.array(labels, np.int64), np.array(shares)


class Pooler:
    """`read` reads the sites' hosts. With `only_blocked`, a site that is not about its marks gives way to its marked pages."""

    def __init__(self, judge: Judge, read: Callable[[list[str]], Readings], only_blocked: bool) -> None:
        self._judge, self._read, self._only_blocked = judge, read, only_blocked
        labels, self._is_of_sites = judge.model.labels, isinstance(judge.model, Sites)
        if isinstance(judge.model, Sites):
            self._fit, self._prior = built_in().page_fit, judge.model.prior
        else:
            parent = labels.parent[labels.parent < len(labels.categories)]
            same = parent[:, None] == parent
            self._fit = 1 - ON_SUBJECT + ON_SUBJECT * len(labels.categories) * (same / 2 + np.eye(len(parent)) / 2)
            self._prior = 1 / same.sum(axis=0) / len(labels.categories)

    def _by_pages(self, pools: Sequence[Pool], names: Sequence[Verdict], of_names: Reals) -> Iterator[Verdict]:
        labels, pooling, words = self._judge.model.labels, built_in().facts.pooling, [sorted(pool.groups) for pool in pools]
        groups, sizes = [pool.groups[word] for pool, own in zip(pools, words, strict=True) for word in own], list(map(len, words))
        witnesses = witnesses_of(*_subjects_of(groups), sizes, self._fit)
        shares = with_pages(of_names, self._prior, *witnesses.pooled(pooling.weight, pooling.power))
        choice = labels.likeliest(shares[:, : len(labels.names)])
        support = iter(witnesses.fits[np.arange(len(groups)), np.repeat(choice.label, sizes)].tolist())
        evidence, pages = [], []
        for at, name in enumerate(names):
            ranked = sorted(zip(words[at], support, strict=False), key=itemgetter(1), reverse=True)
            best = [word for word, fit in ranked[:MOST_EVIDENCE] if fit > 0]
            agrees = self._is_of_sites and next(iter(name.scores), None) == labels.categories[choice.category[at]]
            evidence.append(tuple(dict.fromkeys((*name.evidence[:agrees], *best)))[:MOST_EVIDENCE])
            pages.append(tuple(pools[at].groups[word].best[1] for word in best[:MOST_PAGES]))
        places = [name.place for name in names], [name.region for name in names]
        verdicts = self._judge.stated(repeat(""), choice, evidence, *places)
        return (replace(verdict, pages=own) for verdict, own in zip(verdicts, pages, strict=True))

    def _whole(self, pool: Pool, name: Verdict, verdict: Verdict) -> Sequence[Verdict]:
        if verdict.url != pool.site or pool.urls > 1 or verdict.error:
            verdict = replace(verdict, url=pool.site, error=None, urls=pool.urls)
        if not (pool.marked or name.reasons or verdict.category in FLAGS.values()):
            return [verdict]
        own = {
            flag: ", ".join(verdict.evidence) for flag, category in FLAGS.items() if verdict.category == category and verdict.iab
        }
        reasons = own | {mark: reason for page in reversed(pool.marked) for mark, reason in page.reasons.items()} | name.reasons
        if not reasons:
            return [verdict]
        pages = {
            mark: pool.homes * (mark in name.reasons) + [page.url for page in pool.marked if mark in page.reasons]
            for mark in reasons
        }
        is_about = own or name.reasons or any(len(urls) > max(MOSTLY * pool.urls, 1) for urls in pages.values())
        if self._only_blocked and not is_about:
            return pool.marked
        verdict = with_marks(verdict, reasons)
        flagged = {mark: Flagged(len(pages[mark]) or pool.urls, tuple(pages[mark][:MOST_PAGES])) for mark in verdict.reasons}
        return [replace(verdict, flagged=flagged)]

    def verdicts(self, findings: Iterable[Finding]) -> Iterator[Verdict]:
        """In the order of the sites' first URLs."""
        unpack, silent = msgspec.msgpack.Decoder(PooledPage).decode, np.append(np.zeros(len(self._prior)), 1)
        every = (Pool(site, map(unpack, map(itemgetter(1), own))) for site, own in grouped(findings, width=2, by_name=False))
        for pools in _batches(every):
            batch = self._judge.batch(readings := self._read([pool.host for pool in pools]))
            names, by_pages = self._judge.verdicts(readings, batch), dict[int, Verdict]()
            if rows := [at for at, pool in enumerate(pools) if pool.groups and names[at].source != "directory"]:
                of_names = batch.opinion("sites").shares[rows] if self._is_of_sites else np.tile(silent, (len(rows), 1))
                verdicts = self._by_pages([pools[at] for at in rows], [names[at] for at in rows], of_names)
                by_pages.update(zip(rows, verdicts, strict=True))
            for at, pool in enumerate(pools):
                yield from self._whole(pool, names[at], by_pages.get(at, names[at]))


def _batches(pools: Iterable[Pool]) -> Iterator[list[Pool]]:
    batch, groups = [], 0
    for pool in pools:
        batch.append(pool)
        groups += len(pool.groups)
        if len(batch) == SITES_AT_ONCE or groups >= GROUPS_AT_ONCE:
            yield batch
            batch, groups = [], 0
    if batch:
        yield batch
