"""An audit as a page or a workbook that a client can read, in English or in Greek."""

import io
from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

from greekurl.matching.auditing import AuditRow
from greekurl.matching.findings import FindingKind, Severity
from greekurl.matching.reports import ReportPage, site_of
from greekurl.tables.listing import Listing
from greekurl.tables.wording import report_words, translated
from greekurl.tables.workbooks import Worksheet, open_workbook

SEVERITIES = get_args(Severity)


def audit_words(language: str) -> dict[str, Any]:
    return report_words("greekurl.matching", "audit_words.toml", language)


def in_order(rows: Sequence[AuditRow], pages: Listing) -> list[int]:
    """The places of those with a finding or a refusal: the gravest first, and then the weightiest."""
    faulty = [at for at, row in enumerate(rows) if row.findings or row.error]
    return sorted(faulty, key=lambda at: ((*SEVERITIES, None).index(rows[at].severity), -pages.weight(at)))


class Report:
    def __init__(self, pages: Listing, rows: Sequence[AuditRow], language: str) -> None:
        source, weight_name = pages.name, pages.weight_name
        self._page = ReportPage("audit_words.toml", language, site_of(pages))
        words = self._words = self._page.words
        faulty = [(rows[at], pages.weight(at)) for at in in_order(rows, pages) if rows[at].findings]
        gravest, kinds = Counter(row.severity for row in rows), Counter(each.kind for row in rows for each in row.findings)
        self._facts = [
            (words["audited"], source),
            (words["pages"], len(rows)),
            *((words["severities"][name], gravest[name]) for name in SEVERITIES),
            (words["untitled"], sum(not row.title for row in rows)),
            (words["refused"], sum(row.error is not None for row in rows)),
        ]
        self._counts = [(self._kind(kind), kinds[kind], words["meanings"][kind]) for kind in get_args(FindingKind)]
        self._columns = [*words["columns"], *([translated(weight_name, words)] if weight_name else [])]
        self._rows = [(row.severity or "", self._cells(row, weight)[: len(self._columns)]) for row, weight in faulty]

    def _kind(self, kind: str) -> str:
        return str(self._words.get("kinds", {}).get(kind, kind))

    def _cells(self, row: AuditRow, weight: float) -> Sequence[object]:
        findings = "\n".join(f"{self._kind(each.kind)}: {translated(each.detail, self._words)}" for each in row.findings)
        return row.url, row.title, findings, row.suggested_slug, weight

    def page(self) -> bytes:
        words, page = self._words, self._page
        rows = {severity: [cells for own, cells in self._rows if own == severity] for severity in SEVERITIES}
        sections = (
            page.section(words["severities"][own], words["advice"][own], rows[own], self._columns, own != "note") for own in rows
        )
        return page.page(
            self._facts, [*sections, f"<h2>{words['findings']}</h2>", page.table(self._counts, words["count_columns"])]
        )

    def workbook(self) -> bytes:
        words, columns = self._words, [*self._columns, self._words["severity"]]
        with open_workbook(file := io.BytesIO()) as book:
            summary = Worksheet(book, words["summary"], (self._page.title, "", ""), (34, 30, 90))
            summary.add([*self._facts, (), words["count_columns"], *self._counts])
            for name, shown in ((words["findings"], SEVERITIES[:2]), (words["notes"], SEVERITIES[2:])):
                rows = ((*cells, words["severity_names"][own]) for own, cells in self._rows if own in shown)
                Worksheet(book, name, columns, (60, 50, 60, 50)).add(rows)
        return file.getvalue()
