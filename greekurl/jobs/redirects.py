"""A site's migration: each old URL's successor, the workbook for review, and the map."""

from collections.abc import Sequence

from greekurl.engine.addresses import identities_of
from greekurl.engine.engine import Engine
from greekurl.engine.threads import Advance
from greekurl.jobs.job import ListJob
from greekurl.jobs.screen import score_cell, url_cell
from greekurl.matching.site_pages import cell_of
from greekurl.redirecting.hosted import MOST_FOR_PAGES
from greekurl.redirecting.maps import RedirectMap, redirect_map
from greekurl.redirecting.proposing import propose
from greekurl.redirecting.redirects import REFUSED, Redirect, Successor
from greekurl.redirecting.review import Review, reviewed
from greekurl.redirecting.workbook import Weighed, coverage, review_workbook, weighed_pages
from greekurl.tables.escaping import printable
from greekurl.tables.listing import Listing
from greekurl.tables.shape import Field, Shape
from greekurl.tables.terminal import Line, Tone, cell

_UNRULED = {"review": "to be reviewed", "live": "still live", "none": "no match"}
_TONES: dict[str, Tone] = {"sure": "good", "review": "doubt", "live": "faint", "none": "wrong", "gone": "faint"}


def _line(redirect: Redirect, kept: str) -> str:
    cells = (redirect.status, f"{redirect.score:.2f}", redirect.new or "-", redirect.reason)
    return printable(redirect.old) + kept + "".join("\t" + printable(cell) for cell in cells)


def _screen(redirect: Redirect) -> list[Line]:
    status = cell(redirect.status, _TONES[redirect.status])
    if redirect.status in ("live", "none", "gone"):
        return [[url_cell(redirect.old), status, (), cell(redirect.reason, "faint")]]
    return [
        [
            url_cell(redirect.old),
            status,
            score_cell(redirect.score),
            [*url_cell(redirect.new), *cell(f"({redirect.reason})", "faint")],
        ]
    ]


def _others(redirect: Redirect) -> str:
    return " | ".join(f"{other.url} ({other.score})" for other in redirect.alternatives)


REDIRECT = Shape(
    Field("old", str, "The old URL, as it was given."),
    Field("new", str, "Its successor or the best guess at one; itself if it is live; or none."),
    Field("status", str, "`sure`, `review`, `live`, `none`, or `gone` if a reviewer says so."),
    Field("score", float, "The probability that `new` is right."),
    Field("reason", str, "The evidence, for a reviewer."),
    Field("alternatives", list[Successor], "The next best pages, each with its `url` and `score`.", _others),
    line=_line,
    screen=_screen,
)


class Migration(ListJob[Redirect]):
    """A row of either list is a URL, or a URL and its title."""

    shape = REDIRECT

    def __init__(self, engine: Engine, old: Listing, new: Listing, review: Review | None = None) -> None:
        self._engine, self.listing, self._new, self._review = engine, old, new, review
        self.steps, self.live = 2 * len(old.rows) + len(new.rows), [cell_of(row, 0) for row in new.rows]

    def items(self, advance: Advance = int) -> list[Redirect]:
        found = propose(self._engine, self.listing.rows, self._new.rows, advance)
        return reviewed(self._engine, found, self.live, self._review) if self._review else found

    def identities(self, items: Sequence[Redirect]) -> list[str]:
        return identities_of(self._engine, [each.old for each in items])

    def _pages(self, items: Sequence[Redirect]) -> list[Weighed]:
        return weighed_pages(items, self.identities(items), self.listing)

    def summary(self, items: Sequence[Redirect], format: str) -> str:
        shares = coverage(self._pages(items))
        counts = ", ".join(f"{share.pages:,} {share.status}" for share in shares)
        covered = sum(share.of_weight for share in shares if share.status in ("sure", "live"))
        return f"{counts}; sure and live are {covered:.1%} of the {'weight' if self.listing.weights else 'URLs'}"

    def report(self, items: Sequence[Redirect], format: str, language: str) -> bytes:
        titles = {cell_of(row, 0): title for row in (*self.listing.rows, *self._new.rows) if (title := cell_of(row, 1))}
        return review_workbook(self._pages(items), self.listing, titles, language)

    def redirect_map(self, items: Sequence[Redirect], format: str, advance: Advance = int) -> RedirectMap:
        """A page that one of its rows refuses has no rule. Where only so many are read, the weightiest come first."""
        pages = list(zip(items, self.identities(items), strict=True))
        refused = {identity for each, identity in pages if each.reason == REFUSED}
        if format == "_redirects" and len(pages) > MOST_FOR_PAGES:
            pages = [pages[at] for at in sorted(range(len(pages)), key=lambda at: -self.listing.weight(at))]
        pairs = [
            (each.old, each.new)
            for each, identity in pages
            if identity not in refused and (each.status == "gone" or (each.status == "sure" and each.new))
        ]
        unruled = [(each.old, _UNRULED[each.status]) for each in items if each.status in _UNRULED]
        return redirect_map(self._engine, pairs, self.live, format, unruled, advance)
