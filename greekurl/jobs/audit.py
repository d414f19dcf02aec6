"""The record of a page's audit, and the redirects that its suggestions need."""

from collections.abc import Sequence

from greekurl.engine.engine import Engine
from greekurl.matching.auditing import AuditRow
from greekurl.matching.findings import AuditFinding
from greekurl.redirecting.maps import RedirectMap, redirect_map
from greekurl.tables.escaping import printable
from greekurl.tables.shape import ERROR, KEPT, URL, Field, Shape


def _findings(row: AuditRow) -> str | None:
    return "; ".join(f"{each.kind}: {each.detail}" for each in row.findings) or row.error


def _line(row: AuditRow, _kept: str) -> str | None:
    lines = [f"  {each.severity}, {each.kind}: {each.detail}" for each in row.findings]
    lines += [f"  {name}: {value}" for name, value in (("suggested", row.suggested_slug), ("refused", row.error)) if value]
    return "\n".join(map(printable, [row.url, *lines])) if lines else None


AUDITED = Shape(
    URL,
    Field("title", str, "The page's title.", when="always"),
    Field(
        "findings",
        list[AuditFinding],
        "Each with its `kind`, `detail` and `severity`, the gravest first.",
        _findings,
        when="always",
    ),
    Field("suggested_slug", str, "The title as this site would spell it, with the page's id.", when="always"),
    ERROR._replace(shown="records"),
    KEPT,
    Field("severity", str, "That of its gravest finding.", shown="cells"),
    Field("suggested_url", str, "The whole URL with that slug.", when="set"),
    line=_line,
)


def suggestions_map(engine: Engine, rows: Sequence[AuditRow], format: str) -> RedirectMap:
    pairs = [(row.url, row.suggested_url) for row in rows if row.suggested_url]
    return redirect_map(engine, pairs, [row.url for row in rows if not row.suggested_url], format, [])
