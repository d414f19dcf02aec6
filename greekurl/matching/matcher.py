"""Find the pages that answer a query, a title or an old URL."""

import threading
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from greekurl.engine.engine import BATCH_ROWS, Engine
from greekurl.engine.threads import Advance, chunks_of
from greekurl.matching.concordance import Concordance
from greekurl.matching.corrections import in_other_layout
from greekurl.matching.postings import Postings
from greekurl.matching.queries import Intent, Interpreter, Query
from greekurl.matching.site_pages import Site, cell_of
from greekurl.matching.terms import SIZE, VARIANT, WORD, Term, Termer
from greekurl.text.search_key import key_of
from greekurl.text.words import words_of

LEAST_SCORE = 0.45
LEAST_NEAR = 0.1  # of a query, that its nearest page must have
PAGE_SHARE = 0.2  # of a score, for how much of the page's words the query has
OTHER_PRODUCT = 0.6  # of a score, if the page has another size, colour or model than the query names
LAYOUT_LEAD = 0.1  # that the other keyboard layout needs, to be believed
LONGEST_QUERY = 16_384


class Match(msgspec.Struct, frozen=True, gc=False):
    """`score` runs from 0 to 1, and is comparable between queries. `corrected` says what the query was taken for."""

    url: str
    score: float
    corrected: tuple[str, ...] = ()


class Answer(msgspec.Struct, gc=False):
    """`nearest` and `topic` are for a query with no match."""

    query: str
    matches: list[Match]
    intent: Intent | None = None
    nearest: Match | None = None
    topic: str | None = None


class _Reading(NamedTuple):
    query: Query
    found: list[tuple[int, float]]  # pages with their scores
    said: tuple[str, ...] = ()

    @property
    def best(self) -> float:
        return self.found[0][1] if self.found else 0


class PageIndex:
    """Each row is a URL, or a URL and its title. Those that cannot be read are left out, and counted in `refused`."""

    def __init__(self, engine: Engine, rows: Iterable[Any], advance: Advance = int) -> None:
        self._termer, self._lock = Termer(engine), threading.Lock()
        # A closer spelling outranks a shorter page.
        self._site = Concordance(engine.model.spelling, Postings(PAGE_SHARE, 0.01), by_spelling=True)
        site = Site(self._termer, {cell_of(row, 0): row for row in rows}.values(), advance)
        self.urls: list[str] = []
        self._homes: list[int] = []
        of_hosts = dict(zip(site.names, self._termer.of_texts([host.partition(".")[0] for host in site.names]), strict=True))
        for page, (name, title, folders) in zip(site.pages, site.wordings(advance), strict=True):
            if page.layout:
                self._homes += [len(self.urls)] * page.layout.is_home
                self._site.add(name or folders or of_hosts[page.layout.address.host] * page.layout.is_home, title, folders)
                self.urls.append(page.url)
        self._site.finish()
        self.refused = len(site.pages) - len(self.urls)
        names = (name for host, own in site.names.items() for name in (host.partition(".")[0], *own))
        self._interpreter = Interpreter(
            self._site, {key_of("".join(words_of(name))) for name in names} if len(site.names) < 10 else ()
        )

    def _read(self, terms: Sequence[Term], top: int, least: float) -> _Reading:
        query, found = self._interpreter.query(terms), list[tuple[int, float]]()
        for page, has, _, covers, missing, extra in self._site.postings.search(
            [each.slot for each in query.sought], [], query.barred, top, least
        ):
            is_other = (missing & SIZE and extra & SIZE) or missing & extra & VARIANT
            score = has * (1 - PAGE_SHARE * (1 - covers)) * (OTHER_PRODUCT if is_other else 1)
            found.append((page, score if is_other or not found else min(score, max(own for _, own in found))))
        if query.names_the_site and len(self._homes) and (not found or found[0][1] < 1):
            found = [(self._homes[0], 1.0), *(each for each in found if each[0] != self._homes[0])][:top]
        return _Reading(query, sorted(found, key=lambda each: -round(each[1], 3)))

    def _match(self, reading: _Reading, page: int, score: float) -> Match:
        said = list(reading.said)
        for sought in reading.query.sought:
            if sought.meant and (way := self._site.filling(page, sought.slot)) and way in sought.meant:
                said.append(f"{sought.term.text} → {way.greek or way.text}")
        return Match(self.urls[page], round(score, 3), tuple(said))

    def _answer(self, query: str, reading: _Reading, least: float) -> Answer:
        matches = [self._match(reading, page, score) for page, score in reading.found if score >= least]
        if matches:
            return Answer(query, matches, reading.query.intent)
        sought = reading.query.sought
        near = reading.found or [
            (page, has) for page, has, *_ in self._site.postings.search([each.slot for each in sought], [], (), 1, LEAST_NEAR)
        ]
        words = sorted((each for each in sought if each.term.kind & WORD), key=lambda each: not each.is_absent)
        topic = self._termer.engine.lemmatiser.headword(words[0].term.greek or words[0].term.text) if words else None
        return Answer(query, [], reading.query.intent, self._match(reading, *near[0]) if near else None, topic)

    def _terms(self, texts: Sequence[str]) -> list[Sequence[Term]]:
        """An old URL is sought by its own name."""
        urls = [text for text in texts if self._termer.engine.is_url(text) and "/" in text]
        of_urls = (
            {url: own.name or own.folders for url, own in zip(urls, Site(self._termer, urls).wordings(), strict=True)}
            if urls
            else {}
        )
        of_texts = self._termer.of_texts(["" if text in of_urls else text for text in texts])
        return [of_urls.get(text, terms) for text, terms in zip(texts, of_texts, strict=True)]

    def answers(self, queries: Iterable[str], top: int, least: float, advance: Advance = int) -> list[Answer]:
        found = []
        for chunk in chunks_of(queries, BATCH_ROWS):
            found += self._of_batch(chunk, top, least)
            advance(len(chunk))
        return found

    def _of_batch(self, queries: Sequence[str], top: int, least: float) -> list[Answer]:
        texts = [query if isinstance(query, str) and len(query) <= LONGEST_QUERY else "" for query in queries]
        with self._lock:
            readings = [self._read(terms, top, least) for terms in self._terms(texts)]
            doubtful = [at for at, each in enumerate(readings) if any(word.is_absent or word.meant for word in each.query.sought)]
            doubtful = [at for at in doubtful if readings[at].best < 1 - LAYOUT_LEAD - PAGE_SHARE and "/" not in texts[at]]
            retyped = [in_other_layout(texts[at]) for at in doubtful]
            for at, text, terms in zip(doubtful, retyped, self._termer.of_texts(retyped), strict=True):
                if self._has_most(terms) and (other := self._read(terms, top, least)).best > readings[at].best + LAYOUT_LEAD:
                    readings[at] = other._replace(said=(f"{texts[at]} → {text}",))
            return [self._answer(str(query), reading, least) for query, reading in zip(queries, readings, strict=True)]

    def _has_most(self, terms: Sequence[Term]) -> bool:
        """Whether the site has at least half of some words as they stand, without which they are not worth correcting."""
        words = [term for term in terms if term.kind & WORD]
        return 2 * sum(term.key in self._site.by_key for term in words) >= len(words) > 0
