"""Each old page's candidates on the new site, and the features of each pair."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from greekurl.engine.threads import Advance, chunks_of
from greekurl.engine.words import Integers, Reals
from greekurl.errors import InputError
from greekurl.matching.layouts import Layout
from greekurl.matching.pairs import FEATURES, NAMES, Pairs, values_of
from greekurl.matching.seeking import Seeker, Sought
from greekurl.matching.site_pages import PageTerms, Site
from greekurl.matching.site_rules import site_rules
from greekurl.matching.traits import Describer, Traits, content_key
from greekurl.matching.vocabulary import SiteVocabulary
from greekurl.redirecting.identifiers import Identifiers

CANDIDATES, LENGTH_COST, PAGES_AT_ONCE = 12, 0.6, 1024
CONTENDERS = 5  # of an old page's candidates, that are kept once their words are scored
MOST_NAMESAKES = 4  # of the new pages with one path, slug or usual name in one language
BOILERPLATE_SHARE, FEWEST_BOILERPLATE = 0.03, 5
PAIRED = 0.9  # the probability of a pair that ids and folders are learnt from
START = 4  # letters
FEWEST_MOVES, MOST_LEAD = 3, 0.3
COLUMN = {name: at for at, name in enumerate(NAMES)}


class Links(NamedTuple):
    """Pairs in the order of their old pages, with a row of `values` for each feature."""

    old: Integers
    new: Integers
    values: Reals
    fit: Reals  # the mean of the shares that each has of the other

    def shares(self, weights: Reals) -> Reals:
        """Each pair's probability, against the old page's other candidates and its having none."""
        odds = np.exp(np.minimum(sum(weight * row.astype(float) for weight, row in zip(weights, self.values, strict=True)), 50))
        return np.asarray(odds / (1 + np.bincount(self.old, odds))[self.old])


class PageColumns:
    """One site's readable pages, and what each is known by apart from its words."""

    def __init__(self, layouts: Sequence[Layout], wordings: Sequence[PageTerms], extensions: frozenset[str]) -> None:
        self.layouts, self.wordings, kinds = layouts, wordings, site_rules().kinds
        self.locales = np.array([layout.locale or "el" for layout in layouts], object)
        folders = {
            layout.folders: [each.term for each in wording.folders] for layout, wording in zip(layouts, wordings, strict=True)
        }
        kind_of = {
            name: next((kinds[term.lemma] for term in terms if term.lemma in kinds), "") for name, terms in folders.items()
        }
        self.folder_words = {
            name: {term.lemma for term in terms if term.lemma not in kinds and term.kind == "word"}
            for name, terms in folders.items()
        }
        self.folders = [layout.folders for layout in layouts]
        self.kinds = np.array([kind_of[name] for name in self.folders], object)
        endings = (layout.address.sent_path.rpartition(".")[2].lower() for layout in layouts)
        self.types = np.array([ending if ending in extensions else "" for ending in endings], object)
        self.slugs = np.array([layout.name.lower() for layout in layouts], object)
        self.paths = np.fromiter(
            (layout.address.page if not layout.address.route else at for at, layout in enumerate(layouts)), object
        )
        self.starts = np.array(
            ["".join(each.term.key[:START] for each in (name or title)[:1]) for name, title, _ in wordings], object
        )
        self.usual = np.array(list(map(_usual_name, layouts, wordings)), object)


def _usual_name(layout: Layout, wording: PageTerms) -> str:
    return "home" if layout.is_home else site_rules().pages.get(content_key(wording.name), "") if len(wording.name) < 5 else ""


def _own_words(layout: Layout, wording: PageTerms) -> PageTerms:
    """In /product/812 the word is a folder's, and names no page. No other page is ever sent to the home page."""
    is_folder = layout.codes and len(wording.name) == 1 and wording.name[0].term.lemma in site_rules().kinds
    return PageTerms() if layout.is_home else wording._replace(name=()) if is_folder else wording


def pages_of(describer: Describer, pages: Iterable[tuple[Layout, PageTerms]]) -> PageColumns:
    own, lists = list(pages), describer.engine.model.lists
    extensions = lists["extensions"] - lists["page_extensions"]
    return PageColumns([layout for layout, _ in own], [_own_words(*page) for page in own], extensions)


