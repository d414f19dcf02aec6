"""The one writer. A chunk of items is encoded anywhere, even in a worker, and the chunks are then written in order."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice, repeat
from typing import IO, Any

from greekurl.tables.arrow import import_arrow, schema_of, table_of, with_kept
from greekurl.tables.escaping import csv_header, csv_lines, json_lines, printable
from greekurl.tables.shape import Shape
from greekurl.tables.terminal import cell, is_terminal, terminal_sink

LIST_FORMATS = ("text", "csv", "jsonl", "json", "xlsx")
OUTPUT_FORMATS = ("text", "jsonl", "csv", "parquet", "json", "xlsx")
TERMINAL = "terminal"  # text, where a person reads it
ROW_GROUP = 20_000
MOST_ALIGNED = 100_000
CHUNK_ITEMS = 2000

Kept = Sequence[Sequence[Any]]  # the kept cells of each item
Sink = Callable[[Any], None]


def format_for(format: str, output: object) -> str:
    return TERMINAL if format == "text" and not output and is_terminal() else format


def _shown(value: object) -> str:
    return f"{value:.12g}" if isinstance(value, float) else "" if value is None else printable(str(value))


def aligned(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Numbers go to the right."""
    cells = [list(map(_shown, row)) for row in (columns, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    right = [bool(rows) and isinstance(rows[0][at], int | float) for at in range(len(columns))]
    lines = (
        "  ".join(text.rjust(width) if on else text.ljust(width) for text, width, on in zip(row, widths, right, strict=True))
        for row in cells
    )
    return "".join(line.rstrip() + "\n" for line in lines)


class Writer:
    """`kept` names the input's columns that go with each item."""

    def __init__(self, shape: Shape, format: str, kept: Sequence[str] = ()) -> None:
        self.shape, self.kept = shape, shape.kept_names(kept)
        self.format = "text" if format == TERMINAL and not shape.screen else format
        self.columns = [field.name for field in shape.layout("cells", self.kept)]

    def encode(self, items: Sequence[Any], kept: Kept = ()) -> Any:
        """As bytes, as rows of cells or as an Arrow table."""
        shape, pairs = self.shape, zip(items, kept if self.kept else repeat(()), strict=False)
        if self.format == "parquet":
            return self.add_kept(table_of(shape, items), kept)
        if self.format in ("jsonl", "json"):
            is_plain = all(field.kind is object for field in shape.fields)
            records = (
                [dict(zip(self.columns, item, strict=True)) for item in items] if is_plain else list(map(shape.record, items))
            )
            return self.add_kept(json_lines(records), kept)
        if self.format == TERMINAL and shape.screen:
            own = ((at, line, cells) for item, cells in pairs for at, line in enumerate(shape.screen(item)))
            return [[line[0], *(cell("" if at else text, "faint") for text in cells), *line[1:]] for at, line, cells in own]
        if self.format == "text" and shape.line:
            lines = (shape.line(item, "".join(["\t" + printable(text) for text in cells])) for item, cells in pairs)
            return "".join([line + "\n" for line in lines if line is not None]).encode()
        if shape.spread:
            spread = [(row, cells) for item, cells in pairs for row in shape.spread(item)]
            items, kept = [row for row, _ in spread], [cells for _, cells in spread]
        rows = shape.cells(items, kept if self.kept else ())
        return csv_lines(rows) if self.format == "csv" else rows

    def add_kept(self, records: Any, kept: Kept) -> Any:
        """To JSON Lines or an Arrow table."""
        if not self.kept:
            return records
        if self.format == "parquet":
            return with_kept(records, self.shape, self.kept, kept)
        others = json_lines([dict(zip(self.kept, cells, strict=True)) for cells in kept]).splitlines(keepends=True)
        return b"".join([own[:-1] + b"," + other[1:] for own, other in zip(records.splitlines(), others, strict=True)])

    @contextmanager
    def sink(self, file: IO[bytes], notes: Mapping[str, str] | None = None) -> Iterator[Sink]:
        """Gives the function that takes each encoded chunk. `notes` go into a Parquet file's metadata."""
        if self.format == "parquet":
            yield from _parquet_sink(file, schema_of(self.shape, tuple(self.kept)).with_metadata(notes or {}))
        elif self.format == TERMINAL:
            yield from terminal_sink(file)
        elif self.format == "xlsx":
            from greekurl.tables.workbooks import workbook_sink  # slow to import

            yield from workbook_sink(file, self.columns, (self.columns.index(name) for name in self.kept))
        elif self.format == "text" and not self.shape.line:
            yield from _aligned_sink(file, self.columns)
        else:
            yield from _line_sink(file, csv_header(self.columns) if self.format == "csv" else b"", self.format == "json")

    def write(self, file: IO[bytes], items: Iterable[Any], kept: Iterable[Sequence[Any]] = ()) -> None:
        pairs = zip(items, chain(kept, repeat(())), strict=False)
        with self.sink(file) as put:
            while chunk := list(islice(pairs, CHUNK_ITEMS)):
                put(self.encode(*zip(*chunk, strict=True)))


def _parquet_sink(file: IO[bytes], schema: Any) -> Iterator[Sink]:
    arrow, held = import_arrow(), list[Any]()
    with arrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:

        def put(table: Any) -> None:
            held.append(table)
            if sum(map(len, held)) >= ROW_GROUP:
                writer.write_table(arrow.concat_tables(held))
                held.clear()

        yield put
        if held:
            writer.write_table(arrow.concat_tables(held))


def _aligned_sink(file: IO[bytes], columns: Sequence[str]) -> Iterator[Sink]:
    """A very long table is aligned a part at a time."""
    held, is_first = list[Sequence[object]](), True

    def flush() -> None:
        nonlocal is_first
        text = aligned(columns, held)
        file.write((text if is_first else text.partition("\n")[2]).encode())
        held.clear()
        is_first = False

    def put(rows: Sequence[Sequence[object]]) -> None:
        held.extend(rows)
        if len(held) >= MOST_ALIGNED:
            flush()

    yield put
    flush()


def _line_sink(file: IO[bytes], header: bytes, is_array: bool) -> Iterator[Sink]:
    """The header waits for the first rows, so that a run that is refused at once writes nothing."""
    opened = False

    def put(lines: bytes) -> None:
        nonlocal opened
        if lines:
            opening = (b",\n" if opened else b"[\n") if is_array else b"" if opened else header
            file.write(opening + (lines[:-1].replace(b"\n", b",\n") if is_array else lines))
            file.flush()
            opened = True

    yield put
    file.write((b"\n]\n" if opened else b"[]\n") if is_array else b"" if opened else header)
