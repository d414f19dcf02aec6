"""Read whole lists, and run a job on them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from greekurl.cli import options as shared
from greekurl.cli.paths import OUTPUT_FILE
from greekurl.cli.running import tell, write_items
from greekurl.errors import InputError
from greekurl.files.outputs import write_output
from greekurl.files.text import name_of
from greekurl.jobs.job import ListJob
from greekurl.redirecting.maps import MAP_FORMATS, RedirectMap
from greekurl.running.progress import progress
from greekurl.tables.columns import Column, position_of
from greekurl.tables.inputs import file_rows
from greekurl.tables.listing import Listing
from greekurl.tables.numbers import column_numbers
from greekurl.tables.rows import Row
from greekurl.tables.source import InputOptions
from greekurl.tables.statuses import STATUS_COLUMNS, is_answering
from greekurl.tables.wording import LANGUAGES
from greekurl.tables.write import OUTPUT_FORMATS

FORMATS = (*OUTPUT_FORMATS, *MAP_FORMATS)
LONGEST_NAMED = 300  # characters of a URL on standard error


class ListRun(NamedTuple):
    """The options of every command on whole lists."""

    weight: str | None
    decimal: str | None
    keep: tuple[str, ...]
    language: str
    output: Path | None
    given_format: str | None

    @property
    def format(self) -> str:
        return shared.chosen_format(self.given_format, self.output, FORMATS)


list_options = shared.bundle(
    "run",
    lambda format, **others: ListRun(given_format=format, **others),
    {
        "weight": click.option("--weight", metavar="COLUMN", help="The column that says what a row is worth, such as Clicks."),
        "decimal": shared.decimal_option,
        "keep": shared.keep_option,
        "language": click.option("--language", type=click.Choice(LANGUAGES), default="en", help="Of a report or a review."),
        "output": shared.output_option,
        "format": shared.format_option(*FORMATS),
    },
)


def _report_file(_context: click.Context, _parameter: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".htm", ".xlsx"):
        raise click.UsageError("--report writes .html or .xlsx")
    return path


report_option = click.option(
    "--report", type=OUTPUT_FILE, callback=_report_file, help="Also write a report for a client: .html or .xlsx."
)


def read_listing(
    inputs: Sequence[tuple[Path, InputOptions]],
    columns: Sequence[Column] = (),
    run: ListRun | None = None,
    usual_weight: Column | None = None,
    only_live: bool = False,
) -> Listing:
    """With `run`, it has weights and kept columns. With `only_live`, the pages that do not answer are left out and counted."""
    keep, asked = (run.keep, run.weight) if run else ((), None)
    weight = Column((asked,), option="--weight") if asked else usual_weight or Column((), False)
    wanted, rows, weight_names = (*columns, weight, *(Column((name,)) for name in keep)), list[Row](), list[str]()

    def on_header(header: list[str], _key: int) -> tuple[Column, ...]:
        weight_names.extend(header[at] for at in [position_of(header, weight.names)] if at is not None)
        return (*wanted, *STATUS_COLUMNS * only_live)

    for path, options in inputs:
        listed = list(file_rows(path, options._replace(wanted=(*wanted, *STATUS_COLUMNS * only_live), on_header=on_header)))
        rows += (live := [row for row in listed if is_answering(row[len(wanted) + 1 :])] if only_live else listed)
        if dead := len(listed) - len(live):
            tell(f"{name_of(path)}: {dead:,} of {len(listed):,} pages are left out: they do not answer or are not published")
        if not live and options.key.is_url:
            raise InputError(f"{name_of(path)} holds no URLs" + " of pages that answer" * bool(listed))
    end, name = len(columns) + 1, ", ".join(path.name for path, _ in inputs)
    cells = [row[end] for row in rows]
    weights = column_numbers(cells, run.decimal) if run and any(cells) else []
    kept = [row[end + 1 : end + 1 + len(keep)] for row in rows] if keep else []
    return Listing([row[:end] for row in rows], name, weights, weight_names[0] if weights and weight_names else "", keep, kept)


def _write_map(written: RedirectMap, output: Path | None) -> None:
    write_output(output, written.text)
    for url, cause in written.left_out:
        tell(f"no rule for {url[:LONGEST_NAMED]}: {cause}")
    for note in written.notes:
        tell(note)
    tell(f"{written.rules:,} rules" + f"; {len(written.left_out):,} URLs got none" * bool(written.left_out))


def run_list_job(job: ListJob[Any], run: ListRun, report: Path | None = None, workbook_is_report: bool = False) -> None:
    format = run.format
    with progress("steps", job.steps) as advance:
        items = job.items(lambda done: advance(done, ""))
    if report:
        write_output(report, job.report(items, "xlsx" if report.suffix.lower() == ".xlsx" else "html", run.language))
    if format in MAP_FORMATS:
        _write_map(job.redirect_map(items, format), run.output)
    elif format == "xlsx" and workbook_is_report:
        write_output(run.output, job.report(items, format, run.language))
    else:
        shown = job.shown(items, format)
        kept = (job.listing.kept_cells(at) for at, _ in shown)
        write_items(job.shape, (item for _, item in shown), format, run.output, run.keep, kept)
    tell(job.summary(items, format))
