"""An experiment's results as one HTML page with no outside assets."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from greekurl.evaluation.measures import MEASURES, PAPER_MEASURES
from greekurl.tables.escaping import html_text

HEADINGS = {
    "title": "Keywords found in the title",
    "meta": "Keywords found in the meta keywords",
    "both": "Keywords found in both",
    "either": "Keywords found in either",
    "phrases": "Keywords found in the page's keyphrases",
    "title_recall": "Title words found among the keywords",
}
_LABEL_WIDTH, _BAR_WIDTH, _ROW_HEIGHT = 150, 240, 20


def _chart(measure: str, grid: dict[str, Any]) -> str:
    cells = [
        (kind, method, level, row[measure]) for kind, (method, rows) in enumerate(grid.items()) for level, row in rows.items()
    ]
    if cells[0][3] is None:
        return ""
    marks = []
    for place, (kind, method, level, cell) in enumerate(cells):
        top = place * _ROW_HEIGHT + kind * 8
        share, low, high = (
            _LABEL_WIDTH + _BAR_WIDTH * (cell["share"] if cell[name] is None else cell[name]) for name in ("share", "low", "high")
        )
        marks.append(
            f'<text y="{top + 13}">{escape(method)}, {level}</text>'
            f'<rect class="m{kind}" x="{_LABEL_WIDTH}" y="{top + 2}" width="{share - _LABEL_WIDTH:.1f}" height="14"/>'
            f'<path d="M{low:.1f} {top + 9}H{high:.1f}"/><text x="{high + 5:.1f}" y="{top + 13}">{cell["share"]:.1%}</text>'
        )
    box = f"0 0 {_LABEL_WIDTH + _BAR_WIDTH + 55} {len(cells) * _ROW_HEIGHT + len(grid) * 8}"
    caption = "{} (URLs: {urls:,}; sites: {sites:,})".format(HEADINGS[measure], **cells[0][3])
    chart = f'<svg role="img" aria-label="{escape(caption)}" viewBox="{box}">{"".join(marks)}</svg>'
    return f"<figure><figcaption>{caption}</figcaption>{chart}</figure>"


def _rows(rows: Iterable[Iterable[object]]) -> str:
    return "".join("<tr>" + "".join(f"<td>{html_text(cell)}</td>" for cell in row) + "</tr>" for row in rows)


def beside_paper(results: dict[str, Any]) -> list[tuple[object, ...]]:
    """Percentages with exact matching, and the number of URLs."""
    paper, ours = results["paper"], {method: levels["exact"] for method, levels in results["grid"].items()}
    rows = [
        (f"{method}, here", *(own[name]["share"] for name in PAPER_MEASURES), results["urls"]) for method, own in ours.items()
    ]
    return [
        (name, *(round(100 * float(share), 1) for share in shares), urls)
        for name, *shares, urls in [("surface, in the paper", *paper.values()), *rows]
    ]


def facts(results: dict[str, Any]) -> list[tuple[str, object]]:
    return [
        ("URLs scored", results["urls"]),
        ("sites", results["sites"]),
        ("rows without a title", results["without_title"]),
        ("rows without meta keywords", results["without_meta"]),
        *((f"keywords per URL, {method}", number) for method, number in results["keywords_per_url"].items()),
        *((f"failed: {cause}", count) for cause, count in results["failures"].items()),
    ]


def html_report(results: dict[str, Any], given: Iterable[tuple[str, object]]) -> str:
    """`given` names the input and the options."""
    misses = ((miss["url"], miss["title"], " ".join(miss["missed"])) for miss in results["worst_misses"])
    paper = (
        f"<table>{_rows([('% found', *PAPER_MEASURES, 'URLs'), *beside_paper(results)])}</table>" if "paper" in results else ""
    )
    return Template((files(__package__) / "report.html").read_text(encoding="utf-8")).substitute(
        facts=_rows([*given, *facts(results)]),
        charts=paper + "".join(_chart(measure, results["grid"]) for measure in MEASURES),
        misses=_rows(misses),
    )
