from pathlib import Path

import click

from greekurl.cli.options import chosen_format, file_options, format_option, model_options, output_option
from greekurl.cli.paths import EXISTING_FILE
from greekurl.cli.running import write_items
from greekurl.engine.engine import BATCH_ROWS, Engine
from greekurl.engine.threads import chunks_of
from greekurl.errors import InputError
from greekurl.files.outputs import write_output
from greekurl.jobs.match import ANSWER
from greekurl.matching.matcher import LEAST_SCORE, Answer, PageIndex
from greekurl.matching.redirects import SERVERS, redirect_lines
from greekurl.running.progress import progress
from greekurl.tables.columns import QUERIES, URLS, Column
from greekurl.tables.inputs import file_rows
from greekurl.tables.source import InputOptions
from greekurl.tables.write import OUTPUT_FORMATS

FORMATS = (*OUTPUT_FORMATS, *SERVERS)


@click.command()
@click.argument("queries", type=EXISTING_FILE)
@click.argument("urls", type=EXISTING_FILE)
@click.option("--top", type=click.IntRange(1, 1000), default=3, show_default=True, help="URLs for each query.")
@click.option(
    "--min-score", type=click.FloatRange(0, 1), default=LEAST_SCORE, show_default=True, help="Below this, nothing fits."
)
@click.option("--unanswered", is_flag=True, help="List only the queries that no page answers.")
@click.option("--query-column", metavar="NAME", help="If it is not query, title or url.")
@click.option("--keep", metavar="COLUMN", multiple=True, help="Carry a column of QUERIES to the output. May be repeated.")
@file_options
@output_option
@format_option(*FORMATS)
@model_options
def match(
    queries: Path,
    urls: Path,
    top: int,
    min_score: float,
    unanswered: bool,
    query_column: str | None,
    keep: tuple[str, ...],
    options: InputOptions,
    output: Path | None,
    format: str | None,
    engine: Engine,
) -> None:
    """Find the best URLs for each query, title or old URL.

    \b
    Examples:
      greekurl match Queries.csv Pages.csv --keep Clicks --output matches.xlsx
      greekurl match old-urls.txt sitemap.xml --format nginx
    """
    format = chosen_format(format, output, FORMATS)
    asked = InputOptions(
        None, query_column, options.encoding, tuple(Column((name,)) for name in keep), URLS if format in SERVERS else QUERIES
    )
    rows = list(file_rows(queries, asked))
    answers: list[Answer] = []
    with progress("queries", len(rows)) as advance:
        index = PageIndex(engine, (url for (url,) in file_rows(urls, options)))
        if not index.urls:
            raise InputError(f"{urls} holds no URLs")
        for chunk in chunks_of((row[0] for row in rows), BATCH_ROWS):
            answers += index.answers(chunk, top, min_score)
            advance(len(chunk), "")
    left = [at for at, answer in enumerate(answers) if not answer.matches]
    if format in SERVERS:
        if texts := [row[0] for row in rows if "." not in row[0] and "/" not in row[0]]:
            raise InputError(f"a redirect map needs old URLs as its queries, and {texts[0]!r} is not one")
        pairs = ((answer.query, next((each.url for each in answer.matches), None)) for answer in answers)
        write_output(output, "".join(line + "\n" for line in redirect_lines(pairs, index.urls, format)))
    else:
        shown = left if unanswered else range(len(rows))
        write_items(ANSWER, (answers[at] for at in shown), format, output, keep, (rows[at][1:] for at in shown))
    refused = f"; {index.refused:,} URLs could not be read" if index.refused else ""
    click.echo(f"greekurl: no page answers {len(left):,} of {len(rows):,} queries{refused}", err=True)
