"""An experiment's results as plain tables."""

from collections.abc import Iterator, Sequence
from typing import Any

from greekurl.evaluation.measures import MEASURES, PAPER_MEASURES
from greekurl.evaluation.report import beside_paper, facts
from greekurl.tables.escaping import printable
from greekurl.tables.write import aligned


def _percent(cell: dict[str, Any], sign: str = "") -> str:
    low, high = cell["low"], cell["high"]
    between = "" if low is None else f" ({100 * low:{sign}.1f}{' to ' if sign else '-'}{100 * high:{sign}.1f})"
    return f"{100 * cell['share']:{sign}.1f}{between}"


def _table(heading: str, grid: dict[str, Any], measures: Sequence[str], sign: str = "") -> str:
    first = next(iter(grid.values()))["exact"]
    shown = [measure for measure in measures if first[measure]]
    rows = [
        (method, level, *(_percent(cells[measure], sign) for measure in shown))
        for method, levels in grid.items()
        for level, cells in levels.items()
    ]
    rows += [(name, "", *(f"{first[measure][name.lower()]:,}" for measure in shown)) for name in ("URLs", "sites")]
    return f"{heading}\n\n{aligned(('method', 'matching', *shown), rows)}\n" if shown else ""


def _tables(results: dict[str, Any]) -> Iterator[str]:
    if "paper" in results:
        table = aligned(("method", *PAPER_MEASURES, "URLs"), beside_paper(results))
        yield f"Percent of a host's keywords found, beside Vonitsanou et al. (2011)\n\n{table}\n"
    unit = "sites" if results["sites"] > 1 else "this one site's URLs"
    heading, both = (
        f"Percent found, as a mean over URLs (95% interval, resampling {unit})",
        results["grid"]["best"]["exact"]["both"],
    )
    if both and both["urls"] < results["urls"]:
        yield _table(heading, results["grid"], [measure for measure in MEASURES if measure not in PAPER_MEASURES[1:]])
        yield _table("The same for the rows that have both a title and meta keywords", results["with_both"], PAPER_MEASURES)
    else:
        yield _table(heading, results["grid"], MEASURES)
    yield _table("The lead of best over each other method, on the same URLs", results["paired"], MEASURES, "+")
    if "by_site" in results:
        rows = [[100 * value if isinstance(value, float) else value for value in row.values()] for row in results["by_site"]]
        yield f"By site, for best with exact matching\n\n{aligned(('site', 'urls', *MEASURES), rows)}\n"


def text_report(results: dict[str, Any]) -> str:
    return "".join(_tables(results)) + "".join(f"{printable(name)}: {value}\n" for name, value in facts(results))
