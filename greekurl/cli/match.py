from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from greekurl.cli.listing import write_records
from greekurl.cli.options import chosen_format, file_options, format_option, model_options, output_option
from greekurl.cli.paths import EXISTING_FILE
from greekurl.cli.progress import progress
from greekurl.errors import InputError
from greekurl.extraction.extractor import Extractor
from greekurl.files.columns import QUERIES, URLS, Column
from greekurl.files.escaping import printable
from greekurl.files.inputs import file_rows
from greekurl.files.outputs import write_output
from greekurl.files.rows import Unreadable
from greekurl.files.source import InputOptions
from greekurl.matching.matcher import LEAST_SCORE, Matcher, is_url
from greekurl.matching.redirects import SERVERS, redirect_lines

FORMATS = ("text", "jsonl", "json", "csv", "xlsx", *SERVERS)


def _cells(record: dict[str, Any], kept: Sequence[str]) -> Iterator[Sequence[object]]:
    for rank, found in enumerate(record["matches"] or [None], 1):
        yield record["query"], *((rank, found.url, found.score) if found else (None,) * 3), *(record[name] for name in kept)


def _line(record: dict[str, Any], kept: Sequence[str]) -> str:
    found = "".join(f"\n  {each.score:.2f}  {printable(each.url)}" for each in record["matches"]) or "\n  no page answers it"
    return "\t".join(printable(record[name]) for name in ("query", *kept)) + found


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
    extractor: Extractor,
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
    kept = [f"input_{name}" if name in ("query", "matches", "rank", "url", "score") else name for name in keep]
    with progress("queries", len(rows)) as advance:
        matcher = Matcher((url for (url,) in file_rows(urls, options) if not isinstance(url, Unreadable)), extractor=extractor)
        records: list[dict[str, Any]] = []
        if not matcher.urls:
            raise InputError(f"{urls} holds no URLs")
        for query, *cells in rows:
            records.append(
                {"query": str(query), "matches": matcher.match(query, top, min_score), **dict(zip(kept, cells, strict=True))}
            )
            advance(1, "")
    left = [record for record in records if not record["matches"]]
    if format in SERVERS:
        if texts := [row[0] for row in rows if not is_url(row[0]) and "." not in row[0] and "/" not in row[0]]:
            raise InputError(f"a redirect map needs old URLs as its queries, and {texts[0]!r} is not one")
        pairs = ((str(record["query"]), next((each.url for each in record["matches"]), None)) for record in records)
        write_output(output, "".join(line + "\n" for line in redirect_lines(pairs, matcher.urls, format)))
    else:
        columns = ("query", "rank", "url", "score", *kept)
        write_records(
            left if unanswered else records,
            format,
            output,
            columns,
            lambda each: _cells(each, kept),
            lambda each: _line(each, kept),
        )
    refused = f"; {matcher.refused:,} URLs could not be read" if matcher.refused else ""
    click.echo(f"greekurl: no page answers {len(left):,} of {len(records):,} queries{refused}", err=True)
