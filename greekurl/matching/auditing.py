"""Audit a site's slugs against its titles."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Any, NamedTuple, get_args

import msgspec

from greekurl.engine.engine import BATCH_ROWS, Engine
from greekurl.engine.threads import chunks_of
from greekurl.errors import InputError
from greekurl.matching.comparing import Comparer, Comparison
from greekurl.matching.findings import AuditFinding, FindingKind, Severity, findings_of
from greekurl.matching.habits import Habits
from greekurl.matching.layouts import Layout
from greekurl.matching.site_pages import LONGEST_TITLE, Advance, Page, Site, Wording, cell_of
from greekurl.matching.site_rules import site_rules
from greekurl.matching.slugs import Slugger
from greekurl.matching.terms import SIZE, VARIANT, WORD, Term, Termer, content_key

FOLLOWING_SHARE, FEWEST_FOLLOWING = 0.85, 20  # of a site's pages, whose slugs must spell their titles for it to be its way
LONGEST_SLUG, LONGEST_SUGGESTION, MOST_NAMED = 100, 80, 3
LONGEST_USUAL, FEWEST_UNUSUAL = 5, 4  # words, of such a page's slug and of a title that is more than its name
SMALL_PRINT = ("privacy", "terms", "cookies", "shipping", "payment", "returns", "jobs")
_SOUND = Comparison([], [], [], [], [], None, [])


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


class _Read(NamedTuple):
    """A page in itself."""

    found: Comparison = _SOUND
    is_wordless: bool = False
    subject: object = None  # what it shares with the pages that compete with it


class _Host:
    """What a site's pages show together."""

    def __init__(self, engine: Engine, pages: Sequence[tuple[Page, _Read]]) -> None:
        self._habits, self._rivals = Habits(engine.model.spelling), defaultdict[object, dict[str, str]](dict)
        for pair in {pair: None for _, read in pages for pair in read.found.pairs}:
            self._habits.learn(*pair)
        for page, read in pages:
            if page.layout and read.subject:
                self._rivals[read.subject].setdefault(page.layout.address.sent_path.rstrip("/"), page.url)
        judged = Counter(not read.found.strange for _, read in pages if read.found is not _SOUND)
        self._follows_titles = judged.total() >= FEWEST_FOLLOWING and judged[True] >= FOLLOWING_SHARE * judged.total()
        self._slug = Slugger(engine, self._habits, LONGEST_SUGGESTION)
        self._paths = {page.layout.address.sent_path.lower().rstrip("/") for page, _ in pages if page.layout}

    def _findings(self, layout: Layout, read: _Read) -> Iterator[AuditFinding]:
        if read.is_wordless:
            yield AuditFinding("no-words", "the address has no words", "warning")
        yield from findings_of(read.found, self._follows_titles)
        if odd := dict.fromkeys(each for pair in read.found.pairs for each in self._habits.oddities(*pair)):
            yield AuditFinding("mixed-spelling", "the slug writes " + "; ".join(odd), "note")
        if len(rivals := self._rivals.get(read.subject, {})) > 1:
            named = list(
                islice((url for path, url in rivals.items() if path != layout.address.sent_path.rstrip("/")), MOST_NAMED)
            )
            more = f" and {len(rivals) - 1 - len(named):,} more" if len(rivals) - 1 > len(named) else ""
            yield AuditFinding("competes", f"it has the same words as {', '.join(named)}{more}", "warning")

    def _suggestion(self, page: Page, layout: Layout) -> tuple[str | None, str | None]:
        """A slug with the page's ids, and the whole URL. No other page has that, nor any other suggestion."""
        if not (own := self._slug(page.own_title)):
            return None, None
        is_named = layout.name and not layout.address.query
        stem, rest = (layout.stem, layout.rest) if is_named else (f"/{layout.locale}/" if layout.locale else "/", "")
        slugs = (layout.lead + own + f"-{number}" * (number > 1) + layout.tail for number in count(1))
        slug = next(slug for slug in slugs if (stem + slug + rest).lower().rstrip("/") not in self._paths)
        self._paths.add((stem + slug + rest).lower().rstrip("/"))
        return slug, layout.address.origin + stem + slug + rest

    def row(self, page: Page, read: _Read, ignored: Collection[str]) -> AuditRow:
        assert page.layout is not None
        findings = [each for each in self._findings(page.layout, read) if each.kind not in ignored]
        findings.sort(key=lambda each: get_args(Severity).index(each.severity))
        # Changing a live URL costs a redirect.
        is_worth_it = any(each.severity == "error" or each.kind == "no-words" for each in findings)
        slug, url = self._suggestion(page, page.layout) if is_worth_it else (None, None)
        return AuditRow(page.url, page.title, tuple(findings), slug, None, url)


