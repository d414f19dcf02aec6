from pathlib import Path

import click

from greekurl.cli import options as shared
from greekurl.cli.lists import ListRun, list_options, read_listing, report_option, run_list_job
from greekurl.cli.paths import EXISTING_FILE
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.jobs.match import QueryMatch
from greekurl.jobs.redirects import Migration
from greekurl.matching.match_report import contests, gaps
from greekurl.matching.matcher import LEAST_SCORE
from greekurl.redirecting.maps import MAP_FORMATS
from greekurl.tables.columns import DEMAND, QUERIES, TITLE, URLS, WEIGHT
from greekurl.tables.source import InputOptions


@click.command()
@click.argument("queries", type=EXISTING_FILE)
@click.argument("urls", type=EXISTING_FILE, required=False)
@click.option("--input", "-i", "more", type=EXISTING_FILE, multiple=True, help="A file of URLs, as URLS is. May be repeated.")
@click.option("--top", type=click.IntRange(1, 1000), default=3, show_default=True, help="URLs for each query.")
@click.option(
    "--min-score", type=click.FloatRange(0, 1), default=LEAST_SCORE, show_default=True, help="Below this, nothing fits."
)
@click.option("--unanswered", is_flag=True, help="List only the queries that no page answers, by topic and weight.")
@click.option("--competing", is_flag=True, help="List only the queries that two pages answer about equally well.")
@click.option("--query-column", metavar="NAME", help="If it is not query, title or url.")
@report_option
@shared.file_options
@list_options
@shared.model_options
def match(
    queries: Path,
    urls: Path | None,
    more: tuple[Path, ...],
    top: int,
    min_score: float,
    unanswered: bool,
    competing: bool,
    query_column: str | None,
    report: Path | None,
    options: InputOptions,
    run: ListRun,
    engine: Engine,
) -> None:
    """Find the best URLs for each query or title.

    The URLs' titles are used if their file has them. To move a site, use `greekurl redirects`.

    \b
    Examples:
      greekurl match Queries.csv Pages.csv --keep Clicks --output matches.xlsx
      greekurl match Queries.csv sitemap.xml --unanswered --report gaps.html
    """
    paths, options = [*filter(None, [urls]), *more], options._replace(needs_real_urls=run.format in MAP_FORMATS)
    if not paths or (unanswered and competing):
        raise click.UsageError("give a file of URLs, and at most one of --unanswered and --competing")
    inputs = [(path, options.of_input(at, len(paths) + 1)) for at, path in enumerate(paths, 1)]
    pages = read_listing(inputs, [TITLE], only_live=True)
    own = options.of_input(0, len(paths) + 1)._replace(format=None, column=query_column, sheet=None)
    if run.format in MAP_FORMATS:
        if report:
            raise click.UsageError("--report is about queries: for a migration's workbook, use `greekurl redirects`")
        old = read_listing([(queries, own._replace(key=URLS))], [TITLE], run, WEIGHT)
        if texts := [url for url, _ in old.rows if "." not in url and "/" not in url]:
            raise InputError(f"a redirect map needs old URLs as its queries, and {texts[0]!r} is not one")
        run_list_job(Migration(engine, old, pages), run)
        return
    asked = read_listing([(queries, own._replace(key=QUERIES))], (), run, DEMAND)
    run_list_job(
        QueryMatch(engine, asked, pages, top, min_score, gaps if unanswered else contests if competing else None), run, report
    )
