"""Find the header and the wanted columns among the first rows of a table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from greekurl.errors import InputError
from greekurl.text.letters import fold

Cells = Sequence[str]
HEAD_ROWS = 60  # the header must be among these
_TOTAL = re.compile(r"\s*(?:(?:grand |sub)?totals?|(?:γενικο )?συνολ[οα]):?\s*")
_LOOKS_LIKE_URL = re.compile(r"\s*(?:[a-z]+://\S|/\S*\s*$|(?:[\w-]+\.)+[^\W\d]{2,}\.?(?:[/:?#]\S*)?\s*$)", re.IGNORECASE)


class Column(NamedTuple):
    """A column to read. The first of `names` that the table has is taken."""

    names: tuple[str, ...]
    required: bool = True
    option: str = ""  # the one that chooses it, for the error message


URL_NAMES = (
    "url, address, top pages, page url, urls, uri, loc, landing page, landing page + query string, page path, "
    "page path and screen class, page path + query string, page location, διεύθυνση url, κορυφαίες σελίδες, "
    "δημοφιλέστερες σελίδες, page, link, website, domain, host, site, διεύθυνση, σελίδα, ιστοσελίδα"
).split(", ")
TITLE = Column(("title", "title 1", "page title", "meta title", "τίτλος"), False)


def plain_name(name: str) -> str:
    return " ".join(fold(name).replace("_", " ").split())


def place_of(header: Cells, names: Sequence[str]) -> int | None:
    plain = [plain_name(cell) for cell in header]
    return next((plain.index(name) for name in map(plain_name, names) if name in plain), None)


def is_skipped(cells: Cells) -> bool:
    """A blank row, a comment, or the fence around a pasted table."""
    return not "".join(cells).strip() or (cells[0].lstrip().startswith(("#", "```")) and cells[0].strip() != "#")


def is_total(cells: Cells, url: str) -> bool:
    """The row of sums that reports end with."""
    return len(cells) > 1 and len(url) < 20 and any(_TOTAL.fullmatch(fold(cell)) for cell in ([url] if url else cells))


def _listing(header: Cells) -> str:
    return ", ".join(repr(name) for name in header if name)


def columns_of_urls(rows: Sequence[Cells]) -> list[int]:
    """The columns in which at least half of the filled cells look like URLs."""
    found = []
    for place in range(max(map(len, rows), default=0)):
        filled = [row[place] for row in rows if place < len(row) and row[place].strip()]
        if filled and 2 * sum(bool(_LOOKS_LIKE_URL.match(cell[:300])) for cell in filled) >= len(filled):
            found.append(place)
    return found


def named_header(rows: Sequence[Cells], column: str | None) -> int | None:
    """The row that names the URL column. Of several, the fullest: a title above the header may be such a name."""
    found = [
        at for at, row in enumerate(rows) if not is_skipped(row) and place_of(row, [column] if column else URL_NAMES) is not None
    ]
    found = [at for at in found if at == found[0] or not columns_of_urls(rows[found[0] : at + 1][1:])]
    return max(found, key=lambda at: sum(map(bool, rows[at])), default=None)


def find_header(rows: Sequence[Cells], column: str | None) -> tuple[list[str], int]:
    """The column names, and the place of the first row of data. A table with no header has columns 1, 2, 3."""
    at = named_header(rows, column)
    if at is None:
        live = [at for at, row in enumerate(rows) if not is_skipped(row)]
        first_url = next((at for at in live if columns_of_urls([rows[at]])), None)
        width = max((sum(map(bool, rows[at])) for at in live), default=0)
        above = [at for at in live if first_url is None or at < first_url]
        at = next((at for at in above if 2 * sum(map(bool, rows[at])) > width), None)
        if at is None or (first_url is None and width == 1):
            return [str(number + 1) for number in range(max(map(len, rows), default=1))], (first_url or 0) if width > 1 else 0
        if width == 1:
            at = above[-1]
    return [cell.strip() for cell in rows[at]], at + 1


def url_place(source: str, header: Cells, sample: Sequence[Cells], column: str | None) -> int:
    if column:
        return wanted_place(source, header, Column((column,))) or 0
    by_content = columns_of_urls(sample)
    # A name such as Address or Page may head something else, so the content is asked first.
    named = place_of([name if place in by_content or not by_content else "" for place, name in enumerate(header)], URL_NAMES)
    if named is not None:
        return named
    if len(by_content) == 1 or len(header) == 1:
        return by_content[0] if by_content else 0
    cause = "several columns hold URLs" if by_content else "no column looks like URLs"
    raise InputError(f"{source}: {cause}; choose one with --column. The columns are {_listing(header)}")


def wanted_place(source: str, header: Cells, column: Column) -> int | None:
    place = place_of(header, column.names)
    if place is None and column.required:
        hint = f"; choose one with {column.option}" if column.option else ""
        raise InputError(f"{source} has no column {column.names[0]!r}{hint}. The columns are {_listing(header)}")
    return place
