"""Find the header and the wanted columns among the first rows of a table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from greekurl.errors import InputError
from greekurl.text.letters import fold
from greekurl.urls.address import looks_like_url

Cells = Sequence[str]
HEAD_ROWS = 60  # the header must be among these
_ASIDE = re.compile(
    r"refer+er|(?<![a-z])(?:additional)?(?:image|img|photo|picture|thumb|logo|video|external|affiliate|download|εικον|φωτογραφ|εξωτερικ)"
)
_PAGE_ADDRESS = re.compile(r"(?:page|product|item|προιον\w*|σελιδ\w*) ?(?:url|link|address)|^url\b")
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)(?:[?,;\s]|$)", re.IGNORECASE)
_TOTAL = re.compile(r"\s*(?:(?:grand |sub)?totals?|(?:γενικο )?συνολ[οα]):?\s*")


class Column(NamedTuple):
    """A column to read. The first of `names` that the table has is taken."""

    names: tuple[str, ...]
    required: bool = True
    option: str = ""  # the one that chooses it, for the error message
    position: int | None = None  # if its place is known, since names may repeat


class UnclearColumn(InputError):
    def __init__(self, message: str, columns: Cells = ()) -> None:
        super().__init__(message)
        self.columns = list(columns)


class Key(NamedTuple):
    """What the column that a command works on holds."""

    title: str
    names: tuple[str, ...]
    is_url: bool  # if so, it is also known by its content


_URL_NAMES = (
    "url, address, top pages, page url, urls, uri, loc, permalink, landing page, landing page + query string, page path, "
    "page path and screen class, page path + query string, page location, διεύθυνση url, κορυφαίες σελίδες, "
    "δημοφιλέστερες σελίδες, "
    "σελίδα προορισμού, διαδρομή σελίδας, διαδρομή σελίδας και κατηγορία οθόνης, original, "
    "product url, product link, page, link, website, domain, host, site, διεύθυνση, σελίδα, ιστοσελίδα"
)
URLS = Key("URLs", tuple(_URL_NAMES.split(", ")), True)
_QUERY_NAMES = (
    "query, queries, top queries, search query, search term, keyword, κορυφαία ερωτήματα, ερώτημα, ερωτήματα, λέξη-κλειδί"
)
META = Column(
    ("keywords", "meta keywords", "meta keywords 1", "meta keyword 1", "meta", "λέξεις-κλειδιά", "λέξεις κλειδιά"), False
)
_TITLE_NAMES = ("title", "title 1", "page title", "meta title", "τίτλος", "τίτλος σελίδας")
TITLE = Column((*_TITLE_NAMES, "post title", "product name", "name", "name *", "name(el-gr)", "όνομα", "όνομα προϊόντος"), False)
CATEGORY = Column(("category", "label", "class", "topic", "κατηγορία"))
DESCRIPTION = Column(("meta description", "meta description 1", "seo description", "μετα-περιγραφή"), False)
# A column named weight is a parcel's as often as a page's, so it counts only when it is asked for.
_WEIGHT_NAMES = (
    "clicks, κλικ, sessions, views, pageviews, προβολές, hits, traffic, organic traffic, current traffic, "
    "inlinks, backlinks, links, searches"
)
WEIGHT = Column(tuple(_WEIGHT_NAMES.split(", ")), False)
DEMAND = WEIGHT._replace(names=("impressions", "εμφανίσεις", *WEIGHT.names))  # a query that has no page has no clicks
# Where a shop's export has no URLs, one of these stands for them. Only Shopify's path is the same in every shop.
SLUGS: dict[str, str | None] = {
    **dict.fromkeys(("handle", "url handle"), "/products/{slug}"),
    **dict.fromkeys("slug, url slug, post name, url key, seo keyword, seo keyword(el-gr), seo url, url alias".split(", ")),
    **dict.fromkeys(("link rewrite", "url rewritten", "friendly url", "φιλικό url")),
}
_OF_WOOCOMMERCE = ("visibility in catalog", "external url", "ορατότητα στον κατάλογο", "εξωτερικό url")
QUERIES = Key("queries, titles or URLs", (*_QUERY_NAMES.split(", "), *_TITLE_NAMES, "old url", *URLS.names), False)


def is_aside(name: str) -> bool:
    """Whether a column or field is of referrers, images or other sites, which are never the page unless they are asked for."""
    return _ASIDE.search(plain_name(name)) is not None


def plain_name(name: str) -> str:
    return " ".join(fold(name).replace("_", " ").split())


def position_of(header: Cells, names: Sequence[str]) -> int | None:
    plain = [plain_name(cell) for cell in header]
    return next((plain.index(name) for name in map(plain_name, names) if name in plain), None)


def _has_url(cells: Cells) -> bool:
    return any(looks_like_url(cell) for cell in cells)


def is_skipped(cells: Cells) -> bool:
    """Above the data: a blank row, a comment, or the fence around a pasted table. A header may begin with a lone #."""
    first = cells[0].strip() if cells else ""
    is_header = first == "#" and any(map(str.strip, cells[1:]))
    return not "".join(cells).strip() or (first.startswith(("#", "```")) and not is_header and not _has_url(cells[1:]))


