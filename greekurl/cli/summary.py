from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

import click

from greekurl.cli.options import (
    READING_OPTIONS,
    Inputs,
    chosen_format,
    decimal_option,
    directory_options,
    engine_options,
    format_option,
    input_options,
    output_option,
    workers_option,
)
from greekurl.cli.running import report_refusals, row_chunks, spread, write_listing
from greekurl.engine.engine import Engine
from greekurl.jobs.classify import classify_job
from greekurl.jobs.summary import Counting
from greekurl.jobs.tally import Entry, TopKeyword, top_keywords
from greekurl.running.progress import progress
from greekurl.running.road import Counts
from greekurl.tables.columns import Column
from greekurl.tables.write import LIST_FORMATS


@click.command()
@input_options
@click.option("--weight", metavar="COLUMN", help="Weigh each URL by this column, such as Clicks.")
@decimal_option
@click.option("--by-site", is_flag=True, help="A list for each site.")
@click.option("--categories", metavar="MODEL", help="Count URLs by their category in sites, content, pages or your own model.")
@click.option(
    "--by",
    type=click.Choice(("category", "subcategory", "place", "region")),
    help="Count URLs by this field of their verdicts, from `sites` unless --categories names a model.",
)
@directory_options
@click.option("--top", type=click.IntRange(0), default=25, show_default=True, help="Keywords to list; 0 for all.")
@output_option
@format_option(*LIST_FORMATS)
@workers_option
@click.option("--scheduler", metavar="ADDRESS", help="Count on Dask (or `local`).")
@engine_options("min_confidence", "parts", "stop_words", *READING_OPTIONS)
def summary(
    inputs: Inputs,
    weight: str | None,
    decimal: str | None,
    by_site: bool,
    categories: str | None,
    by: str | None,
    directory: bool | Path,
    top: int,
    output: Path | None,
    format: str | None,
    workers: int | None,
    scheduler: str | None,
    engine: Engine,
) -> None:
    """List the top keywords of many URLs, by lemma.

    A host's words count only for URLs that have no others, unless --parts names the parts to count.

    \b
    Example:
      greekurl summary --input Pages.csv --weight Clicks
    """
    format = chosen_format(format, output, LIST_FORMATS)
    chunks = row_chunks(inputs.wanting(Column((weight,), option="--weight")) if weight else inputs)
    categories, by = categories or ("sites" if by else None), by or "category"
    classifier, counts = classify_job(engine, categories, None, directory) if categories else None, Counts(0, 0)

    def parts() -> Iterator[list[Entry]]:
        nonlocal counts
        with progress("URLs") as advance:
            for part in spread(Counting(engine, by_site, decimal, classifier, by), chunks, workers, scheduler):
                counts = Counts(counts.refused + part.refused, counts.total + part.rows)
                advance(part.rows, "")
                yield part.entries

    fields = [field for field in TopKeyword._fields if (by_site or field != "site") and not (classifier and field == "form")]
    columns = [by if classifier and field == "lemma" else field for field in fields]
    write_listing(columns, map(attrgetter(*fields), top_keywords(parts(), 0 if classifier else top)), format, output)
    report_refusals(counts)
