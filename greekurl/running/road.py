"""From chunks of rows, through a job, to its output and its rejects."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple

from greekurl.engine.threads import chunks_of
from greekurl.errors import InputNote
from greekurl.files.outputs import open_output
from greekurl.jobs.job import RowJob
from greekurl.tables.rows import Row
from greekurl.tables.shape import listing
from greekurl.tables.write import Writer

CHUNK_ROWS = 500


class Piece(NamedTuple):
    """A chunk's output."""

    content: Any
    rows: int
    rejects: list[Row]  # each one's input, the cause, and its kept cells


class Counts(NamedTuple):
    refused: int
    total: int


class ChunkWork:
    """The whole of a worker's task. `kept` names the cells that follow the input in each row."""

    def __init__(self, job: RowJob, format: str, kept: Sequence[str] = ()) -> None:
        self.job, self._format, self._kept = job, format, kept

    def __reduce__(self) -> tuple[Any, ...]:
        return ChunkWork, (self.job, self._format, self._kept)

    @cached_property
    def writer(self) -> Writer:
        return Writer(self.job.shape, self._format, self._kept)

    def __call__(self, rows: Sequence[Row]) -> Piece:
        inputs, kept = [row[0] for row in rows], [row[1:] for row in rows] if self._kept else ()
        if self._format == "parquet" and (table := self.job.table(inputs)) is not None:
            content = self.writer.add_kept(table, kept)
            errors = {at: error for at, error in enumerate(table["error"].to_pylist()) if error is not None}
        else:
            items = self.job.items(inputs)
            shown = [at for at, item in enumerate(items) if self.job.is_shown(item)]
            content = self.writer.encode([items[at] for at in shown], kept and [kept[at] for at in shown])
            errors = {at: error for at, item in enumerate(items) if (error := getattr(item, "error", None))}
        return Piece(content, len(rows), [(str(rows[at][0]), error, *rows[at][1:]) for at, error in errors.items()])


def pieces_of(writer: Writer, items: Iterable[Any], is_shown: Callable[[Any], bool]) -> Iterator[Piece]:
    """Of a job whose items each stand for some number of `urls`."""
    for chunk in chunks_of(items, CHUNK_ROWS):
        yield Piece(
            writer.encode(list(filter(is_shown, chunk))),
            sum(item.urls for item in chunk),
            [(item.url, item.error) for item in chunk if item.error],
        )


def written(writer: Writer, pieces: Iterable[Piece], file: IO[bytes], notes: Mapping[str, str] | None = None) -> Iterator[Piece]:
    """Pass each piece on, then write it."""
    with writer.sink(file, notes) as put:
        for piece in pieces:
            yield piece
            put(piece.content)


def tally(pieces: Iterable[Piece], rejects: Path | None, kept: Sequence[str], advance: Callable[[int, str], None]) -> Counts:
    """Run the pieces to their end. If the output's reader goes away, the rejects so far are still written."""
    refused = total = 0
    writer, closed = Writer(listing("url", "error", *kept), "csv"), None
    with ExitStack() as stack:
        put = stack.enter_context(writer.sink(stack.enter_context(open_output(rejects)))) if rejects else None
        try:
            for piece in pieces:
                refused, total = refused + len(piece.rejects), total + piece.rows
                advance(piece.rows, f"{refused:,} refused" if refused else "")
                if put:
                    put(writer.encode(piece.rejects))
        except BrokenPipeError as error:
            closed = error
    if closed:
        if rejects:
            warnings.warn(f"the output was closed, so {rejects} covers only the first {total:,} rows", InputNote, stacklevel=2)
        raise closed
    return Counts(refused, total)