class NewSite:
    def __init__(self, describer: Describer, rows: Iterable[Any], advance: Advance) -> None:
        site, self.urls, own = Site(describer, rows), list[str](), []
        self._by_page = defaultdict[Any, dict[str, int]](dict)
        for page, wording in zip(site.pages, site.wordings(advance), strict=True):
            if (layout := page.layout) and layout.address.host not in (
                hosts := self._by_page[layout.address.page, layout.address.route]
            ):
                hosts[layout.address.host] = len(self.urls)
                self.urls.append(page.url)
                own.append((layout, wording))
        if not self.urls:
            raise InputError("the new site has no URL that can be read")
        self.pages = pages = pages_of(describer, own)
        self.vocabulary, self._namesakes = SiteVocabulary(pages.wordings), defaultdict[Any, list[int]](list)
        for number, (locale, *names) in enumerate(zip(pages.locales, pages.paths, pages.slugs, pages.usual, strict=True)):
            host = pages.layouts[number].address.host
            for key in (key for name in names if name for key in ((name, locale), (name, locale, host))):
                self._namesakes[key] += [number] * (len(self._namesakes[key]) < MOST_NAMESAKES)

    def live(self, layout: Layout) -> int | None:
        hosts, own = self._by_page.get((layout.address.page, layout.address.route), {}), layout.address.host
        return hosts.get(own, hosts.get("")) if own else next(iter(hosts.values()), None)

    def namesakes(self, old: PageColumns, at: int) -> list[int]:
        """Those on the old page's own host, if there are any."""
        locale, host, found = old.locales[at], old.layouts[at].address.host, self._namesakes
        names = filter(None, (old.paths[at], old.slugs[at], old.usual[at]))
        return [number for name in names for number in found.get((name, locale, host)) or found.get((name, locale)) or ()]


def _best_of_others(groups: Integers, values: Reals) -> Reals:
    """For each value, the greatest of the others in its group."""
    order, size = np.lexsort((-values, groups)), groups.max(initial=0) + 1
    is_first = np.diff(groups[order], prepend=-1) != 0
    first, second = np.zeros(size), np.zeros(size)
    first[groups[order[is_first]]] = values[order[is_first]]
    np.maximum.at(second, groups[order[~is_first]], values[order[~is_first]])
    return np.where(values >= first[groups], second[groups], first[groups])


