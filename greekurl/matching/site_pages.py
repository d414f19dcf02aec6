"""A site's rows as pages: each URL's layout, and the terms of its name, its folders and its title."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from greekurl.engine.engine import BATCH_ROWS
from greekurl.engine.threads import Advance, chunks_of
from greekurl.errors import UrlError
from greekurl.matching.layouts import Layout, Layouts, part_ids
from greekurl.matching.traits import Describer, Traits
from greekurl.text.patterns import Patterns
from greekurl.text.search_key import key_of
from greekurl.text.words import words_of
from greekurl.urls.identity import address_of

LONGEST_TITLE = 1000
SITE_NAME_SHARE, FEWEST_NAMED = 0.3, 3  # of a site's titles, for a part that they share to be its name
_TITLE_PARTS = re.compile(r"\s+[|–—•·»-]\s+|\s*(?:\||::)\s*")
_SEPARATORS = Patterns([*"|–—•·»-", "::"])  # a quicker test, which most titles fail


class SitePage(msgspec.Struct, gc=False):
    """A refused URL has an `error` and no layout. `own_title` is the title without the site's name."""

    url: str
    title: str
    layout: Layout | None = None
    error: str | None = None
    own_title: str = ""


class PageTerms(NamedTuple):
    name: Sequence[Traits] = ()
    title: Sequence[Traits] = ()
    folders: Sequence[Traits] = ()


def cell_of(row: Any, at: int) -> str:
    """A row may be a URL alone. A missing value is empty."""
    cells: Any = row if isinstance(row, Sized) and not isinstance(row, str) and getattr(row, "shape", None) != () else (row,)
    cell = cells[at] if len(cells) > at else ""
    return cell if isinstance(cell, str) else ""


def _without_site_names(pages: Sequence[SitePage], host: str) -> set[str]:
    """Set each `own_title`. Gives the names."""
    titled = [page for page in pages if page.title]
    titles = [page.title[:LONGEST_TITLE].strip() for page in titled]
    parts_of = {title: _TITLE_PARTS.split(title) for title in filter(_SEPARATORS.occur_in, titles)}
    parted = [parts for parts in map(parts_of.get, titles) if parts and len(parts) > 1]
    counts = Counter(part for parts in parted for part in {parts[0], *parts[-2:]})
    names = {part for part, count in counts.items() if count >= max(FEWEST_NAMED, SITE_NAME_SHARE * len(parted))}
    wholes = Counter([page.title for page in titled])
    fewest = max(FEWEST_NAMED, SITE_NAME_SHARE * len(titled))
    names |= {title for title, count in wholes.items() if count >= fewest}
    own_keys = {key_of(re.sub(r"\W", "", name)) for name in (host, host.partition(".")[0])}
    names |= {part for part in counts if len(part) < 2 * len(host) and key_of("".join(words_of(part))) in own_keys}
    for page, title in zip(titled, titles, strict=True):
        parts = parts_of.get(title) or (title,)
        is_plain = names.isdisjoint(parts) and page.title not in names
        page.own_title = (
            page.title[:LONGEST_TITLE] if is_plain else " | ".join(part for part in parts if names.isdisjoint((part, page.title)))
        )
    return names


class Site:
    """The pages of one list, which may span several hosts.

    `places` are where each host's pages stand, and `names` what it calls itself in its titles.
    """

    def __init__(self, describer: Describer, rows: Iterable[Any], advance: Advance = int) -> None:
        self._describer, engine = describer, describer.engine
        self._of_folders: dict[str, Sequence[Traits]] = {}
        layouts, is_tracking = Layouts(engine), lru_cache(1000)(engine.is_tracking)
        self.pages: list[SitePage] = []
        self.places = defaultdict[str, list[int]](list)
        for chunk in chunks_of(rows, BATCH_ROWS):
            urls = [cell_of(row, 0) or None for row in chunk]
            _, _, errors, targets = engine.split_only(urls)
            for at, row in enumerate(chunk):
                self.pages.append(page := SitePage(str(cell_of(row, 0)), cell_of(row, 1), error=errors.get(at)))
                try:
                    page.layout = None if page.error else layouts.of(address_of(targets.get(at, page.url), is_tracking))
                except UrlError as error:
                    page.error = str(error)
                if page.layout:
                    self.places[page.layout.address.host].append(len(self.pages) - 1)
            advance(0)
        part_ids(page.layout for page in self.pages if page.layout)
        self.names = {host: _without_site_names([self.pages[at] for at in own], host) for host, own in self.places.items()}

    def wordings(self, advance: Advance = int) -> Iterator[PageTerms]:
        """Each page's, in order. They are not kept."""
        for pages in chunks_of(self.pages, BATCH_ROWS):
            layouts = [page.layout for page in pages]
            new = list({layout.folders for layout in layouts if layout and layout.folders not in self._of_folders})
            self._of_folders.update(zip(new, self._describer.of_paths(new), strict=True))
            names = self._describer.of_paths([f"{layout.name}-{layout.words}" if layout else "" for layout in layouts])
            titles = self._describer.of_texts([page.own_title for page in pages])
            for layout, name, title in zip(layouts, names, titles, strict=True):
                yield PageTerms(name, title, self._of_folders[layout.folders]) if layout else PageTerms()
            advance(len(pages))
