from collections.abc import Sequence
from pathlib import Path

import click

from greekurl.cli import options as shared
from greekurl.cli.pages import FORMATS, page_rows, weight_column, weights_of, write_map
from greekurl.cli.paths import EXISTING_FILE
from greekurl.cli.running import write_items
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.jobs.match import ANSWER, contests, gaps
from greekurl.jobs.redirects import sure_map
from greekurl.matching.matcher import LEAST_SCORE, PageIndex
from greekurl.redirecting.maps import MAP_FORMATS
from greekurl.redirecting.proposing import propose
from greekurl.running.progress import progress
from greekurl.tables.columns import QUERIES, URLS, Column
from greekurl.tables.inputs import file_rows
from greekurl.tables.rows import Row
from greekurl.tables.source import InputOptions


def _as_map(engine: Engine, queries: Path, asked: InputOptions, pages: list[Row], format: str, output: Path | None) -> None:
    old = page_rows(queries, asked._replace(key=URLS))
    if texts := [url for url, _ in old if "." not in url and "/" not in url]:
        raise InputError(f"a redirect map needs old URLs as its queries, and {texts[0]!r} is not one")
    write_map(sure_map(engine, *propose(engine, old, pages), format), output)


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
@click.option("--weight", metavar="COLUMN", help="What a query is worth.  [default: Clicks or the like, if QUERIES has it]")
@shared.decimal_option
@click.option("--keep", metavar="COLUMN", multiple=True, help="Carry a column of QUERIES to the output. May be repeated.")
@shared.file_options
@shared.output_option
@shared.format_option(*FORMATS)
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
    weight: str | None,
    decimal: str | None,
    keep: tuple[str, ...],
    options: InputOptions,
    output: Path | None,
    format: str | None,
    engine: Engine,
) -> None:
    """Find the best URLs for each query or title.

    The URLs' titles are used if their file has them. To move a site, use `greekurl redirects`.

    \b
    Examples:
      greekurl match Queries.csv Pages.csv --keep Clicks --output matches.xlsx
      greekurl match Queries.csv sitemap.xml --unanswered
    """
    format, paths = shared.chosen_format(format, output, FORMATS), [*filter(None, [urls]), *more]
    if not paths or (unanswered and competing):
        raise click.UsageError("give a file of URLs, and at most one of --unanswered and --competing")
    pages = [row for at, path in enumerate(paths, 1) for row in page_rows(path, options.of_input(at, len(paths) + 1))]
    asked = InputOptions(None, query_column, options.of_input(0, len(paths) + 1).encodings, key=QUERIES)
    if format in MAP_FORMATS:
        _as_map(engine, queries, asked, pages, format, output)
        return
    wanted = (weight_column(weight), *(Column((name,)) for name in keep))
    rows = list(file_rows(queries, asked._replace(wanted=wanted)))
    with progress("pages and queries", len(pages) + len(rows)) as advance:
        index = PageIndex(engine, pages, lambda done: advance(done, ""))
        answers = index.answers((row[0] for row in rows), max(top, 2 * competing), min_score, lambda done: advance(done, ""))
    shown: Sequence[int] = range(len(rows))
    if unanswered or competing:
        shown = (gaps if unanswered else contests)(answers, weights_of([row[1] for row in rows], decimal))
    write_items(ANSWER, (answers[at] for at in shown), format, output, keep, (rows[at][2:] for at in shown))
    left, rivals = sum(not answer.matches for answer in answers), len(contests(answers, [0] * len(answers)))
    remarks = f"; pages compete for {rivals:,}" * bool(rivals) + f"; {index.refused:,} URLs could not be read" * bool(
        index.refused
    )
    click.echo(f"greekurl: no page answers {left:,} of {len(rows):,} queries{remarks}", err=True)
