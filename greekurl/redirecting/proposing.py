"""Propose each old URL's successor, with all the evidence combined into one probability."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from greekurl.engine.engine import Engine
from greekurl.engine.threads import Advance
from greekurl.errors import InputError
from greekurl.matching.concordance import Concordance
from greekurl.matching.layouts import Layout
from greekurl.matching.postings import Postings
from greekurl.matching.site_pages import Page, Site, Wording
from greekurl.matching.site_rules import site_rules
from greekurl.matching.terms import WORD, Term, Termer, content_key
from greekurl.redirecting.identifiers import Identifiers
from greekurl.redirecting.likelihood import DIFFERS, SAME, SAME_WORDS, Candidate, WordEvidence
from greekurl.redirecting.redirects import MOST_ALTERNATIVES, Redirect, Status, Successor

SURE = 0.96
LEAST_ODDS = -3.5  # of a guess that is offered
FOR_AN_ID, FOR_ANOTHER_ID, LEAST_WITH_ID = 7.0, -2.0, -1.5
SAME_PATH, USUAL_PAGE = 10.0, 2.5
FOR_OTHER_LOCALE, FOR_OTHER_KIND, FOR_A_FOLDER_WORD = -5.5, -2.5, 0.7
FOR_USUAL_FOLDER, FOR_ODD_FOLDER, FEWEST_MOVES = 0.7, -1.5, 3
FOR_A_TAKEN_PAGE, TAKING_LEAD = -3.0, 1.0


class _Folder(NamedTuple):
    kind: str | None
    words: frozenset[str]


def _folder(terms: Sequence[Term]) -> _Folder:
    kinds = site_rules().kinds
    words = frozenset(term.lemma for term in terms if term.kind & WORD and term.lemma not in kinds)
    return _Folder(next((kinds[term.lemma] for term in terms if term.lemma in kinds), None), words)


def _own_name(wording: Wording) -> Sequence[Term]:
    """In /product/812 the word is a folder's, and names no page."""
    kinds = site_rules().kinds
    return () if len(wording.name) == 1 and wording.name[0].lemma in kinds else wording.name


def _shares(candidates: Sequence[Candidate]) -> list[float]:
    whole = 1 + sum([math.exp(each.odds) for each in candidates])
    return [math.exp(each.odds) / whole for each in candidates]


class _NewSite:
    def __init__(self, termer: Termer, rows: Iterable[Any], advance: Advance) -> None:
        site = Site(termer, rows)
        self.words = Concordance(termer.engine.model.spelling, Postings(0.5, 0), by_spelling=False)
        self.urls, self.layouts, self.folders = list[str](), list[Layout](), dict[str, _Folder]()
        self.by_page, self.by_usual_name, self.homes = (
            defaultdict[Any, list[int]](list),
            defaultdict[str, list[int]](list),
            list[int](),
        )
        for page, wording in zip(site.pages, site.wordings(advance), strict=True):
            if page.layout and self.live(page.layout, exactly=True) is None:
                self._add(page.url, page.layout, wording)
        if not self.urls:
            raise InputError("the new site has no URL that can be read")
        self.words.finish()

    def _add(self, url: str, layout: Layout, wording: Wording) -> None:
        number = len(self.urls)
        self.urls.append(url)
        self.layouts.append(layout)
        self.by_page[layout.address.page].append(number)
        if layout.folders not in self.folders:
            self.folders[layout.folders] = _folder(wording.folders)
        if layout.is_home:  # no other page is ever sent there
            self.homes.append(number)
            wording = Wording()
        elif len(wording.name) < 5 and (usual := site_rules().pages.get(content_key(wording.name))):
            self.by_usual_name[usual].append(number)
        self.words.add(wording.name, wording.title, wording.folders)

    def live(self, layout: Layout, exactly: bool = False) -> int | None:
        ours = layout.address
        for number in self.by_page.get(ours.page, ()):
            theirs = self.layouts[number].address
            if ours.route == theirs.route and (ours.host == theirs.host or not (exactly or (ours.host and theirs.host))):
                return number
        return None


