"""Turn chunks of rows into encoded output, and write the chunks in order."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import msgspec

from greekurl.batch.tasks import Record, Task, Whole
from greekurl.extraction.arrow import import_arrow
from greekurl.files.escaping import csv_header, csv_lines, json_lines, printable
from greekurl.files.rows import Row, Unreadable
from greekurl.files.workbooks import Sheet, open_workbook

OUTPUT_FORMATS = ("text", "jsonl", "csv", "parquet", "json", "xlsx")
ROW_GROUP = 20_000
_RESERVED = {"url", "error", "words"}


class Batch(NamedTuple):
    content: Any  # bytes, rows of cells, or an Arrow table
    rows: int
    rejects: list[Record]


class Encoder:
    """The whole of a worker's job. `carried` names the columns that follow the URL in each row."""

    def __init__(self, task: Task, format: str, carried: Sequence[str] = ()) -> None:
        self.task, self.format = task, format
        self.carried = [
            f"input_{name}" if name in _RESERVED or name in (*task.columns, *task.later_columns) else name for name in carried
        ]
        self.columns = ["url", *task.columns, "error", *self.carried, *task.later_columns]

    def __call__(self, rows: list[Row]) -> Batch:
        urls = [row[0] for row in rows]
        if Unreadable not in set(map(type, urls)) and (whole := self.task.whole(urls, self.format)):
            return self._with_carried(whole, rows)
        records = list(self.task.records(list(map(str, urls))))
        for at, row in enumerate(rows):
            if isinstance(row[0], Unreadable):
                records[at] = {"url": str(row[0]), "error": row[0].cause}
            if self.carried:
                records[at].update(self._carried(row))
        return self.encode(records)

    def _with_carried(self, whole: Whole, rows: list[Row]) -> Batch:
        content = whole.content
        if self.format == "parquet":
            arrow = import_arrow()
            for at, name in enumerate(self.carried, 1):
                content = content.append_column(name, arrow.array([row[at] for row in rows], arrow.string()))
            content = content.select(self.schema().names)
        elif self.carried:
            others = json_lines(list(map(self._carried, rows))).splitlines(keepends=True)
            content = b"".join([own[:-1] + b"," + other[1:] for own, other in zip(content.splitlines(), others, strict=True)])
        rejects = [{"url": rows[at][0], "error": error, **self._carried(rows[at])} for at, error in whole.errors.items()]
        return Batch(content, len(rows), rejects)

    def _carried(self, row: Row) -> Record:
        return dict(zip(self.carried, row[1:], strict=True))

    def encode(self, records: list[Record]) -> Batch:
        content: Any
        if self.format in ("jsonl", "json"):
            plain = not self.carried and all(record["url"].isprintable() and "target" not in record for record in records)
            content = json_lines(records, plain)
        elif self.format == "csv":
            content = csv_lines(map(self._cells, records))
        elif self.format == "xlsx":
            content = list(map(self._cells, records))
        elif self.format == "text":
            content = "".join(map(self._line, records)).encode()
        else:
            content = import_arrow().Table.from_pylist(msgspec.to_builtins(records), self.schema())
        return Batch(content, len(records), [record for record in records if "error" in record])

    def _cells(self, record: Record) -> list[object]:
        split = len(self.task.columns)
        own = [None] * (split + len(self.task.later_columns)) if "error" in record else self.task.cells(record)
        return [record["url"], *own[:split], record.get("error"), *(record[name] for name in self.carried), *own[split:]]

    def _line(self, record: Record) -> str:
        own = f"error: {printable(record['error'])}" if "error" in record else self.task.line(record)
        return "\t".join([printable(record["url"]), *(printable(record[name]) for name in self.carried), own]) + "\n"

    def schema(self) -> Any:
        arrow = import_arrow()
        texts = [(name, arrow.string()) for name in ("error", *self.carried)]
        fields, later = self.task.fields(arrow), self.task.later_columns
        first, last = ([field for field in fields if (field[0] in later) == is_later] for is_later in (False, True))
        return arrow.schema([("url", arrow.string()), *first, *texts, *last])


@contextmanager
def _parquet_sink(file: IO[bytes], schema: Any) -> Iterator[Callable[[Any], None]]:
    held: list[Any] = []
    with import_arrow().parquet.ParquetWriter(file, schema, compression="zstd") as writer:

        def write(table: Any) -> None:
            if table is not None:
                held.append(table)
            if held and (table is None or sum(map(len, held)) >= ROW_GROUP):
                writer.write_table(import_arrow().concat_tables(held))
                held.clear()

        yield write
        write(None)


def write_batches(
    encoder: Encoder, batches: Iterable[Batch], file: IO[bytes], notes: Mapping[str, str] | None = None
) -> Iterator[Batch]:
    """Write each batch and pass it on. `notes` go into a Parquet file's metadata."""
    if encoder.format == "parquet":
        with _parquet_sink(file, encoder.schema().with_metadata(notes or {})) as write:
            for batch in batches:
                write(batch.content)
                yield batch
        return
    if encoder.format == "xlsx":
        with open_workbook(file) as book:
            sheet = Sheet(book, "greekurl", encoder.columns)
            for batch in batches:
                sheet.add(batch.content, encoder.columns.index("error") + 1)
                yield batch
        return
    header, is_array = csv_header(encoder.columns) if encoder.format == "csv" else b"", encoder.format == "json"
    opened = False
    for batch in batches:
        if is_array:
            file.write((b",\n" if opened else b"[\n") + batch.content[:-1].replace(b"\n", b",\n"))
        else:
            file.write(header + batch.content)
        file.flush()
        header, opened = b"", True
        yield batch
    file.write(header + (b"" if not is_array else b"\n]\n" if opened else b"[]\n"))
