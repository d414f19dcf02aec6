"""Readers for files with columns: delimited text, spreadsheets, JSON Lines and Parquet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

import msgspec

from greekurl.errors import InputError
from greekurl.extras import needs_extra
from greekurl.files.columns import (
    HEAD_ROWS,
    Cells,
    Column,
    columns_of_urls,
    find_header,
    is_skipped,
    is_total,
    named_header,
    url_place,
    wanted_place,
)
from greekurl.files.text import LONGEST_LINE


class Unreadable(str):
    """Stands for a line that holds no URL that can be told, so that it is reported in its place."""

    cause: str

    def __new__(cls, line: str, cause: str = "") -> "Unreadable":
        self = super().__new__(cls, line)
        self.cause = cause
        return self


Row = tuple[str, ...]  # the URL, then the wanted columns
NO_DELIMITER = "\x1f"
DELIMITERS = ("\t", ",", ";", "|")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*')


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def table_rows(source: str, rows: Iterator[Cells], column: str | None, wanted: Sequence[Column]) -> Iterator[Row]:
    head = list(islice(rows, HEAD_ROWS))
    if all(map(is_skipped, head)) and len(head) < HEAD_ROWS:
        return
    header, first = find_header(head, column)
    sample = [row for row in head[first:] if not is_skipped(row)]
    places = [url_place(source, header, sample, column), *(wanted_place(source, header, each) for each in wanted)]
    for cells in chain(sample, rows):
        if not is_skipped(cells) and (not first or cells != head[first - 1]):
            row = tuple(cells[place].strip() if place is not None and place < len(cells) else "" for place in places)
            if not is_total(cells, row[0]):
                yield row


def _parse(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    return csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=strict)


def find_delimiter(head: Sequence[str], column: str | None) -> tuple[str, bool]:
    """The delimiter, and whether a header names the URL column."""

    def merit(delimiter: str) -> tuple[bool, float, int]:
        rows = [row for row in _parse(head, delimiter) if not is_skipped(row)]
        header = named_header(rows, column)
        if header is not None:
            return True, 0, len(rows[header]) - (delimiter != NO_DELIMITER)
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (1, 0)
        return False, count / len(rows) if width > 1 else 0.6 * (delimiter == NO_DELIMITER), width

    best = max((NO_DELIMITER, *DELIMITERS), key=merit)
    return best, merit(best)[0]


def delimited_rows(source: str, lines: Iterator[str], column: str | None, wanted: Sequence[Column]) -> Iterator[Row]:
    head = list(islice(lines, HEAD_ROWS))
    stated = _SEP_LINE.fullmatch(head[0].strip(" ")) if head else None
    if stated:
        head[0] = ""
    reader: Any = _parse(chain(head, lines), stated[1] if stated else find_delimiter(head, column)[0], strict=True)
    try:
        yield from table_rows(source, reader, column, wanted)
    except csv.Error as error:
        raise InputError(f"{source}, line {reader.line_num}: {error}; look for a stray or unclosed quote") from error


def spreadsheet_rows(source: str, stream: IO[bytes], column: str | None, wanted: Sequence[Column]) -> Iterator[Row]:
    """The first sheet that has URLs: a Search Console workbook opens with its queries."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(stream.read()))
        sheets = [sheet for sheet in map(book.get_sheet_by_name, book.sheet_names) if sheet.height]
    except CalamineError as error:
        raise InputError(
            f"{source} is not a spreadsheet that can be read ({error}); if it is a zip archive, unpack it"
        ) from error

    def has_urls(sheet: Any) -> bool:
        head = [list(map(as_text, row)) for row in islice(sheet.iter_rows(), HEAD_ROWS)]
        return named_header(head, column) is not None or (not column and bool(columns_of_urls(head)))

    for sheet in [*filter(has_urls, sheets), *sheets][:1]:
        yield from table_rows(source, (list(map(as_text, row)) for row in sheet.iter_rows()), column, wanted)


def _record(line: str) -> dict[str, Any] | None:
    try:
        record = msgspec.json.decode(line)
    except (msgspec.DecodeError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def json_rows(source: str, lines: Iterator[str], column: str | None, wanted: Sequence[Column]) -> Iterator[Row]:
    """Fields are matched by name in every record, since a rare one may be missing from the first."""
    live = (line for line in lines if not is_skipped([line]))
    head = list(islice(live, HEAD_ROWS))
    records = [record for record in map(_record, head) if record is not None]
    if not head:
        return
    if not records:
        raise InputError(f"{source} is not JSON Lines, which has one whole JSON object on each line")
    header = list(dict.fromkeys(name for record in records for name in record))
    url = header[url_place(source, header, [[as_text(record.get(name)) for name in header] for record in records], column)]
    places = [wanted_place(source, header, each) for each in wanted]
    names = [url, *(each.names[0] if place is None else header[place] for each, place in zip(wanted, places, strict=True))]
    for line in chain(head, live):
        record = _record(line)
        if record is None:
            yield (Unreadable(line, "the line is not a JSON object"), *[""] * len(wanted))
        else:
            yield tuple(as_text(record.get(name)) for name in names)


def parquet_rows(source: str, stream: IO[bytes], column: str | None, wanted: Sequence[Column]) -> Iterator[Row]:
    with needs_extra("parquet"):
        import pyarrow
        import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(stream if stream.seekable() else io.BytesIO(stream.read()))
        header = file.schema_arrow.names
        sample = [
            list(map(as_text, row.values())) for batch in islice(file.iter_batches(HEAD_ROWS), 1) for row in batch.to_pylist()
        ]
        places = [url_place(source, header, sample, column), *(wanted_place(source, header, each) for each in wanted)]
        for batch in file.iter_batches(10_000, columns=list({header[place] for place in places if place is not None})):
            columns = [[""] * len(batch) if at is None else map(as_text, batch.column(header[at]).to_pylist()) for at in places]
            yield from zip(*columns, strict=True)
    except pyarrow.ArrowException as error:
        raise InputError(f"{source} is not a Parquet file that can be read: {error}") from error