def is_comment(cells: Cells, width: int) -> bool:
    """Among the data, a row may begin with #. It is a comment only if it is not shaped like the others, and has no URL."""
    first = cells[0].lstrip()
    if not first.startswith(("#", "```")) or _has_url(cells[1:]):
        return False
    is_short = width > 1 and not any(map(str.strip, cells[1:]))
    return first.startswith("```") or is_short or (first.startswith("# ") and (width == 1 or not cells[-1].strip().isdigit()))


def is_total(cells: Cells, url: str) -> bool:
    """The row of sums that reports end with. `url` is its key cell."""
    return len(cells) > 1 and len(url) < 20 and any(_TOTAL.fullmatch(fold(cell)) for cell in ([url] if url else cells))


def _listing(header: Cells) -> str:
    return ", ".join(repr(name) for name in header if name)


def columns_of_urls(rows: Sequence[Cells]) -> list[int]:
    """The columns in which at least half of the filled cells look like URLs."""
    found = []
    for at in range(max(map(len, rows), default=0)):
        filled = [row[at] for row in rows if at < len(row) and row[at].strip()]
        if filled and 2 * sum(looks_like_url(cell) for cell in filled) >= len(filled):
            found.append(at)
    return found


def named_header(rows: Sequence[Cells], column: str | None, key: Key) -> int | None:
    """The row that names the key column. Of several, the fullest: a title above the header may be such a name."""
    found = [
        at
        for at, row in enumerate(rows)
        if not is_skipped(row)
        and position_of(row, [column] if column else (*key.names, *(SLUGS if key.is_url else ()))) is not None
    ]
    if key.is_url:
        found = [at for at in found if column or not any(map(_has_url, rows[max(0, at - 1) : at])) or at == found[0] < 3]
        found = [at for at in found if at == found[0] or not columns_of_urls(rows[found[0] : at + 1][1:])]
    else:
        # Any word may be a query, so only rows above the first full one can be its header.
        width = max((sum(map(bool, row)) for row in rows), default=0)
        first_full = next((at for at, row in enumerate(rows) if not is_skipped(row) and 2 * sum(map(bool, row)) > width), 0)
        found = [at for at in found if at <= first_full]
    return max(found, key=lambda at: sum(map(bool, rows[at])), default=None)


def fitness(rows: Sequence[Cells], column: str | None, key: Key) -> int:
    """How well a table's head fits the key, among several tables of one file. 0 is not at all."""
    at = named_header(rows, column, key)
    if column or not key.is_url:
        rank = next(
            (rank for rank, name in enumerate(key.names) if at is not None and position_of(rows[at], [name]) is not None), 0
        )
        return 0 if at is None else len(key.names) - rank
    found = columns_of_urls(rows[1:] if at is None else rows[at + 1 :]) or (columns_of_urls(rows) if at is None else [])
    is_named = at is not None and position_of([rows[at][each] for each in found if each < len(rows[at])], key.names) is not None
    has_paths = any("/" in row[each] for row in rows for each in found if each < len(row))
    if at is not None and position_of(rows[at], tuple(SLUGS)) is not None:
        return 3
    return bool(found) + has_paths + 2 * is_named


