"""The record of a page's audit."""

from greekurl.matching.auditing import AuditFinding, AuditRow
from greekurl.tables.escaping import printable
from greekurl.tables.shape import ERROR, URL, Field, Shape


def _findings(row: AuditRow) -> str | None:
    return "; ".join(f"{each.kind}: {each.detail}" for each in row.findings) or row.error


def _line(row: AuditRow, _kept: str) -> str | None:
    lines = [f"  {each.kind}: {each.detail}" for each in row.findings]
    lines += [f"  {name}: {value}" for name, value in (("suggested", row.suggested_slug), ("error", row.error)) if value]
    return "\n".join(map(printable, [row.url, *lines])) if lines else None


AUDITED = Shape(
    URL,
    Field("title", str, "The page's title.", when="always"),
    Field("findings", list[AuditFinding], "Each with its `kind` and `detail`.", _findings, when="always"),
    Field("suggested_slug", str, "The title as this site would spell it.", when="always"),
    ERROR._replace(shown="records"),
    line=_line,
)
