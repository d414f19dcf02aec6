from pathlib import Path
from typing import get_args

import click

from greekurl.cli import options as shared
from greekurl.cli.lists import ListRun, list_options, read_listing, report_option, run_list_job
from greekurl.cli.paths import EXISTING_FILE
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.jobs.audit import Audit
from greekurl.matching.findings import FindingKind
from greekurl.redirecting.maps import MAP_FORMATS
from greekurl.tables.columns import DESCRIPTION, META, TITLE, Column
from greekurl.tables.source import InputOptions


@click.command()
@click.argument("files", nargs=-1, type=EXISTING_FILE, metavar="FILE...")
@shared.more_files_option
@click.option("--title-column", metavar="NAME", help="If it is not Title or Title 1.")
@click.option("--ignore", type=click.Choice(get_args(FindingKind)), multiple=True, help="Leave a kind of finding out.")
@click.option("--notes", is_flag=True, help="Show the notes on style in text too.")
@report_option
@shared.file_options
@list_options
@shared.model_options
def audit(
    files: tuple[Path, ...],
    more: tuple[Path, ...],
    title_column: str | None,
    ignore: tuple[str, ...],
    notes: bool,
    report: Path | None,
    options: InputOptions,
    run: ListRun,
    engine: Engine,
) -> None:
    """Find the slugs that no longer fit their titles.

    FILE has URLs and titles, and perhaps meta keywords and descriptions. Text shows the errors, then the warnings.
    A server's format, such as nginx, writes the redirects that the suggested slugs need.

    \b
    Example:
      greekurl audit crawl.csv --weight Clicks --report audit.html
    """
    paths, options = shared.given_files(files, more), options._replace(needs_real_urls=run.format in MAP_FORMATS)
    title = Column((title_column,) if title_column else TITLE.names, option="--title-column")
    inputs = [(path, options.of_input(at, len(paths))) for at, path in enumerate(paths)]
    pages = read_listing(inputs, (title, META, DESCRIPTION), run, only_live=True)
    if not any(row[1] for row in pages.rows):
        raise InputError(f"{paths[0]} has no titles to compare its slugs with; name their column with --title-column")
    run_list_job(Audit(engine, pages, ignore, notes), run, report)
