"""What the reports for clients share: a page of facts and tables, with numbers as their language writes them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files
from string import Template
from typing import Any
from urllib.parse import urlsplit

from greekurl.matching.site_pages import cell_of
from greekurl.tables.escaping import html_text
from greekurl.tables.listing import Listing
from greekurl.tables.wording import report_words

MOST_SHOWN, MOST_SITES = 5000, 3  # of one section's rows on a page; a workbook has all
Rows = Sequence[Sequence[object]]


def site_of(pages: Listing) -> str:
    """The commonest hosts, or the file's name if its URLs have none."""
    starts = ("/".join(cell_of(row, 0).split("/")[:3]).replace("[", "") for row in pages.rows)
    hosts = Counter(
        (urlsplit(start).hostname or "").removeprefix("www.") for start in starts if "//" in start and "]" not in start
    )
    return ", ".join(host for host, _ in hosts.most_common(MOST_SITES) if host) or pages.name


class ReportPage:
    """`name` is that of its file of words."""

    def __init__(self, name: str, language: str, site: str) -> None:
        self.words: dict[str, Any] = {**report_words("greekurl.matching", name, language), "language": language}
        self.title = ": ".join(filter(None, (self.words["title"], site)))

    def shown(self, cell: object) -> str:
        if isinstance(cell, int | float):
            return f"{cell:,.12g}".translate(str.maketrans(",.", ".,") if self.words["language"] == "el" else {})
        return "<br>".join(map(html_text, str(cell or "").split("\n")))

    def table(self, rows: Rows, columns: Sequence[str] = ()) -> str:
        """Each cell names its column, for a narrow screen, where a row becomes a card."""
        head = "<thead><tr>" + "".join(f"<th>{html_text(name)}</th>" for name in columns) + "</tr></thead>" if columns else ""
        cells = (zip(row, [*columns, *[""] * len(row)], strict=False) for row in rows)
        lines = ("".join(f'<td data-name="{html_text(name)}">{self.shown(cell)}</td>' for cell, name in row) for row in cells)
        return f"<table>{head}<tbody>{''.join(f'<tr>{line}</tr>' for line in lines)}</tbody></table>"

    def section(self, heading: str, advice: str, rows: Rows, columns: Sequence[str], is_open: bool = True) -> str:
        more = f"<p>{self.words['more'].format(self.shown(MOST_SHOWN))}</p>" * (len(rows) > MOST_SHOWN)
        body = (
            f"<summary>{heading}: {self.shown(len(rows))}</summary><p>{advice}</p>{self.table(rows[:MOST_SHOWN], columns)}{more}"
        )
        return f"<details{' open' * is_open}>{body}</details>" * bool(rows)

    def page(self, facts: Rows, sections: Iterable[str]) -> bytes:
        template = Template((files(__package__) / "report.html").read_text(encoding="utf-8"))
        return template.substitute(
            self.words, title=html_text(self.title), facts=self.table(facts), sections="".join(sections)
        ).encode()
