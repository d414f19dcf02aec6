"""The workbook that a reviewer edits. Two hidden columns keep what was proposed, so that only an edit is a decision."""

import io
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from greekurl.redirecting.redirects import DECIDED, MOST_ALTERNATIVES, Redirect, Status
from greekurl.tables.listing import Listing
from greekurl.tables.numbers import NumberColumn
from greekurl.tables.wording import report_words, translated
from greekurl.tables.workbooks import Worksheet, open_workbook
from greekurl.urls.identity import readable

VERSION = 2
# The version stands in a column's name, so that it survives being saved as CSV.
PROPOSED_NEW, PROPOSED_STATUS = "proposed new", "proposed status, review format {}"
WAS_DECIDED = "decided"  # as a proposed status: the row is an earlier review's decision
_ORDER = {"review": 0, "none": 0, "gone": 1, "sure": 2, "live": 3}


class Weighed(NamedTuple):
    """An old page, however often it is listed."""

    redirect: Redirect
    weight: float
    row: int  # its first


class Share(NamedTuple):
    status: Status
    pages: int
    of_weight: float


def review_words(language: str) -> dict[str, Any]:
    return report_words("greekurl.redirecting", "review_words.toml", language)


def weighed_pages(redirects: Sequence[Redirect], identities: Sequence[str], old: Listing) -> list[Weighed]:
    pages: dict[str, Weighed] = {}
    for at, (redirect, identity) in enumerate(zip(redirects, identities, strict=True)):
        first = pages.get(identity, Weighed(redirect, 0, at))
        pages[identity] = first._replace(weight=first.weight + old.weight(at))
    return list(pages.values())


def coverage(pages: Sequence[Weighed]) -> list[Share]:
    weights = {status: [max(page.weight, 0) for page in pages if page.redirect.status == status] for status in get_args(Status)}
    whole = sum(map(sum, weights.values())) or 1
    return [Share(status, len(own), sum(own) / whole) for status, own in weights.items() if own or status != "gone"]


def review_workbook(pages: Sequence[Weighed], old: Listing, titles: Mapping[str, str], language: str) -> bytes:
    """The doubtful rows come first, the weightiest at the top. `titles` are by URL, for both sites."""
    words = review_words(language)
    names, statuses = words["columns"], words["statuses"]

    def cells(each: Redirect, weight: float, row: int) -> Sequence[object]:
        new, others = readable(each.new or ""), [readable(other.url) for other in each.alternatives]
        return (
            *(readable(each.old), new, statuses[each.status], each.score, translated(each.reason, words), weight),
            *[*others, *[""] * MOST_ALTERNATIVES][:MOST_ALTERNATIVES],
            *(titles.get(each.old), titles.get(each.new or ""), *old.kept_cells(row)),
            *(new, WAS_DECIDED if each.reason in DECIDED else each.status),
        )

    columns = [*(names[name] for name in ("old", "new", "status", "score", "reason")), old.weight_name or names["weight"]]
    columns += [f"{names['alternative']} {number + 1}" for number in range(MOST_ALTERNATIVES)]
    columns += [names["old_title"], names["new_title"]]
    numbers = {len(columns) + at: NumberColumn(row[at] for row in old.kept) for at in range(len(old.kept_names))}
    columns += [*old.kept_names, PROPOSED_NEW, PROPOSED_STATUS.format(VERSION)]
    with open_workbook(file := io.BytesIO()) as book:
        sheet = Worksheet(book, words["redirects"], columns, (60, 60, 13, 8, 40, 10, *[50] * (MOST_ALTERNATIVES + 2)))
        sheet.add(
            (cells(*page) for page in sorted(pages, key=lambda page: (_ORDER[page.redirect.status], -page.weight))), numbers
        )
        sheet.make_editable({2: [name for status, name in statuses.items() if status != "live"]}, hidden=2)
        heading = (names["status"], words["count"], words["share"].format(old.weight_name or words["list"]))
        shares = [(statuses[status], count, f"{share:.1%}") for status, count, share in coverage(pages)]
        summary = Worksheet(book, words["summary"], heading, (14, 12, 24))
        summary.add([*shares, (), *((line,) for line in words["how"])], {2: NumberColumn(row[2] for row in shares)})
    return file.getvalue()
