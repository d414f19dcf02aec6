"""Find the pages that answer a query, a title or an old URL."""

import threading
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import msgspec
import numpy as np

from greekurl.engine.collector import seldom_collecting
from greekurl.engine.engine import BATCH_ROWS, Engine
from greekurl.engine.threads import Advance, chunks_of
from greekurl.engine.words import Reals
from greekurl.matching.index import texts_of
from greekurl.matching.pairs import FEATURES, Pairs, probability, values_of, weights_of
from greekurl.matching.queries import Intent, Query, query_of, topic_of
from greekurl.matching.relations import Relation, in_other_layout
from greekurl.matching.seeking import Seeker
from greekurl.matching.site_pages import PageTerms, Site, cell_of
from greekurl.matching.traits import Describer, Traits
from greekurl.matching.vocabulary import SiteVocabulary
from greekurl.text.search_key import key_of
from greekurl.text.words import words_of

LEAST_SCORE = 0.45
LEAST_NEAR = 0.1  # of a query, that its nearest page must have
MORE_CANDIDATES, LENGTH_COST = 12, 0.05
LAYOUT_LEAD = 0.1  # that the other keyboard layout needs, to be believed
RIVAL_COVER = 0.5  # of two pages that are both about a query and nothing much else
LONGEST_QUERY = 16_384


class Match(msgspec.Struct, frozen=True, gc=False):
    """`score` is the probability that the page answers the query. `corrected` says what the query was taken for."""

    url: str
    score: float
    corrected: tuple[str, ...] = ()


class Answer(msgspec.Struct, gc=False):
    """`nearest` and `topic` are for a query with no match. `is_contested` if its two best pages are about it and little else."""

    query: str
    matches: list[Match]
    intent: Intent | None = None
    nearest: Match | None = None
    topic: str | None = None
    is_contested: bool = False


class ScoredQueries(NamedTuple):
    """A batch of queries with their candidates."""

    queries: list[Query]
    slots: list[list[int]]
    pages: list[list[int]]
    pairs: Pairs
    values: Reals


class _Reading(NamedTuple):
    query: Query
    slots: list[int]
    found: list[tuple[float, int, float, float]]  # a score, a page, and the shares that it has and that the query covers
    said: tuple[str, ...] = ()

    @property
    def best(self) -> float:
        return self.found[0][0] if self.found else 0


