"""Lists for hosted platforms. Each compares URLs in its own way, so a page may need several rows, or be past expressing."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from greekurl.redirecting.rules import Lines, Plan
from greekurl.urls.identity import Address

LONGEST_FOR_SHOPIFY, LONGEST_FOR_PAGES, MOST_FOR_PAGES = 1024, 1000, 2000
_OF_SHOPIFY = re.compile(
    r"/(?:a|apps|application|cart|carts|community|orders|services|shop|tools|collections/vendors|collections/types)(?:/|$)"
    r"|/(?:products|collections|collections/all)/?$"
)
_WORDPRESS_NOTE = (
    'before importing, set the plug-in\'s "Default query matching" to "Ignore & pass" if visitors come with ?utm_source='
)


class Inexpressible(Exception):
    """Its message is the cause."""


class Platform(NamedTuple):
    header: Sequence[str]
    row: Callable[[Address, Address | None], Sequence[str]]  # raises `Inexpressible`
    compared: Callable[[Address], object]  # what it tells two URLs apart by
    spares_live: bool = False  # it redirects only broken URLs
    is_csv: bool = True


def _refuse(condition: object, cause: str) -> None:
    if condition:
        raise Inexpressible(cause)


def _successor(target: Address | None, name: str) -> str:
    if target is None:
        raise Inexpressible(f"it is gone, and {name} has no 410")
    return target.href


def _loosely(address: Address) -> bytes:
    return address.path.lower().rstrip(b"/")


def _whole_query(address: Address) -> str:
    """With its tracking parameters."""
    return address.href.partition("#")[0].partition("?")[2]


def _exact_host(address: Address) -> str:
    return address.origin.partition("//")[2]


def _wordpress_row(old: Address, target: Address | None) -> Sequence[str]:
    source = old.sent_path + "?" * bool(_whole_query(old)) + _whole_query(old)
    _refuse("\ufffd" in unquote(source), "the plug-in skips a URL whose escapes are not UTF-8")
    return source, target.href if target else "", "0", "301" if target else "410"


def _shopify_row(old: Address, target: Address | None) -> Sequence[str]:
    row = old.sent_path + "?" * bool(old.query) + old.query, _successor(target, "Shopify")
    _refuse(_OF_SHOPIFY.match(old.sent_path), "Shopify reserves this path")
    _refuse(max(map(len, row)) > LONGEST_FOR_SHOPIFY, "it is too long for Shopify")
    return row


def _cloudflare_row(old: Address, target: Address | None) -> Sequence[str]:
    """The fourth cell passes the visitor's query on, which would replace the successor's own."""
    new = _successor(target, "a bulk redirect")
    _refuse(old.query, "a bulk redirect cannot test a query")
    _refuse(not old.host or ":" in old.host, "a bulk redirect needs the old URL's host, with no port")
    return _exact_host(old) + old.sent_path, old.origin * new.startswith("/") + new, "301", "FALSE" if "?" in new else "TRUE"


def _pages_row(old: Address, target: Address | None) -> Sequence[str]:
    new = _successor(target, "a _redirects file")
    _refuse(old.query, "a _redirects file cannot test a query")
    has_placeholder = re.search(r"\*|:[A-Za-z]", old.sent_path + " " + re.sub("^https?:", "", new))
    _refuse(has_placeholder, "* and :name are placeholders in a _redirects file")
    _refuse(len(old.sent_path + new) + 5 > LONGEST_FOR_PAGES, "it is too long for a _redirects file")
    return old.sent_path, new, "301"


PLATFORMS = {
    # By default the plug-in ignores case and a last slash, and wants every parameter.
    "wordpress": Platform(
        ("source", "target", "regex", "code"),
        _wordpress_row,
        lambda address: (_loosely(address), *sorted(unquote(_whole_query(address)).lower().split("&"))),
    ),
    "shopify": Platform(
        ("Redirect from", "Redirect to"), _shopify_row, lambda address: (_loosely(address), address.parameters), spares_live=True
    ),
    "cloudflare": Platform((), _cloudflare_row, lambda address: (_exact_host(address), address.sent_path)),
    "_redirects": Platform((), _pages_row, lambda address: address.sent_path, is_csv=False),
}


def _csv_line(cells: Iterable[str]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="").writerow(cells)
    return line.getvalue()


def _notes(name: str, rows: Sequence[Sequence[str]]) -> list[str]:
    if name == "_redirects":
        return [f"Cloudflare Pages reads {MOST_FOR_PAGES:,} rules, and would ignore {row[0]}" for row in rows[MOST_FOR_PAGES:]]
    return [_WORDPRESS_NOTE] if name == "wordpress" and rows and not any("?" in row[0] for row in rows) else []


def hosted_lines(plan: Plan, name: str) -> Lines:
    platform, left_out = PLATFORMS[name], []
    live = set() if platform.spares_live else set(map(platform.compared, plan.live))
    rows, targets = list[Sequence[str]](), dict[object, Address | None]()
    for rule, form in ((each, form) for each in plan.rules for form in each.forms):
        key, hostless = platform.compared(form.address), form.address._replace(host="")
        try:
            row = platform.row(form.address, rule.target)
            _refuse(key in live or platform.compared(hostless) in live, f"{name} cannot tell it from a live page")
            if key not in targets:
                targets[key] = rule.target
                rows.append(row)
            _refuse(targets[key] != rule.target, f"{name} cannot tell it from another old URL")
            _refuse(form.has_session, f"{name} cannot match a session in a path, so the rule is for the path without it")
        except Inexpressible as cause:
            left_out.append((form.url, str(cause)))
    lines = map(_csv_line if platform.is_csv else " ".join, [platform.header] * bool(platform.header) + rows)
    return Lines(list(lines), len(rows), left_out, _notes(name, rows))
