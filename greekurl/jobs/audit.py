"""A site's audit: its record, its report, and the redirects that its suggestions need."""

from collections import Counter
from collections.abc import Collection, Sequence

import msgspec

from greekurl.engine.engine import Engine
from greekurl.engine.threads import Advance
from greekurl.jobs.job import ListJob
from greekurl.jobs.screen import url_lines
from greekurl.matching.audit_report import Report, in_order
from greekurl.matching.auditing import AuditRow, audit_rows
from greekurl.matching.findings import AuditFinding
from greekurl.redirecting.maps import RedirectMap, redirect_map
from greekurl.tables.escaping import printable
from greekurl.tables.listing import Listing
from greekurl.tables.shape import ERROR, KEPT, URL, Field, Shape
from greekurl.tables.terminal import Line, Tone, cell
from greekurl.urls.identity import readable


def _without_notes(row: AuditRow) -> AuditRow:
    return msgspec.structs.replace(row, findings=tuple(each for each in row.findings if each.severity != "note"))


def _findings(row: AuditRow) -> str | None:
    return "; ".join(f"{each.kind}: {each.detail}" for each in row.findings) or row.error


def _line(row: AuditRow, _kept: str) -> str | None:
    lines = [f"  {each.severity}, {each.kind}: {each.detail}" for each in row.findings]
    lines += [f"  {name}: {value}" for name, value in (("suggested", row.suggested_slug), ("refused", row.error)) if value]
    return "\n".join(map(printable, [row.url, *lines])) if lines else None


def _screen(row: AuditRow) -> list[Line]:
    tones: dict[str, Tone] = {"error": "wrong", "warning": "doubt", "note": "faint"}
    lines = [[cell(each.severity, tones[each.severity]), cell(each.kind), cell(readable(each.detail))] for each in row.findings]
    lines += [[(), cell("suggested", "faint"), cell(row.suggested_slug, "good")]] * bool(row.suggested_slug)
    return list(url_lines(lambda _: lines)(row)) if lines or row.error else []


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
    screen=_screen,
)


class Audit(ListJob[AuditRow]):
    """A row is a URL, its title, and perhaps its meta keywords and description."""

    shape = AUDITED

    def __init__(self, engine: Engine, pages: Listing, ignored: Collection[str] = (), shows_notes: bool = False) -> None:
        self._engine, self.listing, self._ignored, self._shows_notes = engine, pages, ignored, shows_notes
        self.steps = len(pages.rows)

    def items(self, advance: Advance = int) -> list[AuditRow]:
        return audit_rows(self._engine, self.listing.rows, self._ignored, advance)

    def shown(self, items: Sequence[AuditRow], format: str) -> Sequence[tuple[int, AuditRow]]:
        if format != "text":
            return super().shown(items, format)
        return [(at, items[at] if self._shows_notes else _without_notes(items[at])) for at in in_order(items, self.listing)]

    def summary(self, items: Sequence[AuditRow], format: str) -> str:
        counts, untitled = Counter(row.severity for row in items), sum(not row.title for row in items)
        found = f"{counts['error']:,} with an error, {counts['warning']:,} with a warning, {counts['note']:,} with notes alone"
        hint = " (--notes shows those)" * bool(format == "text" and not self._shows_notes and counts["note"])
        return f"{len(items):,} pages: {found}{hint}" + f"; {untitled:,} have no title to compare with" * bool(untitled)

    def report(self, items: Sequence[AuditRow], format: str, language: str) -> bytes:
        written = Report(self.listing, items, language)
        return written.workbook() if format == "xlsx" else written.page()

    def redirect_map(self, items: Sequence[AuditRow], format: str, advance: Advance = int) -> RedirectMap:
        """The redirects that the suggestions need."""
        pairs = [(row.url, row.suggested_url) for row in items if row.suggested_url]
        return redirect_map(self._engine, pairs, [row.url for row in items if not row.suggested_url], format, [], advance)
