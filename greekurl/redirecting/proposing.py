"""Propose each old URL's successor, with its probability and the evidence that decided it."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from greekurl.engine.collector import seldom_collecting
from greekurl.engine.engine import Engine
from greekurl.engine.threads import Advance
from greekurl.engine.words import row_bounds
from greekurl.matching.pairs import NAMES, weights_of
from greekurl.matching.site_pages import PageTerms, Site, SitePage
from greekurl.matching.site_rules import site_rules
from greekurl.matching.traits import Describer
from greekurl.redirecting.linking import Linker
from greekurl.redirecting.redirects import MOST_ALTERNATIVES, Redirect, Status, Successor
from greekurl.redirecting.sites import NewSite, usual_name

LEAST_OFFERED, LEAST_DIFFERING = 0.005, 0.2  # of a guess, and of one that is another size or colour
LEAST_FIT = 0.2  # the share of their words that a guess must have in common
ANOTHER_FITS = 0.2
LONGEST_CATEGORY = 4  # words
DIFFERS = "another size, colour or model"
_STATED = ("exact", "words_found", "usual_page", "same_path", "contradiction", "other_size", "other_unit")  # in a reason


def linker_of(engine: Engine, old: Iterable[Any], new: Iterable[Any], advance: Advance = int) -> tuple[Linker, list[SitePage]]:
    describer = Describer(engine)
    new_site, old_site = NewSite(describer, new, advance), Site(describer, old)
    own = zip(old_site.pages, old_site.wordings(advance), strict=True)
    return Linker(new_site, new_site.beside((page.layout, wording) for page, wording in own if page.layout)), old_site.pages


class _Proposer:
    def __init__(self, linker: Linker, advance: Advance) -> None:
        self._linker, self._urls, self._categories = linker, linker.new.urls, dict[tuple[int, int], int | None]()
        weights = dict(zip(NAMES, weights_of("redirects").tolist(), strict=True))
        self._links, self._ids = linker.links(weights, _STATED, advance)
        self._are_categories = linker.new.pages.is_of_kind("", "category") & (linker.new.pages.types == 0)
        self._shares = self._links.shares(weights)
        self._order = np.lexsort((self._links.new, -self._shares.round(9), self._links.old))
        self._bounds = row_bounds(self._links.old, len(linker.live)).tolist()

    def _reason(self, at: int, pair: int) -> str:
        values, fit, code = self._links.values, self._links.fit[pair], self._ids.get((at, int(self._links.new[pair])))
        words = (
            "the same words"
            if values["exact"][pair]
            else "most of its words"
            if fit > 0.7
            else "some of its words" * bool(fit >= LEAST_FIT and values["words_found"][pair])
        )
        if code:
            return f"the id {code}" + f" and {words}" * bool(words)
        if values["usual_page"][pair]:
            return f"the {usual_name(self._linker.old.layouts[at], self._linker.old.wordings[at])} page"
        return "the same path" if values["same_path"][pair] else words

    def _category(self, at: int) -> int | None:
        """The new page that is named as an old one's nearest folder is."""
        old, new = self._linker.old, self._linker.new.pages
        if (key := (old.locales[at], old.folders[at])) not in self._categories:
            words = [each for each in old.wordings[at].folders if each.term.lemma not in site_rules().kinds][-LONGEST_CATEGORY:]
            links = self._linker.by_words([PageTerms(words[start:]) for start in range(len(words))])
            fits = (new.locales[links.new] == key[0]) & self._are_categories[links.new]
            self._categories[key] = next(iter(links.new[fits & (links.values["exact"] > 0)].tolist()), None)
        return self._categories[key]

    def redirect(self, url: str, at: int) -> Redirect:
        if self._linker.live[at] >= 0:
            return Redirect(url, url, "live", 1, "it is on the new site")
        ranked, cause = (
            self._order[self._bounds[at] : self._bounds[at + 1]][: MOST_ALTERNATIVES + 1].tolist(),
            "no page is like it",
        )
        others = tuple(Successor(self._urls[self._links.new[pair]], round(float(self._shares[pair]), 3)) for pair in ranked)
        if ranked and (reason := self._reason(at, ranked[0])):
            share, values, pair = self._shares[ranked[0]], self._links.values, ranked[0]
            differs = values["contradiction"][pair] or values["other_size"][pair] > values["other_unit"][pair]
            if share >= (LEAST_DIFFERING if differs else LEAST_OFFERED):
                status: Status = "sure" if share >= site_rules().thresholds["sure"] else "review"
                doubt = ", but another page fits too" * (len(others) > 1 and others[1].score > ANOTHER_FITS)
                return Redirect(url, others[0].url, status, others[0].score, reason + doubt, others[1:])
            cause = f"the nearest page is {DIFFERS}" if differs else cause
        if (category := self._category(at)) is not None:
            return Redirect(url, self._urls[category], "review", 0, f"{cause}; this is its category", others[:MOST_ALTERNATIVES])
        return Redirect(url, None, "none", 0, cause, others[:MOST_ALTERNATIVES])


@seldom_collecting()
def propose(engine: Engine, old: Iterable[Any], new: Iterable[Any], advance: Advance = int) -> list[Redirect]:
    """A redirect for each old row. A row is a URL, or a URL and its title.

    `advance` is told of each new row, and twice of each old one.
    """
    linker, pages = linker_of(engine, old, new, advance)
    proposer, numbers = _Proposer(linker, advance), iter(range(len(pages)))
    advance(len(pages) - len(linker.live))
    return [
        proposer.redirect(page.url, next(numbers)) if page.layout else Redirect(page.url, None, "none", 0, page.error or "")
        for page in pages
    ]