class _Reader:
    def __init__(self, termer: Termer, site: Site) -> None:
        self._comparer, self._rules = Comparer(termer.engine.model.spelling), site_rules()
        self._boilerplate = termer.engine.model.lists["boilerplate"]
        texts = [" ".join([host.rpartition(".")[0], *sorted(names)]) for host, names in site.names.items()]
        named = ([each for term in terms for each in (term, *term.parts)] for terms in termer.of_texts(texts))
        self._names = dict(zip(site.names, named, strict=True))

    def _is_word(self, term: Term) -> bool:
        return bool(term.kind & WORD) and len(term.text) > 1 and term.text not in self._boilerplate

    def _is_usual(self, slug: Sequence[Term], title: Sequence[Term]) -> bool:
        """A page that every site has may have any slogan for a title, unless it is the small print, which says what it is."""
        name = self._rules.pages.get(content_key(slug)) if len(slug) <= LONGEST_USUAL else None
        return name is not None and (name not in SMALL_PRINT or sum(map(self._is_word, title)) < FEWEST_UNUSUAL)

    def read(self, page: Page, wording: Wording, meta: Sequence[Term]) -> _Read:
        layout, slug = page.layout, wording.name[:LONGEST_SLUG]
        if not layout or layout.is_home or (not layout.codes and self._is_usual(slug, wording.title)):
            return _Read()
        words = list(filter(self._is_word, slug))
        if not words or (layout.codes and len(words) == 1 and words[0].lemma in self._rules.kinds):
            has_subject = any(self._is_word(term) and term.lemma not in self._rules.kinds for term in wording.folders)
            return _Read(is_wordless=bool(layout.codes) and not has_subject)
        marks = (term.lemma for term in wording.title if term.kind & (SIZE | VARIANT))
        subject = (
            layout.locale,
            layout.folders,
            frozenset([*(term.lemma for term in slug if term.kind & (WORD | SIZE)), *marks]),
        )
        if not wording.title:
            return _Read(subject=subject)
        own = [term for term in slug if term.text not in self._boilerplate]
        around = [*meta, *wording.folders, *self._names[layout.address.host]]
        return _Read(self._comparer.compare(own, wording.title, page.title, around), False, subject)


def audit_rows(engine: Engine, rows: Iterable[Any], ignored: Collection[str] = (), advance: Advance = int) -> list[AuditRow]:
    """A row is a URL, its title, and perhaps its meta keywords and description."""
    rows, termer = list(rows), Termer(engine)
    if any(isinstance(row, str) or len(row) < 2 for row in rows):
        raise InputError("audit takes rows of a URL and its title")
    if unknown := set(ignored) - set(get_args(FindingKind)):
        raise InputError(f"there is no finding {min(unknown)!r}; the kinds are {', '.join(get_args(FindingKind))}")
    site = Site(termer, rows)
    texts = (f"{cell_of(row, 2)[:LONGEST_TITLE]} {cell_of(row, 3)[:LONGEST_TITLE]}".strip() for row in rows)
    metas = (terms for chunk in chunks_of(texts, BATCH_ROWS) for terms in termer.of_texts(chunk))
    reads = list(map(_Reader(termer, site).read, site.pages, site.wordings(advance), metas))
    by_host = defaultdict(list)
    for page, read in zip(site.pages, reads, strict=True):
        by_host[page.layout.address.host if page.layout else None].append((page, read))
    hosts = {host: _Host(engine, own) for host, own in by_host.items()}
    return [
        hosts[page.layout.address.host].row(page, read, ignored)
        if page.layout
        else AuditRow(page.url, page.title, error=page.error)
        for page, read in zip(site.pages, reads, strict=True)
    ]
