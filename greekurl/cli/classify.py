from pathlib import Path

import click

from greekurl.cli.options import READING_OPTIONS, Inputs, directory_options, engine_options, input_options
from greekurl.cli.running import Run, report_refusals, row_chunks, run_job, run_options, spread, write_pieces
from greekurl.engine.engine import Engine
from greekurl.jobs.classify import classify_job
from greekurl.running.road import pieces_of
from greekurl.tables.write import Writer


@click.command()
@click.option(
    "--model",
    default="sites",
    show_default=True,
    metavar="sites|content|pages|PATH",
    help="PATH is a file made by `greekurl train`.",
)
@click.option("--threshold", type=click.FloatRange(0, 1), help="Abstain below this score.  [default: the model's]")
@click.option("--by-site", is_flag=True, help="One verdict for each site, from all its URLs.")
@click.option("--block-list", is_flag=True, help="List only what is flagged or sensitive, each with its reason.")
@directory_options
@input_options
@run_options
@engine_options("parts", *READING_OPTIONS)
def classify(
    model: str,
    threshold: float | None,
    by_site: bool,
    block_list: bool,
    directory: bool | Path,
    inputs: Inputs,
    run: Run,
    engine: Engine,
) -> None:
    """Name a site's category or a page's topic from the URL alone.

    With no evidence it abstains: ? in text, null in JSON.

    \b
    Examples:
      greekurl classify pamediakopes.gr
      greekurl classify --model pages --input urls.txt --output topics.csv
      greekurl classify --by-site sitemap.xml
      greekurl classify --block-list placements.csv --output blocked.csv
    """
    if by_site and run.keep:
        raise click.UsageError("--by-site merges rows, so it cannot be used with --keep")
    if block_list and run.scheduler and not by_site:
        raise click.UsageError("--scheduler keeps every row: leave --block-list out, and select the rows that have reasons")
    job = classify_job(engine, model, threshold, directory, block_list)
    if not by_site:
        run_job(job, inputs, run)
        return
    writer = Writer(job.site_shape, run.chosen_format)
    urls = ([url for (url,) in rows] for rows in row_chunks(inputs))
    verdicts = job.pooled(spread(job.findings, urls, run.workers, run.scheduler))
    report_refusals(write_pieces(writer, pieces_of(writer, verdicts, job.is_shown), run, bool(inputs.paths)), run.strict)
