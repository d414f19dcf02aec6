"""The two sites' pages, and what each is known by apart from its words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from greekurl.engine.threads import Advance
from greekurl.engine.words import Integers
from greekurl.errors import InputError
from greekurl.matching.layouts import Layout
from greekurl.matching.site_pages import PageTerms, Site
from greekurl.matching.site_rules import site_rules
from greekurl.matching.traits import Describer, content_key
from greekurl.matching.vocabulary import SiteVocabulary

MOST_NAMESAKES = 4  # of the new pages with one path, slug or usual name in one language
START = 4  # letters
Numbers = defaultdict[str, dict[Hashable, int]]  # by column. The empty value is 0


def usual_name(layout: Layout, wording: PageTerms) -> str:
    return "home" if layout.is_home else site_rules().pages.get(content_key(wording.name), "") if len(wording.name) < 5 else ""


def _own_words(layout: Layout, wording: PageTerms) -> PageTerms:
    """In /product/812 the word is a folder's, and names no page. No other page is ever sent to the home page."""
    is_folder = layout.codes and len(wording.name) == 1 and wording.name[0].term.lemma in site_rules().kinds
    return PageTerms() if layout.is_home else wording._replace(name=()) if is_folder else wording


def _path(layout: Layout) -> Hashable:
    """As small as it can be, since every page has its own."""
    address = layout.address
    path = address.path.decode("latin-1") if "%" in address.sent_path else address.sent_path
    return (path, address.parameters, address.route) if address.parameters or address.route else path


class PageColumns:
    """One site's readable pages. A column has a number for each value, and the two sites share `numbers`."""

    def __init__(self, describer: Describer, pages: Iterable[tuple[Layout, PageTerms]], numbers: Numbers) -> None:
        self.layouts, self.wordings, self._numbers = list[Layout](), list[PageTerms](), numbers
        for layout, wording in pages:
            self.layouts.append(layout)
            self.wordings.append(_own_words(layout, wording))
        layouts, kinds, lists = self.layouts, site_rules().kinds, describer.engine.model.lists
        self.folders = self._column("folders", (layout.folders for layout in layouts))
        terms = {
            folder: [each.term for each in own.folders]
            for folder, own in dict(zip(self.folders.tolist(), self.wordings, strict=True)).items()
        }
        kind_of = {folder: next((kinds[term.lemma] for term in own if term.lemma in kinds), "") for folder, own in terms.items()}
        self.folder_words = {
            folder: {term.lemma for term in own if term.lemma not in kinds and term.kind == "word"}
            for folder, own in terms.items()
        }
        self.kinds = self._column("kinds", map(kind_of.__getitem__, self.folders.tolist()))
        extensions = lists["extensions"] - lists["page_extensions"]
        endings = (layout.address.sent_path.rpartition(".")[2].lower() for layout in layouts)
        self.types = self._column("types", (ending if ending in extensions else "" for ending in endings))
        self.hosts = self._column("hosts", (layout.address.host for layout in layouts))
        self.locales = self._column("locales", (layout.locale or "el" for layout in layouts))
        self.slugs = self._column("slugs", (layout.name if layout.name.islower() else layout.name.lower() for layout in layouts))
        self.paths = self._column("paths", map(_path, layouts))
        self.starts = self._column(
            "starts", ((name or title)[0].term.key[:START] if name or title else "" for name, title, _ in self.wordings)
        )
        self.usual = self._column("usual", map(usual_name, layouts, self.wordings))

    def _column(self, name: str, values: Iterable[Hashable]) -> Integers:
        numbers = self._numbers[name]
        return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int32)

    def is_of_kind(self, *kinds: str) -> Any:
        return np.isin(self.kinds, [self._numbers["kinds"].get(kind, -1) for kind in kinds])


def _holders(theirs: Sequence[Integers], ours: Sequence[Integers], most: int) -> Integers:
    """For each of our pages, the first few of theirs that agree with it in every column. A row is filled out with -1."""
    keys = np.zeros(len(theirs[0]) + len(ours[0]), np.int64)
    for column in map(np.concatenate, zip(theirs, ours, strict=True)):
        keys = np.unique(keys * (column.max() + 1) + column, return_inverse=True)[1]
    order = np.argsort(keys[: len(theirs[0])], kind="stable").astype(np.int32)
    first, end = (keys[order].searchsorted(keys[len(order) :], side) for side in ("left", "right"))
    places = first[:, None] + np.arange(most)
    return np.where(places < end[:, None], order.take(places, mode="clip"), -1)


class NewSite:
    def __init__(self, describer: Describer, rows: Iterable[Any], advance: Advance) -> None:
        site, own, self._describer = Site(describer, rows), dict[Hashable, tuple[str, Layout, PageTerms]](), describer
        for page, wording in zip(site.pages, site.wordings(advance), strict=True):
            if page.layout:
                own.setdefault((page.layout.address.host, _path(page.layout)), (page.url, page.layout, wording))
        if not own:
            raise InputError("the new site has no URL that can be read")
        self.urls, self._numbers = [url for url, _, _ in own.values()], Numbers(lambda: {"": 0})
        self.pages = PageColumns(describer, (page[1:] for page in own.values()), self._numbers)
        del site, own
        self.vocabulary = SiteVocabulary(self.pages.wordings)

    def beside(self, old: Iterable[tuple[Layout, PageTerms]]) -> PageColumns:
        """The old site's pages. Call it once."""
        pages = PageColumns(self._describer, old, self._numbers)
        del self._numbers["paths"], self._numbers["slugs"]
        return pages

    def live(self, old: PageColumns) -> Integers:
        """The new page that each old one is, or -1. A URL with no host is of any host."""
        new = self.pages
        of_host, of_none = (_holders((new.paths, new.hosts), (old.paths, hosts), 1)[:, 0] for hosts in (old.hosts, 0 * old.hosts))
        return np.where(old.hosts == 0, _holders([new.paths], [old.paths], 1)[:, 0], np.where(of_host >= 0, of_host, of_none))

    def namesakes(self, old: PageColumns) -> Integers:
        """A row for each old page, filled out with -1. They are on its own host, if any are."""
        new, found = self.pages, []
        for theirs, ours in ((new.paths, old.paths), (new.slugs, old.slugs), (new.usual, old.usual)):
            near = _holders((theirs, new.locales, new.hosts), (ours, old.locales, old.hosts), MOST_NAMESAKES)
            far = _holders((theirs, new.locales), (ours, old.locales), MOST_NAMESAKES)
            found.append(np.where(ours[:, None] > 0, np.where(near[:, :1] >= 0, near, far), -1))
        return np.hstack(found)
