"""An audit as a page or a workbook that a client can read."""

import io
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from greekurl.matching.auditing import AuditRow
from greekurl.tables.escaping import html_text
from greekurl.tables.workbooks import Sheet, open_workbook

MEANINGS = {
    "words-differ": "The address has a word that the title lacks. The page may have changed since it was named.",
    "numbers-differ": "The address has a number that the title lacks, such as an old size or year.",
    "no-words": "The address says nothing about the page.",
    "cut-short": "The address ends in the middle of a word.",
    "competes": "Other pages have the same words in their address.",
    "mixed-spelling": "The address spells Greek otherwise than the rest of the site.",
}
MOST_SHOWN = 5000  # on a page; a workbook has all


class Report:
    """`weights` go with `rows`, and `weight_name` says what they count."""

    def __init__(self, source: str, rows: Sequence[AuditRow], weights: Sequence[float] = (), weight_name: str = "") -> None:
        faulty = [(row, weights[at] if weights else 0.0) for at, row in enumerate(rows) if row.findings]
        faulty.sort(key=lambda item: (-item[1], list(MEANINGS).index(item[0].findings[0].kind)))
        counts = Counter(finding.kind for row, _ in faulty for finding in row.findings)
        self.facts = [
            ("Audited", source),
            ("Pages", len(rows)),
            ("Pages with a finding", len(faulty)),
            ("Pages with no title", sum(not row.title for row in rows)),
            ("Addresses that could not be read", sum(row.error is not None for row in rows)),
            ("Order", f"by {weight_name}, highest first" if weight_name else "by kind of finding"),
        ]
        self.counts = [(kind, counts[kind], meaning) for kind, meaning in MEANINGS.items()]  # type: ignore[index]
        self.columns = ["Address", "Title", "Findings", "Suggested slug", *([weight_name] if weight_name else [])]
        self.rows = [
            (row.url, row.title, "\n".join(f"{each.kind}: {each.detail}" for each in row.findings), row.suggested_slug, weight)[
                : len(self.columns)
            ]
            for row, weight in faulty
        ]

    def page(self) -> bytes:
        def shown(cell: object) -> str:
            text = f"{cell:,.12g}" if isinstance(cell, int | float) else str(cell or "")
            return "<br>".join(map(html_text, text.split("\n")))

        def table(rows: Sequence[Sequence[object]], tag: str = "td") -> str:
            return "".join("<tr>" + "".join(f"<{tag}>{shown(cell)}</{tag}>" for cell in row) + "</tr>" for row in rows)

        more = f"<p>These are the first {MOST_SHOWN:,}. A workbook has them all.</p>" if len(self.rows) > MOST_SHOWN else ""
        template = Template((files(__package__) / "audit.html").read_text(encoding="utf-8"))
        parts = {"facts": table(self.facts), "counts": table(self.counts), "head": table([self.columns], "th")}
        return template.substitute(parts, rows=table(self.rows[:MOST_SHOWN]), more=more).encode()

    def workbook(self) -> bytes:
        file = io.BytesIO()
        with open_workbook(file) as book:
            Sheet(book, "Summary", ("Slug audit", "", ""), (34, 30, 90)).add(
                [*self.facts, (), ("Finding", "Pages", "Meaning"), *self.counts]
            )
            Sheet(book, "Findings", self.columns, (60, 50, 60, 50)).add(self.rows)
        return file.getvalue()