class _Proposer:
    def __init__(self, new: _NewSite, pages: Sequence[Page], wordings: Sequence[Wording]) -> None:
        self._new, self._pages, self._wordings = new, pages, wordings
        self._words = WordEvidence(new.words, len(new.urls), wordings)
        self._folders, self._categories = dict[str, _Folder](), dict[tuple[str, str], int | None]()

    def _placed(self, layout: Layout, folder: _Folder, found: Iterable[Candidate]) -> list[Candidate]:
        """With the evidence of the locale, the kind of page and the parent folder. Each page once, best first."""
        placed: dict[int, Candidate] = {}
        for odds, page, reason in found:
            theirs = self._new.layouts[page]
            kind, words = self._new.folders[theirs.folders]
            odds += FOR_OTHER_LOCALE * ((layout.locale or "el") != (theirs.locale or "el"))
            odds += FOR_OTHER_KIND * bool(kind and folder.kind and kind != folder.kind) + FOR_A_FOLDER_WORD * bool(
                words & folder.words
            )
            if page not in placed or odds > placed[page].odds:
                placed[page] = Candidate(odds, page, reason)
        return sorted(placed.values(), reverse=True)

    def _by_words(self, layout: Layout, wording: Wording) -> list[Candidate]:
        new, name = self._new, _own_name(wording) if layout.codes else wording.name
        folder = self._folders.get(layout.folders) or self._folders.setdefault(layout.folders, _folder(wording.folders))
        if layout.is_home:
            return self._placed(layout, folder, (Candidate(SAME_WORDS, page, "the home page") for page in new.homes))
        found = self._words.candidates(name, wording.title)
        if not layout.address.route:
            found += [Candidate(SAME_PATH, page, "the same path") for page in new.by_page.get(layout.address.page, ())]
        if len(name) < 5 and (usual := site_rules().pages.get(content_key(name))):
            found += [Candidate(USUAL_PAGE, page, f"the {usual} page") for page in new.by_usual_name.get(usual, ())]
        return self._placed(layout, folder, found)

    def _with_patterns(self, layout: Layout, found: list[Candidate], ids: Identifiers, moves: Counter[str]) -> list[Candidate]:
        """With what the sure pairs have shown: which ids carry over, and where each folder's pages went."""
        if layout.codes and (named := dict(ids.successors(layout))):
            by_words = {each.page: each for each in found}
            bare = self._placed(layout, self._folders[layout.folders], (Candidate(LEAST_WITH_ID, page, "") for page in named))
            others = [each._replace(odds=each.odds + FOR_ANOTHER_ID * ids.has_another(layout, each.page)) for each in found]
            found = [each for each in others if each.page not in named]
            for odds, page, _ in bare:
                own = by_words.get(page, Candidate(odds, page, ""))
                reason = f"the id {named[page]}" + (f" and {own.reason}" if own.reason not in ("", DIFFERS) else "")
                found.append(Candidate(max(odds, own.odds) + FOR_AN_ID, page, reason))
        if len(found) > 1 and (total := moves.total()) >= FEWEST_MOVES:
            fits = (2 * moves[self._new.layouts[each.page].folders] / total + 1e-3 for each in found)
            leads = [min(FOR_USUAL_FOLDER, max(FOR_ODD_FOLDER, math.log(fit))) for fit in fits]
            found = [
                Candidate(odds + lead - max(leads), page, reason) for (odds, page, reason), lead in zip(found, leads, strict=True)
            ]
        return sorted(found, reverse=True)

    def _category(self, layout: Layout, wording: Wording) -> int | None:
        """The new page that is named as an old one's nearest folder is."""
        if (key := (layout.locale, layout.folders)) not in self._categories:
            words = [term for term in wording.folders if term.lemma not in site_rules().kinds]
            tails = (self._words.candidates(words[start:]) for start in range(max(0, len(words) - 4), len(words)))
            same = self._placed(
                layout, _Folder("category", frozenset()), (each for found in tails for each in found if each.reason == SAME)
            )
            self._categories[key] = same[0].page if same and same[0].odds > 0 else None
        return self._categories[key]

    def _redirect(self, page: Page, wording: Wording, found: list[Candidate]) -> Redirect:
        if not page.layout:
            return Redirect(page.url, None, "none", 0, page.error or "")
        if self._new.live(page.layout) is not None:
            return Redirect(page.url, page.url, "live", 1, "it is on the new site")
        shares, urls = _shares(found), self._new.urls
        others = tuple(Successor(urls[each.page], round(share, 3)) for each, share in zip(found, shares, strict=True))
        if found and found[0].odds >= LEAST_ODDS and found[0].reason != DIFFERS:
            doubt = ", but another page fits too" if len(found) > 1 and shares[1] > 0.2 else ""
            status: Status = "sure" if shares[0] >= SURE else "review"
            return Redirect(
                page.url, others[0].url, status, others[0].score, found[0].reason + doubt, others[1 : MOST_ALTERNATIVES + 1]
            )
        cause = f"the nearest page is {DIFFERS}" if found and found[0].reason == DIFFERS else "no page is like it"
        if (category := self._category(page.layout, wording)) is not None:
            return Redirect(page.url, urls[category], "review", 0, f"{cause}; this is its category", others[:MOST_ALTERNATIVES])
        return Redirect(page.url, None, "none", 0, cause, others[:MOST_ALTERNATIVES])

    def redirects(self, advance: Advance) -> Iterator[Redirect]:
        layouts, found = [page.layout for page in self._pages], list[list[Candidate]]()
        for layout, wording in zip(layouts, self._wordings, strict=True):
            found.append(self._by_words(layout, wording) if layout and self._new.live(layout) is None else [])
            advance(1)
        paired = {number: own[0].page for number, own in enumerate(found) if own and _shares(own)[0] >= SURE}
        ids, moves = Identifiers(layouts, self._new.layouts, paired), defaultdict[str, Counter[str]](Counter)
        for number, successor in paired.items():
            moves[layouts[number].folders][self._new.layouts[successor].folders] += 1  # type: ignore[union-attr]
        found = [
            self._with_patterns(each, own, ids, moves[each.folders]) if each and self._new.live(each) is None else []
            for each, own in zip(layouts, found, strict=True)
        ]
        # A page that surely succeeds one old URL, or was live all along, is a poorer guess for another that fits it less.
        taken = {live: SAME_PATH for layout in layouts if layout and (live := self._new.live(layout)) is not None}
        for own in (own for own in found if own and _shares(own)[0] >= SURE):
            taken[own[0].page] = max(own[0].odds, taken.get(own[0].page, 0))
        for page, wording, own in zip(self._pages, self._wordings, found, strict=True):
            beaten = [
                each.odds < min(taken.get(each.page, -math.inf), SAME_WORDS + TAKING_LEAD) - TAKING_LEAD and each.reason != SAME
                for each in own
            ]
            if any(beaten):
                own = sorted(
                    (each._replace(odds=each.odds + FOR_A_TAKEN_PAGE * lost) for each, lost in zip(own, beaten, strict=True)),
                    reverse=True,
                )
            yield self._redirect(page, wording, own)


def propose(engine: Engine, old: Iterable[Any], new: Iterable[Any], advance: Advance = int) -> list[Redirect]:
    """A redirect for each old row. A row is a URL, or a URL and its title.

    `advance` is told of each new row, and twice of each old one.
    """
    termer = Termer(engine)
    new_site, old_site = _NewSite(termer, new, advance), Site(termer, old)
    return list(_Proposer(new_site, old_site.pages, list(old_site.wordings(advance))).redirects(advance))
