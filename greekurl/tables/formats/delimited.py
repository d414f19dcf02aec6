"""Text with commas, semicolons, tabs or bars between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice
from typing import Any

from greekurl.errors import InputError
from greekurl.files.text import LONGEST_LINE
from greekurl.tables.columns import HEAD_ROWS, Cells, fitness, is_skipped, named_header
from greekurl.tables.rows import Row, note, table_rows
from greekurl.tables.source import InputOptions, Source

NO_DELIMITER = "\x1f"
DELIMITERS = ("\t", ",", ";", "|")
MOST_LINES_IN_CELL = 200  # of a tab-separated file
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_REPORT_BANNER = re.compile(r'"?# ?-{10}')  # how Google Analytics opens a file of several tables
_REPORT_COMMENT = re.compile(r'"?#(?:[ \t,;"]|$)')


def _parse(lines: Iterable[str], delimiter: str, strict: bool = False) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    return csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _one_record(lines: Sequence[str]) -> list[str]:
    with suppress(csv.Error):
        return list(next(_parse(lines, "\t", strict=True)))
    return []


def _tabbed(lines: Iterator[str], width: int) -> Iterator[Cells]:
    """Some programs quote the cells of such a file and some never do. A quote counts only if it leaves the row whole."""
    ahead: list[str] = []
    while (line := ahead.pop(0) if ahead else next(lines, None)) is not None:
        cells = line.split("\t")
        if '"' in line and len(record := _one_record([line])) in (width, len(cells)):
            cells = record
        elif line.count('"') % 2:
            ahead += islice(lines, MOST_LINES_IN_CELL - len(ahead))
            record = _one_record([line, *ahead])
            if len(record) == width and not any("\t" in cell for cell in record):
                cells = record
                del ahead[: sum(cell.count("\n") for cell in record)]
            else:
                cells = [found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell)) else cell for cell in cells]
        yield cells


def _cells(name: str, lines: Iterator[str], delimiter: str, head: Sequence[str]) -> Iterator[Cells]:
    if delimiter == "\t":
        widths = Counter(line.count("\t") + 1 for line in head if "\t" in line)
        yield from _tabbed(lines, max(widths, key=widths.__getitem__, default=1))
        return
    reader = _parse(lines, delimiter, strict=bool(name))
    try:
        yield from reader
    except csv.Error as error:
        raise InputError(f"{name}, line {reader.line_num}: {error}; look for a stray or unclosed quote") from error


def head_cells(head: Sequence[str], delimiter: str) -> list[Cells]:
    return [row for row in _cells("", iter(head), delimiter, head) if not is_skipped(row)]


def find_delimiter(head: Sequence[str], options: InputOptions) -> tuple[str, bool]:
    """The delimiter, and whether a header names the key column."""
    if head and (stated := _SEP_LINE.fullmatch(head[0].strip(" "))):
        return stated[1], True

    def merit(delimiter: str) -> tuple[bool, float, int]:
        rows = head_cells(head, delimiter)
        header = named_header(rows, options.column, options.key)
        if header is not None:
            return True, 0, len(rows[header]) - (delimiter != NO_DELIMITER)
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (1, 0)
        return False, count / len(rows) if width > 1 else 0.6 * (delimiter == NO_DELIMITER), width

    best = max((NO_DELIMITER, *DELIMITERS), key=merit)
    return best, merit(best)[0]


def _table(name: str, lines: Iterator[str], options: InputOptions) -> Iterator[Row]:
    head = list(islice(lines, HEAD_ROWS))
    delimiter, _ = find_delimiter(head, options)
    if head and _SEP_LINE.fullmatch(head[0].strip(" ")):
        head[0] = ""
    return table_rows(name, _cells(name, chain(head, lines), delimiter, head), options)


def is_report(head: Sequence[str]) -> bool:
    return any(_REPORT_BANNER.match(line) for line in head[:5])


def _report(source: Source, options: InputOptions) -> Iterator[Row]:
    """The table that best fits the key, with any that have the same header. Such a report is small."""
    lines = (line for line in source.lines() if line.strip(" \t,;") and not _SEP_LINE.fullmatch(line))
    runs = groupby(lines, lambda line: bool(_REPORT_COMMENT.match(line)) and "/" not in line.partition(",")[2])
    tables = [list(run) for is_comment, run in runs if not is_comment]
    heads = [table[:HEAD_ROWS] for table in tables]
    fits = [fitness(head_cells(head, find_delimiter(head, options)[0]), options.column, options.key) for head in heads]
    chosen = [table for table in tables if table[0] == tables[fits.index(max(fits))][0]]
    if others := sum(map(bool, fits)) - len(chosen) if any(fits) else 0:
        note(f"{source.name}: {others} more of its tables may hold URLs, and were not read; choose one with --column")
    return _table(source.name, chain(*chosen), options)


def read_delimited(source: Source, options: InputOptions) -> Iterator[Row]:
    return _report(source, options) if is_report(source.head) else _table(source.name, source.lines(), options)