def find_header(rows: Sequence[Cells], column: str | None, key: Key) -> tuple[list[str], int]:
    """The column names, and the index of the first row of data. A table with no header has columns 1, 2, 3."""
    at = named_header(rows, column, key)
    if at is None:
        live = [at for at, row in enumerate(rows) if not is_skipped(row)]
        first_url = next((at for at in live if columns_of_urls([rows[at]])), None)
        width = max((sum(map(bool, rows[at])) for at in live), default=0)
        above = [at for at in live if first_url is None or at < first_url]
        at = next((at for at in above if 2 * sum(map(bool, rows[at])) > width), None)
        if at is not None and not key.is_url and any(cell.strip().isdecimal() for cell in rows[at]):
            at, first_url = None, at  # a query beside its count, since no column is named by a number
        if at is None or (first_url is None and width == 1):
            return [str(number + 1) for number in range(max(map(len, rows), default=1))], (first_url or 0) if width > 1 else 0
        if width == 1:
            at = above[-1]
    return [cell.strip() for cell in rows[at]], at + 1


def _is_address_of(name: str, at: int, slug: int, sample: Sequence[Cells]) -> bool:
    """Whether a column of URLs has the pages of a column of slugs, by its name or because most of its URLs hold the slug."""
    holds = [row[slug] in row[at] for row in sample if max(at, slug) < len(row) and row[slug] and row[at]]
    return _PAGE_ADDRESS.search(plain_name(name)) is not None or 2 * sum(holds) > len(holds)


def key_position(source: str, header: Cells, sample: Sequence[Cells], column: str | None, key: Key) -> int:
    if column:
        return wanted_position(source, header, Column((column,))) or 0
    if not key.is_url and (named := position_of(header, key.names)) is not None:
        return named
    with_urls = columns_of_urls(sample)
    if not key.is_url and not with_urls and header[0] == "1":
        return next((at for at, cell in enumerate(sample[0] if sample else ()) if any(map(str.isalpha, cell))), 0)
    pictures = {at for at in with_urls if all(_PICTURE.search(row[at]) for row in sample if at < len(row) and row[at])}
    by_content = [at for at in with_urls if len(header) == 1 or (at < len(header) and not is_aside(header[at]))]
    slug = position_of(header, tuple(SLUGS))
    by_content = [at for at in by_content if at not in pictures] or (by_content if slug is None else [])
    # A name such as Address or Page may head something else, so the content is asked first.
    named = position_of([name if at in by_content or not by_content else "" for at, name in enumerate(header)], key.names)
    if named is not None:
        return named
    if slug is not None:
        by_content = [at for at in by_content if at != slug and _is_address_of(header[at], at, slug, sample)] or [slug]
    if len(by_content) == 1 or len(header) == 1:
        return by_content[0] if by_content else 0
    if not by_content and position_of(header, _OF_WOOCOMMERCE) is not None:
        raise InputError(f"{source} is WooCommerce's product export, which has no page's address or slug; use the shop's sitemap")
    cause = "several columns hold URLs" if by_content else f"no column looks like {key.title}"
    raise UnclearColumn(f"{source}: {cause}; choose one with --column. The columns are {_listing(header)}", header)


def wanted_position(source: str, header: Cells, column: Column) -> int | None:
    at = position_of(header, column.names) if column.position is None else column.position
    if at is None and column.required:
        hint = f"; choose one with {column.option}" if column.option else ""
        raise InputError(f"{source} has no column {column.names[0]!r}{hint}. The columns are {_listing(header)}")
    return at
