"""Run a task over the user's inputs: what `extract` and `classify` share."""

import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import click

from greekurl.batch.pipeline import OUTPUT_FORMATS, Batch, Encoder, write_batches
from greekurl.batch.tasks import Task
from greekurl.batch.workers import CHUNK_ROWS, map_chunks
from greekurl.cli.options import Inputs, bundle, chosen_format, format_option, is_typing, output_option, workers_option
from greekurl.cli.paths import OUTPUT_FILE
from greekurl.cli.progress import progress
from greekurl.files.columns import Column
from greekurl.files.escaping import csv_header, csv_lines
from greekurl.files.inputs import all_rows
from greekurl.files.outputs import open_output
from greekurl.files.text import STANDARD_INPUT


class Run(NamedTuple):
    output: Path | None
    format: str | None
    keep: tuple[str, ...]
    rejects: Path | None
    strict: bool
    workers: int | None
    scheduler: str | None


run_options = bundle(
    "run",
    Run,
    {
        "output": output_option,
        "format": format_option(*OUTPUT_FORMATS),
        "keep": click.option(
            "--keep", metavar="COLUMN", multiple=True, help="Carry an input column to the output. May be repeated."
        ),
        "rejects": click.option("--rejects", type=OUTPUT_FILE, help="Also list the refused URLs and the causes here, as CSV."),
        "strict": click.option("--strict", is_flag=True, help="Exit with status 1 if any URL is refused."),
        "workers": workers_option,
        "scheduler": click.option(
            "--scheduler", metavar="ADDRESS", help="Run on Dask (or `local`), into the Parquet folder --output."
        ),
    },
)


def report_refusals(refused: int, total: int, strict: bool = False) -> None:
    if not total:
        click.echo("greekurl: the input holds no URLs", err=True)
    if refused:
        click.echo(f"greekurl: {refused:,} of {total:,} URLs were refused", err=True)
        if strict:
            sys.exit(1)


def _tally(run: Run, encoder: Encoder, batches: Iterable[Batch], show_bar: bool) -> tuple[int, int]:
    refused = total = 0
    columns = ["url", "error", *encoder.carried]
    with ExitStack() as stack:
        rejects = stack.enter_context(open_output(run.rejects)) if run.rejects else None
        advance = stack.enter_context(progress("URLs", wanted=show_bar))
        if rejects:
            rejects.write(csv_header(columns))
        for batch in batches:
            refused, total = refused + len(batch.rejects), total + batch.rows
            advance(batch.rows, f"{refused:,} refused" if refused else "")
            if rejects:
                rejects.write(csv_lines([record[name] for name in columns] for record in batch.rejects))
    return refused, total


def _run_on_cluster(task: Task, settings: str, inputs: Inputs, run: Run) -> tuple[int, int]:
    from greekurl.batch.cluster import partition_batch, run_on_cluster

    if (
        not run.output
        or inputs.urls
        or inputs.options.fetch
        or STANDARD_INPUT in inputs.paths
        or run.format not in (None, "parquet")
    ):
        raise click.UsageError("--scheduler reads files and writes Parquet: give it --input FILE and --output FOLDER")
    encoder = Encoder(task, "parquet", run.keep)
    partitions = list(
        run_on_cluster(encoder, settings, inputs.paths, inputs.options, run.output, run.scheduler or "", run.workers)
    )
    skipped = sum(partition.skipped for partition in partitions)
    click.echo(f"greekurl: {len(partitions) - skipped} partitions written, {skipped} already finished", err=True)
    return _tally(run, encoder, (partition_batch(encoder, path) for path, _ in sorted(partitions)), False)


def run_task(
    task: Task, settings: str, inputs: Inputs, run: Run, batches_of: Callable[[Encoder, Any], Iterable[Batch]] | None = None
) -> None:
    """`settings` describes the task, for Dask's reruns. `batches_of` replaces the row-by-row work."""
    inputs = inputs.wanting(*(Column((name,)) for name in run.keep))
    if run.scheduler:
        report_refusals(*_run_on_cluster(task, settings, inputs, run), run.strict)
        return
    encoder = Encoder(task, chosen_format(run.format, run.output, OUTPUT_FORMATS), run.keep)
    on_screen = not run.output and sys.stdout is not None and sys.stdout.isatty()
    rows = all_rows(*inputs)
    size = 1 if STANDARD_INPUT in inputs.paths and is_typing() else CHUNK_ROWS
    batches = batches_of(encoder, rows) if batches_of else map_chunks(encoder, rows, run.workers or 1, size)
    with open_output(run.output) as file:
        counts = _tally(run, encoder, write_batches(encoder, batches, file), bool(inputs.paths) and not on_screen)
    report_refusals(*counts, run.strict)
