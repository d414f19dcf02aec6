"""An audit as a page or a workbook that a client can read, in English or in Greek."""

import io
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any, get_args

from greekurl.matching.auditing import AuditRow
from greekurl.matching.findings import FindingKind, Severity
from greekurl.tables.escaping import html_text
from greekurl.tables.listing import Listing
from greekurl.tables.wording import report_words, translated
from greekurl.tables.workbooks import Worksheet, open_workbook

MOST_SHOWN = 5000  # of one severity on a page; a workbook has all
SEVERITIES = get_args(Severity)


def audit_words(language: str) -> dict[str, Any]:
    return report_words("greekurl.matching", "audit_words.toml", language)


def in_order(rows: Sequence[AuditRow], pages: Listing) -> list[int]:
    """The places of those with a finding or a refusal: the gravest first, and then the weightiest."""
    faulty = [at for at, row in enumerate(rows) if row.findings or row.error]
    return sorted(faulty, key=lambda at: ((*SEVERITIES, None).index(rows[at].severity), -pages.weight(at)))


def _shown(cell: object) -> str:
    text = f"{cell:,.12g}" if isinstance(cell, int | float) else str(cell or "")
    return "<br>".join(map(html_text, text.split("\n")))


def _table(rows: Sequence[Sequence[object]], columns: Sequence[str] = ()) -> str:
    """Each cell names its column, for a narrow screen, where a row becomes a card."""
    head = "<thead><tr>" + "".join(f"<th>{html_text(name)}</th>" for name in columns) + "</tr></thead>" if columns else ""
    cells = (zip(row, [*columns, *[""] * len(row)], strict=False) for row in rows)
    lines = ("".join(f'<td data-name="{html_text(name)}">{_shown(cell)}</td>' for cell, name in row) for row in cells)
    return f"<table>{head}<tbody>{''.join(f'<tr>{line}</tr>' for line in lines)}</tbody></table>"


class Report:
    def __init__(self, pages: Listing, rows: Sequence[AuditRow], language: str) -> None:
        source, weight_name = pages.name, pages.weight_name
        words = self._words = {**audit_words(language), "language": language}
        faulty = [(rows[at], pages.weight(at)) for at in in_order(rows, pages) if rows[at].findings]
        gravest, kinds = Counter(row.severity for row in rows), Counter(each.kind for row in rows for each in row.findings)
        self._facts = [
            (words["audited"], source),
            (words["pages"], len(rows)),
            *((words["severities"][name], gravest[name]) for name in SEVERITIES),
            (words["untitled"], sum(not row.title for row in rows)),
            (words["refused"], sum(row.error is not None for row in rows)),
        ]
        self._counts = [(kind, kinds[kind], words["meanings"][kind]) for kind in get_args(FindingKind)]
        self._columns = [*words["columns"], *([weight_name] if weight_name else [])]
        self._rows = [(row.severity or "", self._cells(row, weight)[: len(self._columns)]) for row, weight in faulty]

    def _cells(self, row: AuditRow, weight: float) -> Sequence[object]:
        findings = "\n".join(f"{each.kind}: {translated(each.detail, self._words)}" for each in row.findings)
        return row.url, row.title, findings, row.suggested_slug, weight

    def _section(self, severity: str) -> str:
        rows = [cells for own, cells in self._rows if own == severity]
        heading = (
            f"<summary>{self._words['severities'][severity]}: {len(rows):,}</summary><p>{self._words['advice'][severity]}</p>"
        )
        more = f"<p>{self._words['more'].format(MOST_SHOWN)}</p>" * (len(rows) > MOST_SHOWN)
        return (
            f"<details{' open' * (severity != 'note')}>{heading}{_table(rows[:MOST_SHOWN], self._columns)}{more}</details>"
            * bool(rows)
        )

    def page(self) -> bytes:
        template = Template((files(__package__) / "audit.html").read_text(encoding="utf-8"))
        parts = {"facts": _table(self._facts), "counts": _table(self._counts, self._words["count_columns"])}
        return template.substitute(self._words, **parts, sections="".join(map(self._section, SEVERITIES))).encode()

    def workbook(self) -> bytes:
        words, columns = self._words, [*self._columns, self._words["severity"]]
        with open_workbook(file := io.BytesIO()) as book:
            summary = Worksheet(book, words["summary"], (words["title"], "", ""), (34, 30, 90))
            summary.add([*self._facts, (), words["count_columns"], *self._counts])
            for name, shown in ((words["findings"], SEVERITIES[:2]), (words["notes"], SEVERITIES[2:])):
                rows = ((*cells, words["severity_names"][own]) for own, cells in self._rows if own in shown)
                Worksheet(book, name, columns, (60, 50, 60, 50)).add(rows)
        return file.getvalue()
