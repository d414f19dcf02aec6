"""Lists for hosted platforms. Each compares URLs in its own way, so each has rows that it cannot express."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from greekurl.redirecting.rules import Plan, Rule
from greekurl.urls.identity import Address

LONGEST_FOR_SHOPIFY, LONGEST_FOR_PAGES = 1024, 1000
_OF_SHOPIFY = re.compile(
    r"/(?:apps|application|cart|carts|orders|services|shop)(?:/|$)|/(?:products|collections|collections/all)/?$"
)


class Platform(NamedTuple):
    header: Sequence[str]
    row: Callable[[Rule], Sequence[str]]
    obstacle: Callable[[Rule], str | None]
    compared: Callable[[Address], object] | None  # what it tells two URLs apart by; None if it redirects only broken ones
    is_csv: bool = True


def _source(old: Address) -> str:
    return old.sent_path + "?" * bool(old.query) + old.query


def _loosely(address: Address) -> bytes:
    return address.path.lower().rstrip(b"/")


def _for_shopify(rule: Rule) -> str | None:
    if _OF_SHOPIFY.match(rule.old.sent_path):
        return "Shopify reserves this path"
    return "it is too long for Shopify" if max(len(_source(rule.old)), len(rule.target.href)) > LONGEST_FOR_SHOPIFY else None


def _for_cloudflare(rule: Rule) -> str | None:
    if rule.old.query:
        return "a bulk redirect cannot test a query"
    return "a bulk redirect needs the old URL's host, with no port" if not rule.old.host or ":" in rule.old.host else None


def _cloudflare_row(rule: Rule) -> Sequence[str]:
    origin = rule.old.origin
    target = rule.target.href if rule.target.host else origin + rule.target.href
    return origin.partition("//")[2].rpartition("@")[2] + rule.old.sent_path, target, "301"


def _for_pages(rule: Rule) -> str | None:
    if rule.old.query:
        return "a _redirects file cannot test a query"
    if re.search(r"\*|:[A-Za-z]", rule.old.sent_path + " " + re.sub("^https?:", "", rule.target.href)):
        return "* and :name are placeholders in a _redirects file"
    return "it is too long for a _redirects file" if len(rule.old.sent_path + rule.target.href) + 5 > LONGEST_FOR_PAGES else None


PLATFORMS = {
    # The plug-in ignores case and a last slash unless it is told otherwise.
    "wordpress": Platform(
        ("source", "target", "regex", "code"),
        lambda rule: (_source(rule.old), rule.target.href, "0", "301"),
        lambda _: None,
        lambda address: (_loosely(address), address.query and repr(address.parameters).lower()),
    ),
    "shopify": Platform(("Redirect from", "Redirect to"), lambda rule: (_source(rule.old), rule.target.href), _for_shopify, None),
    "cloudflare": Platform((), _cloudflare_row, _for_cloudflare, lambda address: (address.host, address.path)),
    "_redirects": Platform((), lambda rule: (rule.old.sent_path, rule.target.href, "301"), _for_pages, _loosely, is_csv=False),
}


def _csv_line(cells: Iterable[str]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="").writerow(cells)
    return line.getvalue()


def hosted_lines(plan: Plan, name: str) -> tuple[Sequence[str], list[tuple[str, str]]]:
    platform, left_out = PLATFORMS[name], []
    compared = platform.compared or (lambda address: (_loosely(address), address.parameters))
    live = set(map(compared, plan.live)) if platform.compared else set()
    rows, targets = [platform.header] * bool(platform.header), dict[object, str]()
    for rule in plan.rules:
        key = compared(rule.old)
        is_live = key in live or (name == "cloudflare" and compared(rule.old._replace(host="")) in live)
        cause = platform.obstacle(rule) or (f"{name} cannot tell it from a live page" if is_live else None)
        if not cause and key not in targets:
            targets[key] = rule.target.href
            rows.append(platform.row(rule))
        elif cause or targets[key] != rule.target.href:
            left_out.append((rule.url, cause or f"{name} cannot tell it from another old URL"))
    return list(map(_csv_line if platform.is_csv else " ".join, rows)), left_out