class Linker:
    """A word that many old pages have and the new site has dropped is the old site's boilerplate."""

    def __init__(self, new: NewSite, old: PageColumns) -> None:
        self.new, self.old, self.live, size = new, old, list(map(new.live, old.layouts)), len(old.layouts)
        counts = Counter(
            key for name, title, _ in old.wordings for key in {each.term.key for each in (*name, *title) if each.is_word}
        )
        shares = {
            key: count / size for key, count in counts.items() if count >= max(FEWEST_BOILERPLATE, BOILERPLATE_SHARE * size)
        }
        site, self._seeker = new.vocabulary, Seeker(new.vocabulary, True, shares)
        now = {key: max(map(site.pages_with.__getitem__, site.by_key.get(key, ())), default=0) / len(new.urls) for key in shares}
        self._boilerplate = {key for key, share in shares.items() if now[key] < 0.1 * share}

    def _sought(self, terms: Sequence[Traits]) -> Sought:
        return Sought(
            terms, [at for at, each in enumerate(terms) if each.term.key in self._boilerplate] if self._boilerplate else ()
        )

    def by_words(self, wordings: Sequence[PageTerms], more: Sequence[Sequence[int]] = (), top: int = CANDIDATES) -> Links:
        """`more` has each one's candidates besides those that the index finds."""
        seeker, index = self._seeker, self.new.vocabulary.index
        seeker.tidy()
        seeker.learn([field for name, title, _ in wordings for field in (name, title)])
        texts = seeker.texts([(self._sought(name), self._sought(title)) for name, title, _ in wordings])
        found = index.candidates(seeker.slots, texts, top, LENGTH_COST) if top else [[]] * len(wordings)
        own = [sorted({*pages, *given}) for pages, given in zip(found, more or [()] * len(found), strict=True)]
        rows, pages = np.repeat(np.arange(len(own), dtype=np.int32), list(map(len, own))), np.fromiter(chain(*own), np.int32)
        pairs, values = Pairs(index.lined_up(seeker.slots, texts, own)), np.zeros((len(NAMES), len(rows)), np.float32)
        values[: len(FEATURES)] = values_of(pairs)
        return Links(rows, pages, values, (pairs.ours.fit + pairs.theirs.fit) / 2)

    def _linked(self, numbers: Sequence[int], more: Sequence[Sequence[int]], top: int) -> Links:
        links = self.by_words([self.old.wordings[at] for at in numbers], more, top)
        old, new, ours, theirs = self.old, self.new.pages, np.array(numbers, np.int32)[links.old], links.new

        def is_same(name: str) -> Any:
            return (getattr(old, name)[ours] == getattr(new, name)[theirs]) & getattr(old, name)[ours].astype(bool)

        folders = list(
            zip(map(old.folders.__getitem__, ours.tolist()), map(new.folders.__getitem__, theirs.tolist()), strict=True)
        )
        shared = {pair: not old.folder_words[pair[0]].isdisjoint(new.folder_words[pair[1]]) for pair in set(folders)}
        values = {
            "same_start": is_same("starts"),
            "same_slug": is_same("slugs"),
            "same_path": is_same("paths"),
            "usual_page": is_same("usual"),
            "other_locale": ~is_same("locales"),
            "other_kind": ~is_same("kinds") & old.kinds[ours].astype(bool) & new.kinds[theirs].astype(bool),
            "other_type": old.types[ours] != new.types[theirs],
            "same_folder": list(map(shared.__getitem__, folders)),
        }
        for name, column in values.items():
            links.values[COLUMN[name]] = column
        return links._replace(old=ours)

    def _with_rivals(self, links: Links) -> Links:
        """A page that another old URL fits better, or that was live all along, is a poorer guess."""
        is_other = links.values[[COLUMN[name] for name in ("other_locale", "other_type", "other_id")]].any(axis=0)
        fit = np.maximum(links.fit, links.values[COLUMN["same_id"]]) - MOST_LEAD * is_other
        kept = len(np.unique(links.old[links.values[COLUMN["exact"]] > 0])) / (len(np.unique(links.old)) + FEWEST_MOVES)
        is_whole = ~is_other & ~links.values[[COLUMN[f"lacks_{name}"] for name in ("word", "amount", "number", "year")]].any(
            axis=0
        )
        is_whole &= links.values[COLUMN["words_found"]] > 0
        is_only = is_whole & (np.bincount(links.old, is_whole)[links.old] == 1)
        for name, value in (("kept_slugs", kept), ("only_whole", is_only), ("only_whole_if_kept", is_only * np.sqrt(kept))):
            links.values[COLUMN[name]] = value
        links.values[COLUMN["lead"]] = np.clip(fit - _best_of_others(links.old, fit), -MOST_LEAD, MOST_LEAD) / MOST_LEAD
        taken = np.isin(links.new, [number for number in self.live if number is not None])
        links.values[COLUMN["rival"]] = (
            np.clip(np.maximum(_best_of_others(links.new, fit), taken) - fit, 0, MOST_LEAD) / MOST_LEAD
        )
        return links

    def _odd_folders(self, links: Links, paired: dict[int, int]) -> list[float]:
        old, new = self.old.folders, self.new.pages.folders
        moves, totals = (
            Counter((old[ours], new[theirs]) for ours, theirs in paired.items()),
            Counter(old[ours] for ours in paired),
        )
        folders = list(zip(map(old.__getitem__, links.old.tolist()), map(new.__getitem__, links.new.tolist()), strict=True))
        most = {source: count for (source, _), count in sorted(moves.items(), key=lambda move: move[1])}
        odd = {
            pair: 1 - moves[pair] / most[pair[0]] if 2 * most.get(pair[0], 0) > totals[pair[0]] >= FEWEST_MOVES else 0
            for pair in set(folders)
        }
        return list(map(odd.__getitem__, folders))

    def links(self, weights: Reals, advance: Advance = int) -> tuple[Links, dict[tuple[int, int], str]]:
        """With the id that each pair shares. The sure pairs show which ids carry over, and where each folder went."""
        moved, parts = [at for at, live in enumerate(self.live) if live is None], []
        for numbers in chunks_of(moved, PAGES_AT_ONCE):
            found = self._linked(numbers, [self.new.namesakes(self.old, at) for at in numbers], CANDIDATES)
            parts.append(_contenders(found, weights))
            advance(len(numbers))
        advance(len(self.live) - len(moved))
        links = self._with_rivals(_joined(parts or [self._linked([], [], 0)]))
        sure = links.shares(weights) >= PAIRED
        paired = dict(zip(links.old[sure].tolist(), links.new[sure].tolist(), strict=True))
        ids = Identifiers(self.old.layouts, self.new.pages.layouts, paired)
        if shared := {(at, page): code for at in moved for page, code in ids.successors(self.old.layouts[at])}:
            known, more = set(zip(links.old.tolist(), links.new.tolist(), strict=True)), defaultdict(list)
            for at, page in (pair for pair in shared if pair not in known):
                more[at].append(page)
            links = _joined([links, *(self._linked(own, [more[at] for at in own], 0) for own in chunks_of(more, PAGES_AT_ONCE))])
            pairs = list(zip(links.old.tolist(), links.new.tolist(), strict=True))
            links.values[COLUMN["same_id"]] = list(map(shared.__contains__, pairs))
            links.values[COLUMN["other_id"]] = [
                pair not in shared and ids.has_another(self.old.layouts[pair[0]], pair[1]) for pair in pairs
            ]
        links.values[COLUMN["odd_folder"]] = self._odd_folders(links, paired)
        return self._with_rivals(links), shared


def _ranks(groups: Integers, values: Reals) -> Integers:
    """Each value's place in its group, the greatest first. The groups are in order."""
    ranks = np.empty(len(groups), int)
    ranks[np.lexsort((-values.round(6), groups))] = np.arange(len(groups)) - np.searchsorted(groups, groups)
    return ranks


def _contenders(links: Links, weights: Reals) -> Links:
    """Without the pairs that could neither win nor be shown, which would take most of the memory."""
    is_kept = (_ranks(links.old, links.shares(weights)) < CONTENDERS) | (_ranks(links.old, links.fit) < 2)
    return Links(*(column[..., is_kept] for column in links))


def _joined(parts: list[Links]) -> Links:
    """It empties the list."""
    columns = [np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)]
    parts.clear()
    order = np.argsort(columns[0], kind="stable")
    for row in (columns[0], columns[1], *columns[2], columns[3]):
        row[:] = row[order]
    return Links(*columns)
