"""The best-first crawl."""

import hashlib
import math
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlsplit

from greekurl.engine.engine import Engine
from greekurl.errors import FetchError, InputError
from greekurl.pages.links import Link, page_links
from greekurl.pages.sources import Loaded, Loader
from greekurl.text.letters import fold
from greekurl.topics.crawl_store import CrawlStore, Lead, StoredPage
from greekurl.topics.feedback import MOST_PAGES, Feedback
from greekurl.topics.query import TopicQuery, content_lemmas
from greekurl.topics.scope import Scope, calendar_shape, canonical

ALPHA = 0.3  # the page's share of a link's priority; the rest is the link's context
_NONE = ("noindex", "nofollow")
MOST_LINKS = 3000  # of one page
FEEDBACK_WEIGHT = 0.15
USUAL_THRESHOLD = 0.5


@dataclass(frozen=True)
class CrawlPlan:
    topic: str
    max_pages: int
    max_depth: int = 10
    max_seconds: float = math.inf
    threshold: float = USUAL_THRESHOLD
    best_first: bool = True  # or else breadth first, the baseline
    read_urls: bool = True  # count the words of a link's URL as its context
    learn_words: bool = True  # and the words that the relevant pages so far have used


class CrawlProgress(NamedTuple):
    pages: int
    relevant: int

    @property
    def harvest_rate(self) -> float:
        return self.relevant / max(self.pages, 1)


def priority(page_relevance: float, links: int, context_relevance: float) -> float:
    """The paper divides by log(links), which is 0 for a page with one link; here the divisor is at least 1."""
    return ALPHA * page_relevance / max(1, math.log(max(links, 1))) + (1 - ALPHA) * context_relevance


class Crawler:
    def __init__(self, plan: CrawlPlan, engine: Engine, store: CrawlStore, loader: Loader, starts: Sequence[str]) -> None:
        self._plan, self._store, self._loader = plan, store, loader
        self._query, self._engine = TopicQuery(engine, plan.topic), engine
        # A page is fetched by the address at which it was first linked.
        self._first_addresses = {canonical(engine, url): url for url in reversed(store.links())}
        urls = [self._address(start if urlsplit(start).path else start + "/" * ("?" not in start)) for start in starts]
        if None in urls:
            raise InputError(f"{starts[urls.index(None)]} is not the http or https address of a page")
        self._scope = Scope(store.begin(plan.topic, plan.threshold, list(filter(None, urls))))
        for url in filter(None, urls):
            loader.fetcher.trust(url)
        self._feedback = Feedback()
        for page in islice(store.pages(), MOST_PAGES):
            self._feedback.learn(content_lemmas(self._engine, page.text), page.relevance >= plan.threshold)

    def _address(self, url: str) -> str | None:
        key = canonical(self._engine, url)
        return key and self._first_addresses.setdefault(key, url)

    def run(self) -> Iterator[CrawlProgress]:
        """Gives the totals before the first visit and after each one. Earlier runs' pages count toward the limit."""
        plan, deadline = self._plan, time.monotonic() + self._plan.max_seconds
        self._loader.fetcher.deadline = deadline
        progress = CrawlProgress(*self._store.counts(plan.threshold))
        yield progress
        while progress.pages < plan.max_pages and time.monotonic() < deadline and (lead := self._store.next_lead(plan.max_depth)):
            try:
                loaded = self._loader.fetched(lead.url)
                rules = {
                    rule
                    for each in re.split(r"[,\s]+", loaded.page.robots.lower())
                    for rule in (_NONE if each == "none" else [each])
                }
                page, leads = self._read(lead, loaded, "nofollow" not in rules)
                if self._store.record_page(lead.url, page, leads, "noindex" not in rules):
                    progress = CrawlProgress(progress.pages + 1, progress.relevant + (page.relevance >= plan.threshold))
            except (FetchError, InputError) as error:
                self._store.record_failure(lead.url, str(error))
            yield progress

    def _read(self, lead: Lead, loaded: Loaded, may_follow: bool) -> tuple[StoredPage, list[Lead]]:
        lines = loaded.page.lines()
        lemmas = content_lemmas(self._engine, "\n".join(lines))
        relevance = self._query.relevance(lemmas)
        self._feedback.learn(lemmas, relevance >= self._plan.threshold)
        url = self._address(loaded.address) or lead.url
        found = ((self._address(link.url), link) for link in islice(page_links(loaded.tree, loaded.address), MOST_LINKS))
        links = [(target, link) for target, link in found if target]
        if lead.depth == 0:
            self._scope.add_home(url)  # a start page may redirect to the site's real name
            self._store.add_starts([url])
        leads = [
            Lead(target, self._priority(relevance, len(links), target, link), lead.depth + 1, calendar_shape(target))
            for target, link in (links if may_follow and self._scope.is_home(url) else ())
            if not link.nofollow
        ]
        # Pages that differ only in their links' queries, such as a session id, are one page.
        content = [*(block.text for block in loaded.page.blocks), *(re.sub(r"\?.*", "", target) for target, _ in links)]
        digest = hashlib.sha256("\n".join(content).encode()).hexdigest()
        return StoredPage(url, loaded.page.title, "\n".join(lines), relevance, digest), leads

    def _priority(self, page_relevance: float, links: int, target: str, link: Link) -> float:
        if not self._plan.best_first:
            return 0.0
        own = content_lemmas(self._engine, link.anchor)
        if self._plan.read_urls:
            is_home = self._scope.is_home(target)
            own += [fold(word.lemma) for word in self._engine.extract(target).words if word.part != "host" or not is_home]
        # The context has the anchor too, so a link's own words count for more than its neighbours'.
        typed = self._query.relevance([*own, *own, *content_lemmas(self._engine, link.context)])
        learnt = 1 - math.exp(-FEEDBACK_WEIGHT * self._feedback.evidence(own)) if self._plan.learn_words else 0
        return priority(page_relevance, links, 1 - (1 - typed) * (1 - learnt))
