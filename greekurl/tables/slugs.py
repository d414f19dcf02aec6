"""A shop's export that has slugs in place of URLs. The path around a slug is each shop's own, so the user gives its pattern."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from greekurl.errors import InputError, Unreadable
from greekurl.tables.columns import SLUGS, Cells, Column, position_of, wanted_position
from greekurl.urls.address import has_scheme

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_ID_NAMES = ("id", "product id", "id product", "post id")


def needs_pattern(header: Cells) -> bool:
    """Whether one of these columns has slugs whose path differs from shop to shop."""
    return position_of(header, [name for name, usual in SLUGS.items() if not usual]) is not None


class SlugPattern:
    """Makes a row's URL. `positions` are those of the other columns that the pattern names."""

    def __init__(self, source: str, header: Cells, key: int, pattern: str | None, needs_real_urls: bool) -> None:
        usual = next(usual for name, usual in SLUGS.items() if position_of([header[key]], [name]) is not None)
        self._pattern, self._refusal = pattern or usual or "/{slug}", None
        if needs_real_urls and not (pattern or usual):
            self._refusal = InputError(
                f"{source} has slugs in {header[key]!r} and no URLs; give the shop's pattern with --url-pattern, "
                "such as /product/{slug}/ for WooCommerce or /{id}-{slug}.html for PrestaShop"
            )
        names = _PLACEHOLDER.findall(self._pattern)
        if "slug" not in names or not (self._pattern.startswith("/") or has_scheme(self._pattern)):
            raise InputError(f"a URL pattern begins with / or https:// and has {{slug}} in it, unlike {self._pattern!r}")
        self._names = [name for name in names if name != "slug"]
        self.positions = [wanted_position(source, header, Column(_ID_NAMES if name == "id" else (name,))) for name in self._names]

    def _url(self, slug: str, cells: Cells) -> str:
        if slug.startswith("/") or has_scheme(slug):
            return slug
        if self._refusal:
            raise self._refusal
        values = {"slug": slug, **dict(zip(self._names, cells, strict=True))}
        return _PLACEHOLDER.sub(lambda found: values[found[1]], self._pattern)

    def rows(self, rows: Iterable[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
        """Each ends in the cells of `positions`. A product's further rows, for its variants and images, repeat its slug."""
        for slug, own in groupby(rows, itemgetter(0)):
            first = next(own)
            end = len(first) - len(self.positions)
            if slug:
                yield (self._url(slug, first[end:]), *first[1:end])
            else:
                yield from ((Unreadable("", "the product has no slug"), *row[1:end]) for row in (first, *own))
