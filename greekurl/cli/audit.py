from collections import Counter
from pathlib import Path

import click

from greekurl.cli.options import (
    chosen_format,
    decimal_option,
    file_options,
    format_option,
    keep_option,
    model_options,
    output_option,
)
from greekurl.cli.paths import EXISTING_FILE, OUTPUT_FILE
from greekurl.cli.running import write_items
from greekurl.engine.engine import Engine
from greekurl.files.outputs import write_output
from greekurl.jobs.audit import AUDITED
from greekurl.matching import auditing
from greekurl.matching.audit_report import Report
from greekurl.running.progress import progress
from greekurl.tables.columns import META, TITLE, Column
from greekurl.tables.inputs import file_rows
from greekurl.tables.numbers import parse_number
from greekurl.tables.source import InputOptions
from greekurl.tables.write import OUTPUT_FORMATS


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--title-column", metavar="NAME", help="If it is not Title or Title 1.")
@click.option("--report", type=OUTPUT_FILE, help="Also write a report for a client: .html or .xlsx.")
@click.option("--weight", metavar="COLUMN", help="Order the report by this column, such as Clicks.")
@decimal_option
@keep_option
@file_options
@output_option
@format_option(*OUTPUT_FORMATS)
@model_options
def audit(
    file: Path,
    title_column: str | None,
    report: Path | None,
    weight: str | None,
    decimal: str | None,
    keep: tuple[str, ...],
    options: InputOptions,
    output: Path | None,
    format: str | None,
    engine: Engine,
) -> None:
    """Find the slugs that no longer fit their titles.

    FILE has URLs and titles, and perhaps meta keywords. As text, only the rows with a finding are shown.

    \b
    Example:
      greekurl audit crawl.csv --weight Clicks --report audit.html
    """
    format = chosen_format(format, output, OUTPUT_FORMATS)
    if report and report.suffix.lower() not in (".html", ".htm", ".xlsx"):
        raise click.UsageError("--report writes .html or .xlsx")
    title = Column((title_column,) if title_column else TITLE.names, option="--title-column")
    wanted = (title, META, *(Column((name,)) for name in (*keep, *([weight] if weight else []))))
    rows = list(file_rows(file, options._replace(wanted=wanted)))
    weights = [parse_number(row[-1], decimal) for row in rows] if weight else []
    with progress("URLs", len(rows)) as advance:
        results = auditing.audit_rows(engine, rows, lambda: advance(1, ""))
    if report:
        written = Report(file.name, results, weights, weight or "")
        write_output(report, written.workbook() if report.suffix.lower() == ".xlsx" else written.page())
    write_items(AUDITED, results, format, output, keep, (row[3 : 3 + len(keep)] for row in rows))
    counts = Counter(finding.kind for result in results for finding in result.findings)
    listed = "".join(f", {count:,} {kind}" for kind, count in counts.most_common())
    click.echo(
        f"greekurl: {sum(bool(result.findings) for result in results):,} of {len(results):,} pages have a finding{listed}",
        err=True,
    )
