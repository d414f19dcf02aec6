"""The record of an old URL's successor, and the map of the sure ones."""

from collections.abc import Sequence

from greekurl.engine.engine import Engine
from greekurl.redirecting.maps import RedirectMap, redirect_map
from greekurl.redirecting.proposing import Redirect, Successor
from greekurl.tables.escaping import printable
from greekurl.tables.shape import Field, Shape

_UNRULED = {"review": "to be reviewed", "live": "still live", "none": "no match"}


def _line(redirect: Redirect, kept: str) -> str:
    cells = (redirect.status, f"{redirect.score:.2f}", redirect.new or "-", redirect.reason)
    return printable(redirect.old) + kept + "".join("\t" + printable(cell) for cell in cells)


def _others(redirect: Redirect) -> str:
    return " | ".join(f"{other.url} ({other.score})" for other in redirect.alternatives)


REDIRECT = Shape(
    Field("old", str, "The old URL, as it was given."),
    Field("new", str, "Its successor or the best guess at one; itself if it is live; or none."),
    Field("status", str, "`sure`, `review`, `live` or `none`."),
    Field("score", float, "The probability that `new` is right."),
    Field("reason", str, "The evidence, for a reviewer."),
    Field("alternatives", list[Successor], "The next best pages, each with its `url` and `score`.", _others),
    line=_line,
)


def sure_map(engine: Engine, redirects: Sequence[Redirect], live: Sequence[str], format: str) -> RedirectMap:
    pairs = [(each.old, each.new) for each in redirects if each.status == "sure" and each.new]
    unruled = [(each.old, _UNRULED[each.status]) for each in redirects if each.status != "sure"]
    return redirect_map(engine, pairs, live, format, unruled)
