"""Audit a site's slugs against its titles."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

import msgspec

from greekurl.engine.engine import BATCH_ROWS, Engine
from greekurl.engine.threads import chunks_of
from greekurl.errors import InputError
from greekurl.matching.comparing import SHORTEST_ID, Comparer, Comparison
from greekurl.matching.keys import keys_of
from greekurl.matching.likeness import Likeness
from greekurl.matching.slugs import Habits, Slugger
from greekurl.matching.terms import Term, terms_in, text_terms
from greekurl.text.search_key import key_of

FindingKind = Literal["words-differ", "numbers-differ", "cut-short", "no-words", "mixed-spelling", "competes"]
TELLING_UNITS = ("χ", "η", "ω", "υ", "ου", "ξ", "θ", "β", "φ")  # whose spelling tells one scheme from another
FEWEST_SEEN, RAREST_HABIT = 8, 0.2
SITE_NAME_SHARE = 0.3  # of a site's titles, for their last part to be its name
LONGEST_TITLE, LONGEST_SUGGESTION, MOST_NAMED = 1000, 80, 3
_TITLE_PARTS = re.compile(r"\s+[|–—•·»-]\s+|\s*(?:\||::)\s*")


class AuditFinding(msgspec.Struct, frozen=True, gc=False):
    kind: FindingKind
    detail: str


class AuditRow(msgspec.Struct, frozen=True, gc=False):
    """`suggested_slug` is None where nothing was found, or there is no title. A refused URL has `error` set."""

    url: str
    title: str
    findings: tuple[AuditFinding, ...] = ()
    suggested_slug: str | None = None
    error: str | None = None


class _Page(NamedTuple):
    url: str
    title: str
    site: str = ""
    findings: tuple[AuditFinding, ...] = ()
    pairs: Sequence[tuple[str, str]] = ()
    subject: str = ""  # the lemmas and numbers of its slug, in order of their keys
    error: str | None = None


def _findings(found: Comparison) -> Iterable[AuditFinding]:
    if found.words:
        yield AuditFinding("words-differ", f"the slug has {', '.join(found.words)}, which the title lacks")
    if found.numbers:
        yield AuditFinding("numbers-differ", f"the slug has {', '.join(found.numbers)}, which the title lacks")
    if found.cut:
        yield AuditFinding("cut-short", "the slug ends in {}, which is only the start of {}".format(*found.cut))


class _Auditor:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._comparer, self._likeness = engine, Comparer(engine), Likeness(engine)
        self._boilerplate = engine.model.lists["boilerplate"]

    def _is_word(self, term: Term) -> bool:
        is_code = not term.words or term.words[0].kind in ("identifier", "number", "quantity")
        return (
            (not is_code or (len(term.text) > 3 and term.text.isalpha()))
            and len(term.text) > 1
            and term.text not in self._boilerplate
        )

    def pages(self, rows: Sequence[Sequence[str]]) -> Iterator[_Page]:
        if any(isinstance(row, str) or len(row) < 2 for row in rows):
            raise InputError("audit takes rows of a URL and its title")
        titles, keywords = ([row[at] if len(row) > at and isinstance(row[at], str) else "" for row in rows] for at in (1, 2))
        readings = self._engine.read([row[0] for row in rows])
        of_titles = text_terms(self._engine, (title[:LONGEST_TITLE] for title in titles))
        of_keywords = keys_of(self._engine, [text[:LONGEST_TITLE] for text in keywords])
        for row, title in enumerate(titles):
            if row in readings.errors:
                yield _Page(readings.url(row), title, error=readings.errors[row])
            else:
                terms = terms_in(self._engine, readings.tokens(row))
                yield self._page(readings.url(row), title, readings.site(row), terms, of_titles[row], of_keywords[row])

    def _page(self, url: str, title: str, site: str, terms: list[Term], of_title: list[Term], keywords: list[str]) -> _Page:
        own = [term for term in terms if term.part not in ("host", "fragment")]
        slug = [term for term in own if term.part == "document"]
        if not any(map(self._is_word, slug)):
            is_home = all(term.text in ("index", "home", "default", "php", "html") for term in own)
            lacks = not is_home and not any(map(self._is_word, own))
            return _Page(url, title, site, (AuditFinding("no-words", "the address has no words"),) * lacks)
        numbers = (term.text for term in slug if term.text.isdigit() and len(term.text) < SHORTEST_ID and term.text in title)
        words = (
            self._likeness.lemma_key(term)
            for term in slug
            if not term.text.isdigit() and not self._likeness.is_function_word(term)
        )
        subject = " ".join(sorted({*numbers, *words}))
        if not title.strip():
            return _Page(url, title, site, subject=subject)
        allowed = {
            key
            for term in terms
            if term.part == "host"
            for key in (key_of(term.text), *(key_of(word.text) for word in term.words))
        }
        found = self._comparer.compare(slug[: LONGEST_TITLE // 10], of_title, title, allowed.union(keywords))
        return _Page(url, title, site, tuple(_findings(found)), found.pairs, subject)


class _Site:
    """What a site's pages show together."""

    def __init__(self, engine: Engine, pages: Sequence[_Page]) -> None:
        self._habits, self._rivals = Habits(engine.model.spelling), defaultdict[str, dict[str, None]](dict)
        for pair in {pair: None for page in pages for pair in page.pairs}:
            self._habits.learn(*pair)
        for page in pages:
            self._rivals[page.subject][page.url] = None
        ends = Counter(
            part for page in pages if len(parts := _TITLE_PARTS.split(page.title)) > 1 for part in {parts[0], parts[-1]}
        )
        self._names = {part for part, count in ends.items() if count >= max(3, SITE_NAME_SHARE * len(pages))}
        self._site_key = "".join(keys_of(engine, [pages[0].site.partition(".")[0]])[0])
        self._slug, self._engine = Slugger(engine, self._habits, LONGEST_SUGGESTION), engine

    def _is_name(self, part: str) -> bool:
        return part in self._names or "".join(keys_of(self._engine, [part])[0]).removesuffix("gr") == self._site_key

    def _odd_spellings(self, page: _Page) -> Iterable[str]:
        for sound, latin in (
            each for pair in page.pairs for each in self._habits.spellings(*pair) if each[0].unit in TELLING_UNITS
        ):
            seen = self._habits.counts[sound]
            seen = seen if seen.total() >= FEWEST_SEEN else self._habits.counts[sound[:1]]
            if seen.total() >= FEWEST_SEEN and seen[latin] < RAREST_HABIT * seen.total():
                yield f"{sound.unit} as {latin}, where the site writes {seen.most_common(1)[0][0]}"

    def row(self, page: _Page) -> AuditRow:
        findings, rivals = list(page.findings), self._rivals[page.subject]
        if odd := list(dict.fromkeys(self._odd_spellings(page))):
            findings.append(AuditFinding("mixed-spelling", "the slug writes " + "; ".join(odd)))
        if page.subject and len(rivals) > 1:
            named = [url for url, _ in zip(rivals, range(MOST_NAMED + 1), strict=False) if url != page.url][:MOST_NAMED]
            more = f" and {len(rivals) - 1 - len(named):,} more" if len(rivals) - 1 > len(named) else ""
            findings.append(AuditFinding("competes", f"it has the same words as {', '.join(named)}{more}"))
        parts = _TITLE_PARTS.split(page.title[:LONGEST_TITLE]) if findings else []
        own = [part for part in parts if len(parts) == 1 or not self._is_name(part)] or parts
        return AuditRow(page.url, page.title, tuple(findings), self._slug(" ".join(own)) or None, page.error)


def audit_rows(engine: Engine, rows: Iterable[Sequence[str]], progress: Callable[[], object]) -> list[AuditRow]:
    auditor, pages, by_site = _Auditor(engine), [], defaultdict(list)
    for page in chain.from_iterable(map(auditor.pages, chunks_of(rows, BATCH_ROWS))):
        pages.append(page)
        by_site[page.site].append(page)
        progress()
    sites = {site: _Site(engine, own) for site, own in by_site.items()}
    return [sites[page.site].row(page) for page in pages]
