from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import click
import msgspec

from greekurl.cli import options as shared
from greekurl.cli.pages import FORMATS, write_map
from greekurl.cli.paths import EXISTING_FILE, OUTPUT_FILE
from greekurl.cli.running import write_items
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.files.outputs import write_output
from greekurl.jobs.audit import AUDITED, suggestions_map
from greekurl.matching.audit_report import LANGUAGES, Report, in_order
from greekurl.matching.auditing import AuditRow, audit_rows
from greekurl.matching.findings import FindingKind
from greekurl.redirecting.maps import MAP_FORMATS
from greekurl.running.progress import progress
from greekurl.tables.columns import DESCRIPTION, META, TITLE, Column
from greekurl.tables.inputs import all_rows
from greekurl.tables.numbers import column_numbers
from greekurl.tables.source import InputOptions


def _without_notes(row: AuditRow) -> AuditRow:
    return msgspec.structs.replace(row, findings=tuple(each for each in row.findings if each.severity != "note"))


def _summary(results: Sequence[AuditRow], hides_notes: bool) -> str:
    counts, untitled = Counter(row.severity for row in results), sum(not row.title for row in results)
    found = f"{counts['error']:,} with an error, {counts['warning']:,} with a warning, {counts['note']:,} with notes alone"
    hint = " (--notes shows those)" * bool(hides_notes and counts["note"])
    return f"{len(results):,} pages: {found}{hint}" + f"; {untitled:,} have no title to compare with" * bool(untitled)


@click.command()
@click.argument("files", nargs=-1, type=EXISTING_FILE, metavar="FILE...")
@shared.more_files_option
@click.option("--title-column", metavar="NAME", help="If it is not Title or Title 1.")
@click.option("--ignore", type=click.Choice(get_args(FindingKind)), multiple=True, help="Leave a kind of finding out.")
@click.option("--notes", is_flag=True, help="Show the notes on style in text too.")
@click.option("--report", type=OUTPUT_FILE, help="Also write a report for a client: .html or .xlsx.")
@click.option("--language", type=click.Choice(LANGUAGES), default="en", show_default=True, help="The report's.")
@click.option("--weight", metavar="COLUMN", help="Order each severity's pages by this column, such as Clicks.")
@shared.decimal_option
@shared.keep_option
@shared.file_options
@shared.output_option
@shared.format_option(*FORMATS)
@shared.model_options
def audit(
    files: tuple[Path, ...],
    more: tuple[Path, ...],
    title_column: str | None,
    ignore: tuple[str, ...],
    notes: bool,
    report: Path | None,
    language: str,
    weight: str | None,
    decimal: str | None,
    keep: tuple[str, ...],
    options: InputOptions,
    output: Path | None,
    format: str | None,
    engine: Engine,
) -> None:
    """Find the slugs that no longer fit their titles.

    FILE has URLs and titles, and perhaps meta keywords and descriptions. Text shows the errors, then the warnings.
    A server's format, such as nginx, writes the redirects that the suggested slugs need.

    \b
    Example:
      greekurl audit crawl.csv --weight Clicks --report audit.html
    """
    format, paths = shared.chosen_format(format, output, FORMATS), shared.given_files(files, more)
    if report and report.suffix.lower() not in (".html", ".htm", ".xlsx"):
        raise click.UsageError("--report writes .html or .xlsx")
    title = Column((title_column,) if title_column else TITLE.names, option="--title-column")
    wanted = (title, META, DESCRIPTION, *(Column((name,)) for name in (*keep, *([weight] if weight else []))))
    rows = list(all_rows((), paths, options._replace(wanted=wanted)))
    if not any(row[1] for row in rows):
        raise InputError(f"{paths[0]} has no titles to compare its slugs with; name their column with --title-column")
    weights = column_numbers([row[-1] for row in rows], decimal) if weight else []
    with progress("URLs", len(rows)) as advance:
        results = audit_rows(engine, rows, ignore, lambda done: advance(done, ""))
    if report:
        written = Report(", ".join(path.name for path in paths), results, weights, weight or "", language)
        write_output(report, written.workbook() if report.suffix.lower() == ".xlsx" else written.page())
    if format in MAP_FORMATS:
        write_map(suggestions_map(engine, results, format), output)
    elif format == "text":
        write_items(AUDITED, (row if notes else _without_notes(row) for row, _ in in_order(results, weights)), format, output)
    else:
        write_items(AUDITED, results, format, output, keep, (row[4 : 4 + len(keep)] for row in rows))
    click.echo(f"greekurl: {_summary(results, format == 'text' and not notes)}", err=True)