class PageIndex:
    """Each row is a URL, or a URL and its title. Those that cannot be read are left out, and counted in `refused`."""

    @seldom_collecting()
    def __init__(self, engine: Engine, rows: Iterable[Any], advance: Advance = int) -> None:
        self._describer, self._lock = Describer(engine), threading.Lock()
        site = Site(self._describer, {cell_of(row, 0): row for row in rows}.values(), advance)
        of_hosts = dict(zip(site.names, self._describer.of_texts([host.partition(".")[0] for host in site.names]), strict=True))
        pages = ((page.layout, own) for page, own in zip(site.pages, site.wordings(advance), strict=True) if page.layout)
        self._seeker = Seeker(
            SiteVocabulary(
                PageTerms(name or folders or (of_hosts[layout.address.host] if layout.is_home else ()), title, folders)
                for layout, (name, title, folders) in pages
            )
        )
        self.urls, layouts = [page.url for page in site.pages if page.layout], (page.layout for page in site.pages)
        self.refused = len(site.pages) - len(self.urls)
        self._home = next((at for at, layout in enumerate(filter(None, layouts)) if layout.is_home), None)
        names = (name for host, own in site.names.items() for name in (host.partition(".")[0], *own))
        self._names = {key_of("".join(words_of(name))) for name in names} if len(site.names) < 10 else set()

    def terms(self, texts: Sequence[str]) -> list[Sequence[Traits]]:
        """An old URL is sought by its own name."""
        urls = [text for text in texts if "/" in text and self._describer.engine.is_url(text)]
        if not urls:
            return self._describer.of_texts(texts)
        wordings = Site(self._describer, urls).wordings()
        of_urls = {url: own.name or own.folders for url, own in zip(urls, wordings, strict=True)}
        of_texts = self._describer.of_texts(["" if text in of_urls else text for text in texts])
        return [of_urls.get(text, terms) for text, terms in zip(texts, of_texts, strict=True)]

    def scored(self, terms: Sequence[Sequence[Traits]], top: int) -> ScoredQueries:
        seeker, index = self._seeker, self._seeker.vocabulary.index
        seeker.learn(terms)
        queries = [query_of(own, seeker, self._names) for own in terms]
        slots = [seeker.slots_of(*query.sought) for query in queries]
        texts = texts_of(seeker.slots, [[own] for own in slots])
        pages = index.candidates(seeker.slots, texts, 2 * top + MORE_CANDIDATES, LENGTH_COST)
        pairs = Pairs(index.lined_up(seeker.slots, texts, pages))
        return ScoredQueries(queries, slots, pages, pairs, values_of(pairs))

    def _read(self, terms: Sequence[Sequence[Traits]], top: int) -> list[_Reading]:
        queries, slots, pages, pairs, values = self.scored(terms, top)
        odds = np.add.reduce(weights_of("match")[: len(FEATURES), None] * values)
        columns = (np.rint(-1e4 * odds), probability(odds), pairs.ours.fit, pairs.theirs.fit)
        ranks, scores, has, covers = (iter(column.tolist()) for column in columns)
        readings = []
        for query, own, candidates in zip(queries, slots, pages, strict=True):
            ranked = sorted(zip(islice(ranks, len(candidates)), candidates, scores, has, covers, strict=False))
            best = [(score, page, ours, theirs) for _, page, score, ours, theirs in ranked[:top]]
            if query.names_the_site and self._home is not None:
                best = [(1.0, self._home, 1, 0), *(each for each in best if each[1] != self._home)][:top]
            readings.append(_Reading(query, own, best))
        return readings

    def _match(self, reading: _Reading, page: int, score: float) -> Match:
        seeker, said, has = self._seeker, list(reading.said), None
        for slot in dict.fromkeys(reading.slots):
            ways, typed = seeker.slots.filled(slot), seeker.terms[slot]
            if typed.is_word and ways and min(ways.values()) < Relation.INFLECTED:
                has = has or set(seeker.vocabulary.index.terms(page))
                number = next(filter(has.__contains__, ways), None)
                if number is not None and ways[number] < Relation.INFLECTED:
                    said.append(f"{typed.term.written} → {seeker.vocabulary.terms[number].term.word}")
        return Match(self.urls[page], round(score, 3), tuple(dict.fromkeys(said)))

    def _matches(self, reading: _Reading, top: int, least: float) -> list[Match]:
        return [self._match(reading, page, score) for score, page, _, _ in reading.found[:top] if score >= least]

    def _answer(self, query: str, reading: _Reading, top: int, least: float) -> Answer:
        if matches := self._matches(reading, top, least):
            rivals = [score >= least and has > 0.8 and covers >= RIVAL_COVER for score, _, has, covers in reading.found[:2]]
            return Answer(query, matches, reading.query.intent, is_contested=rivals == [True, True])
        near = next((self._match(reading, page, score) for score, page, has, _ in reading.found if has >= LEAST_NEAR), None)
        return Answer(
            query, [], reading.query.intent, near, topic_of(reading.query, self._seeker, self._describer.engine.lemmatiser)
        )

    def matches(self, query: str, top: int, least: float) -> list[Match]:
        with self._lock:
            return self._matches(self._of_batch([query], top)[0], top, least)

    def answers(self, queries: Iterable[str], top: int, least: float, advance: Advance = int) -> list[Answer]:
        found = []
        for chunk in chunks_of(queries, BATCH_ROWS):
            with self._lock:
                readings = zip(chunk, self._of_batch(chunk, top), strict=True)
                found += [self._answer(str(query), reading, top, least) for query, reading in readings]
            advance(len(chunk))
        return found

    def _of_batch(self, queries: Sequence[str], top: int) -> list[_Reading]:
        self._seeker.tidy()
        texts = [query if isinstance(query, str) and len(query) <= LONGEST_QUERY else "" for query in queries]
        readings = self._read(self.terms(texts), max(top, 2))
        doubtful = [
            at for at, each in enumerate(readings) if each.best < 1 - 2 * LAYOUT_LEAD and self._may_be_mistyped(texts[at], each)
        ]
        retyped = [in_other_layout(texts[at]) for at in doubtful]
        others = self._read(self._describer.of_texts(retyped), max(top, 2)) if retyped else []
        for at, text, other in zip(doubtful, retyped, others, strict=True):
            if other.best > readings[at].best + LAYOUT_LEAD and not any(map(self._is_strange, other.query.sought.terms)):
                readings[at] = other._replace(said=(f"{texts[at]} → {text}",))
        return readings

    def _is_strange(self, traits: Traits) -> bool:
        is_there = max(self._seeker.ways(traits).values(), default=0) >= Relation.INFLECTED
        return traits.is_word and not is_there and not traits.is_known

    def _may_be_mistyped(self, text: str, reading: _Reading) -> bool:
        """Whether it may have been typed in the wrong layout, which gives few real words."""
        words = [each for each in reading.query.sought.terms if each.is_word]
        return "/" not in text and (
            ";" in text or 2 * sum(not each.is_known or len(each.term.word) < 4 for each in words) >= len(words) > 0
        )
