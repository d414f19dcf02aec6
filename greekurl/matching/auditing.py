"""Audit a site's slugs against its titles."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count, islice
from typing import Any, get_args

import msgspec

from greekurl.engine.collector import seldom_collecting
from greekurl.engine.engine import BATCH_ROWS, Engine
from greekurl.engine.threads import Advance, chunks_of
from greekurl.engine.words import Reals
from greekurl.errors import InputError
from greekurl.matching.comparing import Comparison, pair_values, titles_of
from greekurl.matching.findings import AuditFinding, FindingKind, Severity, findings_of
from greekurl.matching.habits import Habits
from greekurl.matching.layouts import Layout
from greekurl.matching.page_checks import Check, Checker
from greekurl.matching.pairs import FEATURES, probability, weights_of
from greekurl.matching.site_pages import LONGEST_TITLE, Site, SitePage, cell_of
from greekurl.matching.slugs import Slugger
from greekurl.matching.traits import Describer, Traits

FOLLOWING_SHARE, FEWEST_FOLLOWING = 0.85, 20  # of a site's pages, whose slugs must spell their titles for it to be its way
LONGEST_SUGGESTION, MOST_NAMED = 80, 3


class AuditRow(msgspec.Struct, frozen=True, gc=False):
    """The gravest finding comes first. Only an error or a wordless address has a suggestion. A refused URL has `error` set."""

    url: str
    title: str
    findings: tuple[AuditFinding, ...] = ()
    suggested_slug: str | None = None
    error: str | None = None
    suggested_url: str | None = None

    @property
    def severity(self) -> Severity | None:
        return self.findings[0].severity if self.findings else None


class _Host:
    """What a site's pages show together."""

    def __init__(self, engine: Engine, pages: Sequence[SitePage], checks: Sequence[Check]) -> None:
        self._pages, habits = pages, Habits(engine.model.spelling)
        compared = [check.found for check in checks if check.found is not None]
        pairs = dict.fromkeys(chain.from_iterable([found.spellings for found in compared]))
        for pair in pairs:
            habits.learn(*pair)
        self._oddities = {pair: odd for pair in pairs if (odd := habits.oddities(*pair))}
        subjects = Counter([check.subject for check in checks])
        self._rivals = {subject: dict[str, str]() for subject, count in subjects.items() if count > 1 and subject is not None}
        for page, check in zip(pages, checks, strict=True):
            if check.subject in self._rivals and page.layout:
                self._rivals[check.subject].setdefault(page.layout.address.sent_path.rstrip("/"), page.url)
        following = len([found for found in compared if not found.strange])
        self._follows_titles = len(compared) >= FEWEST_FOLLOWING and following >= FOLLOWING_SHARE * len(compared)
        self._slug = Slugger(engine, habits, LONGEST_SUGGESTION)

    @cached_property
    def _paths(self) -> set[str]:
        return {page.layout.address.sent_path.lower().rstrip("/") for page in self._pages if page.layout}

    def findings(self, page: SitePage, check: Check) -> list[AuditFinding]:
        findings = [AuditFinding("no-words", "the address has no words", "warning")] if check.is_wordless else []
        if check.is_garbled:
            findings.append(AuditFinding("garbled-title", "the title is garbled, as if read in the wrong encoding", "warning"))
        if (found := check.found) is not None:
            findings += findings_of(found, self._follows_titles) if found.strange or found.numbers or found.cut else ()
            if not self._oddities.keys().isdisjoint(found.spellings):
                odd = dict.fromkeys(each for pair in found.spellings for each in self._oddities.get(pair, ()))
                findings.append(AuditFinding("mixed-spelling", "the slug writes " + "; ".join(odd), "note"))
        if check.subject in self._rivals and len(rivals := self._rivals[check.subject]) > 1:
            assert page.layout is not None
            own = page.layout.address.sent_path.rstrip("/")
            named = list(islice((url for path, url in rivals.items() if path != own), MOST_NAMED))
            more = f" and {len(rivals) - 1 - len(named):,} more" if len(rivals) - 1 > len(named) else ""
            findings.append(AuditFinding("competes", f"it has the same words as {', '.join(named)}{more}", "warning"))
        return findings

    def _suggestion(self, page: SitePage, layout: Layout) -> tuple[str | None, str | None]:
        """A slug with the page's ids, and the whole URL. No other page has that, nor any other suggestion."""
        if not (own := self._slug(page.own_title)):
            return None, None
        is_named = layout.name and not layout.address.query
        stem, rest = (layout.stem, layout.rest) if is_named else (f"/{layout.locale}/" if layout.locale else "/", "")
        slugs = (layout.lead + own + f"-{number}" * (number > 1) + layout.tail for number in count(1))
        slug = next(slug for slug in slugs if (stem + slug + rest).lower().rstrip("/") not in self._paths)
        self._paths.add((stem + slug + rest).lower().rstrip("/"))
        return slug, layout.address.origin + stem + slug + rest

    def row(self, page: SitePage, findings: list[AuditFinding]) -> AuditRow:
        assert page.layout is not None
        findings.sort(key=lambda each: get_args(Severity).index(each.severity))
        # Changing a live URL costs a redirect.
        is_worth_it = any(each.severity == "error" or each.kind == "no-words" for each in findings)
        slug, url = self._suggestion(page, page.layout) if is_worth_it else (None, None)
        return AuditRow(page.url, page.title, tuple(findings), slug, None, url)


def _metas(describer: Describer, rows: Iterable[Any]) -> Iterator[Sequence[Traits]]:
    texts = (f"{cell_of(row, 2)[:LONGEST_TITLE]} {cell_of(row, 3)[:LONGEST_TITLE]}".strip() for row in rows)
    return chain.from_iterable(map(describer.of_texts, chunks_of(texts, BATCH_ROWS)))


def checked(
    engine: Engine, rows: Sequence[Any], advance: Advance = int
) -> tuple[Site, list[Check], list[tuple[int, Comparison]], Reals]:
    """With the pages whose slugs have a strange word, by number, and their features."""
    site = Site(describer := Describer(engine), rows)
    wordings = list(site.wordings(advance))
    checks = list(map(Checker(describer, site).check, site.pages, wordings, _metas(describer, rows)))
    doubtful = [(at, check.found) for at, check in enumerate(checks) if check.found and check.found.strange]
    return site, checks, doubtful, pair_values(titles_of(wordings), doubtful)


@seldom_collecting()
def audit_rows(engine: Engine, rows: Iterable[Any], ignored: Collection[str] = (), advance: Advance = int) -> list[AuditRow]:
    """A row is a URL, its title, and perhaps its meta keywords and description."""
    rows = list(rows)
    if any(isinstance(row, str) or len(row) < 2 for row in rows):
        raise InputError("audit takes rows of a URL and its title")
    if unknown := set(ignored) - set(get_args(FindingKind)):
        raise InputError(f"there is no finding {min(unknown)!r}; the kinds are {', '.join(get_args(FindingKind))}")
    site, checks, doubtful, values = checked(engine, rows, advance)
    for (_, found), share in zip(doubtful, probability(weights_of("audit")[: len(FEATURES)] @ values).tolist(), strict=True):
        found.probability = share
    results = [AuditRow(page.url, page.title, error=page.error) for page in site.pages]
    for places in site.places.values():
        pages, own = [site.pages[at] for at in places], [checks[at] for at in places]
        host = _Host(engine, pages, own)
        for at, page, check in zip(places, pages, own, strict=True):
            if findings := host.findings(page, check):
                results[at] = host.row(page, [each for each in findings if each.kind not in ignored])
    return results
