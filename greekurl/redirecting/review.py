"""The workbook that a reviewer edits, and the decisions that come back in it."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import get_args

import msgspec

from greekurl.errors import InputError
from greekurl.redirecting.proposing import MOST_ALTERNATIVES, Redirect, Status
from greekurl.tables.workbooks import Sheet, open_workbook
from greekurl.text.letters import fold

ORDER = ("review", "none", "sure", "live")
ACCEPTING = ("sure", "ok", "yes", "y", "x", "ναι", "οκ")
REFUSING = ("none", "no", "n", "οχι")
HOW = (
    "To accept a row, change its status to sure. To choose another page, put its URL under new.",
    "To have no redirect, change the status to none. Then give this file back with --reviewed.",
)


def coverage(redirects: Sequence[Redirect], weights: Sequence[float]) -> list[tuple[str, int, float]]:
    """Each status, with its number of URLs and its share of their weight."""
    counts, totals = Counter(each.status for each in redirects), dict.fromkeys(get_args(Status), 0.0)
    for each, weight in zip(redirects, weights, strict=True):
        totals[each.status] += max(weight, 0)
    return [(status, counts[status], total / (sum(totals.values()) or 1)) for status, total in totals.items()]


def review_workbook(redirects: Sequence[Redirect], weights: Sequence[float], weight_name: str) -> bytes:
    """The doubtful rows come first, the weightiest at the top."""
    ranked = sorted(zip(redirects, weights, strict=True), key=lambda pair: (max(1, ORDER.index(pair[0].status)), -pair[1]))
    others = [f"alternative {number + 1}" for number in range(MOST_ALTERNATIVES)]
    rows = (
        (each.old, each.new, each.status, each.score, each.reason, weight, *(other.url for other in each.alternatives))
        for each, weight in ranked
    )
    shares = [(status, count, f"{share:.1%}") for status, count, share in coverage(redirects, weights)]
    with open_workbook(file := io.BytesIO()) as book:
        columns = ("old", "new", "status", "score", "reason", weight_name or "weight", *others)
        Sheet(book, "Redirects", columns, (60, 60, 9, 7, 40, 10, *[60] * len(others))).add(rows)
        summary = Sheet(book, "Summary", ("status", "count", f"share of {weight_name or 'the list'}"), (12, 12, 24))
        summary.add([*shares, (), *((line,) for line in HOW)])
    return file.getvalue()


def reviewed(redirects: Sequence[Redirect], rows: Iterable[Sequence[str]], source: str) -> list[Redirect]:
    """`rows` are the reviewer's old URL, new URL and status. A new URL that was changed is accepted."""
    decided, known = (
        {old.strip(): (new.strip(), fold(status).strip()) for old, new, status in rows},
        {each.old.strip() for each in redirects},
    )
    for old, (_, status) in decided.items():
        if status not in (*ORDER, *ACCEPTING, *REFUSING, ""):
            raise InputError(f"{source}: the status of {old} must be sure, review or none, not {status!r}")
        if old not in known:
            raise InputError(f"{source} has {old}, which is not among the old URLs")

    def decision(own: Redirect) -> Redirect:
        new, status = decided.get(own.old.strip(), ((own.new or "").strip(), own.status))
        is_changed = new != (own.new or "").strip()
        if own.status == "live" or (not is_changed and status in (own.status, "")):
            return own
        if not new or (status in REFUSING and own.status != "none"):
            return msgspec.structs.replace(own, new=None, status="none", score=0, reason="refused by the reviewer")
        is_accepted = is_changed or status in ACCEPTING
        changes = (
            {"new": new, "status": "sure", "score": 1, "reason": "chosen by the reviewer"}
            if is_accepted
            else {"status": "review"}
        )
        return msgspec.structs.replace(own, **changes)

    return list(map(decision, redirects))
