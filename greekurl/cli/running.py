"""Run a row-by-row job over the user's inputs."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from greekurl.cli.options import (
    Inputs,
    bundle,
    chosen_format,
    format_option,
    is_typing,
    keep_option,
    output_option,
    workers_option,
)
from greekurl.cli.paths import OUTPUT_FILE
from greekurl.engine.threads import chunks_of
from greekurl.files.outputs import open_output
from greekurl.files.text import STANDARD_INPUT
from greekurl.jobs.job import RowJob
from greekurl.running.progress import progress
from greekurl.running.road import CHUNK_ROWS, ChunkWork, Counts, Piece, tally, written
from greekurl.running.workers import map_chunks
from greekurl.tables.columns import Column
from greekurl.tables.escaping import printable
from greekurl.tables.inputs import all_rows
from greekurl.tables.rows import Row
from greekurl.tables.shape import Shape, listing
from greekurl.tables.terminal import is_terminal
from greekurl.tables.write import LIST_FORMATS, OUTPUT_FORMATS, Writer, format_for


class Run(NamedTuple):
    output: Path | None
    format: str | None
    workers: int | None
    keep: tuple[str, ...] = ()
    rejects: Path | None = None
    strict: bool = False
    scheduler: str | None = None

    @property
    def chosen_format(self) -> str:
        return format_for(chosen_format(self.format, self.output, OUTPUT_FORMATS), self.output)


_OF_LINES = {"output": output_option, "format": format_option(*OUTPUT_FORMATS), "workers": workers_option}
_OF_TABLES = {
    "keep": keep_option,
    "rejects": click.option("--rejects", type=OUTPUT_FILE, help="Also list the refused URLs and the causes here, as CSV."),
    "strict": click.option("--strict", is_flag=True, help="Exit with status 1 if any URL is refused."),
    "scheduler": click.option(
        "--scheduler", metavar="ADDRESS", help="Run on Dask (or `local`), into the Parquet folder --output."
    ),
}
line_run_options, run_options = bundle("run", Run, _OF_LINES), bundle("run", Run, _OF_LINES | _OF_TABLES)


def tell(message: str) -> None:
    click.echo(f"greekurl: {printable(message)}", err=True)


def report_refusals(counts: Counts, strict: bool = False) -> None:
    if not counts.total:
        click.echo("greekurl: the input holds no URLs", err=True)
    if counts.refused:
        click.echo(f"greekurl: {counts.refused:,} of {counts.total:,} URLs were refused", err=True)
        if strict:
            sys.exit(1)


def write_pieces(writer: Writer, pieces: Iterable[Piece], run: Run, show_bar: bool = False) -> Counts:
    on_screen = not run.output and is_terminal()
    with open_output(run.output) as file, progress("URLs", wanted=show_bar and not on_screen) as advance:
        return tally(written(writer, pieces, file), run.rejects, writer.kept, advance)


def run_chunks(job: RowJob, chunks: Iterable[Sequence[Row]], run: Run, show_bar: bool = False) -> Counts:
    work = ChunkWork(job, run.chosen_format, run.keep)
    return write_pieces(work.writer, map_chunks(work, chunks, run.workers or 1), run, show_bar)


def _run_on_cluster(job: RowJob, inputs: Inputs, run: Run) -> Counts:
    from greekurl.running.cluster import partition_piece, run_on_cluster

    reads_files = not (inputs.urls or inputs.options.fetch or STANDARD_INPUT in inputs.paths)
    if not run.output or not reads_files or run.format not in (None, "parquet"):
        raise click.UsageError("--scheduler reads files and writes Parquet: give it --input FILE and --output FOLDER")
    work = ChunkWork(job, "parquet", run.keep)
    partitions = list(run_on_cluster(work, inputs.paths, inputs.options, run.output, run.scheduler or "", run.workers))
    skipped = sum(partition.skipped for partition in partitions)
    click.echo(f"greekurl: {len(partitions) - skipped} partitions written, {skipped} already finished", err=True)
    pieces = (partition_piece(work.writer.kept, path) for path, _ in sorted(partitions))
    return tally(pieces, run.rejects, work.writer.kept, lambda *_: None)


def spread(function: Callable[[Any], Any], chunks: Iterable[Any], workers: int | None, scheduler: str | None) -> Iterator[Any]:
    """For a job that merges its chunks' answers here."""
    if not scheduler:
        return map_chunks(function, chunks, workers or 1)
    from greekurl.running.cluster import map_on_cluster

    return map_on_cluster(function, chunks, scheduler, workers)


def row_chunks(inputs: Inputs) -> Iterable[Sequence[Row]]:
    return chunks_of(all_rows(*inputs), 1 if STANDARD_INPUT in inputs.paths and is_typing() else CHUNK_ROWS)


def run_job(job: RowJob, inputs: Inputs, run: Run) -> None:
    inputs = inputs.wanting(*(Column((name,)) for name in run.keep))
    counts = _run_on_cluster(job, inputs, run) if run.scheduler else run_chunks(job, row_chunks(inputs), run, bool(inputs.paths))
    report_refusals(counts, run.strict)


def write_items(
    shape: Shape,
    items: Iterable[Any],
    format: str,
    output: Path | None,
    keep: Sequence[str] = (),
    kept: Iterable[Sequence[str]] = (),
) -> None:
    with open_output(output) as file:
        Writer(shape, format_for(format, output), keep).write(file, items, kept)


def write_listing(columns: Sequence[str], rows: Iterable[Sequence[object]], format: str | None, output: Path | None) -> None:
    write_items(listing(*columns), rows, chosen_format(format, output, LIST_FORMATS), output)
