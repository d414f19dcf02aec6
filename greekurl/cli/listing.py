"""Print a small table as aligned text, CSV, JSON, JSON Lines or a workbook."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from greekurl.cli.options import chosen_format
from greekurl.files.escaping import csv_header, csv_lines, json_line, json_lines, printable
from greekurl.files.outputs import open_output, write_output
from greekurl.files.workbooks import Sheet, open_workbook

LIST_FORMATS = ("text", "csv", "jsonl", "json", "xlsx")


def _shown(value: object) -> str:
    return f"{value:.12g}" if isinstance(value, float) else "" if value is None else printable(str(value))


def aligned(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Numbers go to the right."""
    cells = [list(map(_shown, row)) for row in (columns, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    right = [bool(rows) and isinstance(rows[0][at], int | float) for at in range(len(columns))]
    lines = (
        "  ".join(cell.rjust(width) if on else cell.ljust(width) for cell, width, on in zip(row, widths, right, strict=True))
        for row in cells
    )
    return "".join(line.rstrip() + "\n" for line in lines)


def write_listing(
    columns: Sequence[str], rows: Iterable[Sequence[object]], format: str | None, output: Path | None, first_kept: int = 1000
) -> None:
    format = chosen_format(format, output, LIST_FORMATS)
    if format == "text":
        write_output(output, aligned(columns, list(rows)))
    elif format == "xlsx":
        with open_output(output) as file, open_workbook(file) as book:
            Sheet(book, "greekurl", columns).add(rows, first_kept)
    elif format == "csv":
        write_output(output, csv_header(columns) + csv_lines(rows))
    else:
        records = [dict(zip(columns, row, strict=True)) for row in rows]
        write_output(output, json_line(records) if format == "json" else json_lines(records))


def write_records(
    records: Sequence[dict[str, Any]],
    format: str,
    output: Path | None,
    columns: Sequence[str],
    cells: Callable[[dict[str, Any]], Iterable[Sequence[object]]],
    line: Callable[[dict[str, Any]], str],
) -> None:
    """Records: whole as JSON, as rows of `cells` in a table, or as a `line` of text. Kept columns follow the first four."""
    if format in ("csv", "xlsx"):
        write_listing(columns, (row for record in records for row in cells(record)), format, output, 4)
    elif format == "text":
        write_output(output, "".join(text + "\n" for record in records if (text := line(record))))
    else:
        write_output(output, json_line(records) if format == "json" else json_lines(records))
