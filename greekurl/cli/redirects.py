from pathlib import Path

import click

from greekurl.cli import options as shared
from greekurl.cli.pages import FORMATS, page_rows, weight_column, weights_of, write_map
from greekurl.cli.paths import EXISTING_FILE
from greekurl.cli.running import write_items
from greekurl.engine.engine import Engine
from greekurl.files.outputs import write_output
from greekurl.jobs.redirects import REDIRECT, sure_map
from greekurl.redirecting.maps import MAP_FORMATS
from greekurl.redirecting.proposing import propose
from greekurl.redirecting.review import coverage, review_workbook, reviewed
from greekurl.running.progress import progress
from greekurl.tables.columns import Column
from greekurl.tables.inputs import file_rows
from greekurl.tables.source import InputOptions


@click.command()
@click.argument("old", type=EXISTING_FILE)
@click.argument("new", type=EXISTING_FILE)
@click.option("--reviewed", "decisions", type=EXISTING_FILE, help="The workbook, as a reviewer has edited it.")
@click.option("--weight", metavar="COLUMN", help="What an old URL is worth.  [default: Clicks or the like, if OLD has it]")
@shared.decimal_option
@shared.keep_option
@shared.file_options
@shared.output_option
@shared.format_option(*FORMATS)
@shared.model_options
def redirects(
    old: Path,
    new: Path,
    decisions: Path | None,
    weight: str | None,
    decimal: str | None,
    keep: tuple[str, ...],
    options: InputOptions,
    output: Path | None,
    format: str | None,
    engine: Engine,
) -> None:
    """Find each old URL's successor on a new site, and write the redirects.

    OLD and NEW are any files of URLs, best with their titles. Only sure rows become rules.

    \b
    Examples:
      greekurl redirects old.csv sitemap.xml --output review.xlsx
      greekurl redirects old.csv sitemap.xml --reviewed review.xlsx --format nginx --output redirects.conf
    """
    format = shared.chosen_format(format, output, FORMATS)
    old_rows = page_rows(old, options.of_input(0, 2), weight_column(weight), *(Column((name,)) for name in keep))
    new_rows, weights = page_rows(new, options.of_input(1, 2)), weights_of([row[2] for row in old_rows], decimal)
    with progress("steps", 2 * len(old_rows) + len(new_rows)) as advance:
        found, live = propose(engine, old_rows, new_rows, lambda done: advance(done, ""))
    if decisions:
        edited = InputOptions(column="old", wanted=(Column(("new",)), Column(("status",))))
        found = reviewed(found, file_rows(decisions, edited), str(decisions))
    if format in MAP_FORMATS:
        write_map(sure_map(engine, found, live, format), output)
    elif format == "xlsx" and not keep:
        write_output(output, review_workbook(found, weights, weight or ""))
    else:
        write_items(REDIRECT, found, format, output, keep, (row[3:] for row in old_rows))
    shares = coverage(found, weights)
    covered = sum(share for status, _, share in shares if status in ("sure", "live"))
    counts = ", ".join(f"{count:,} {status}" for status, count, _ in shares)
    click.echo(
        f"greekurl: {counts}; sure and live are {covered:.1%} of the {'weight' if len(set(weights)) > 1 else 'URLs'}", err=True
    )
