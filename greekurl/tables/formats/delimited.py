"""Text with commas, semicolons, tabs or bars between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any

from greekurl.errors import InputError
from greekurl.files.text import LONGEST_LINE
from greekurl.tables.choosing import chosen_tables
from greekurl.tables.columns import HEAD_ROWS, Cells, is_skipped, named_header
from greekurl.tables.rows import Row, table_rows
from greekurl.tables.source import InputOptions, Source

NO_DELIMITER = "\x1f"
DELIMITERS = ("\t", ",", ";", "|")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*')
_REPORT_BANNER = re.compile(r'"?# ?-{10}')  # how Google Analytics opens a file of several tables
_REPORT_COMMENT = re.compile(r'"?#(?:[ \t,;"]|$)')


def _parse(lines: Iterable[str], delimiter: str, strict: bool, quotes: bool = True) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    ended, mark = (line + "\n" for line in lines), '"' if quotes else None
    return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict, quotechar=mark)


def _is_quoted(head: Sequence[str]) -> bool:
    """Some programs quote the cells of a tab-separated file and some never do. Those leave a quote that opens no whole cell."""
    try:
        return not any("\t" in cell and "\n" in cell for row in _parse(head, "\t", strict=True) for cell in row)
    except csv.Error:
        return len(head) == HEAD_ROWS and head[-1].count('"') % 2 == 1


def _cells(name: str, lines: Iterator[str], delimiter: str, head: Sequence[str], format: str | None = None) -> Iterator[Cells]:
    quotes = delimiter != "\t" or (format != "tsv-unquoted" and _is_quoted(head))
    reader = _parse(lines, delimiter, bool(name), quotes)
    try:
        yield from reader
    except csv.Error as error:
        hint = ", or give --input-format tsv-unquoted" * (delimiter == "\t")
        raise InputError(f"{name}, line {reader.line_num}: {error}; look for a stray or unclosed quote{hint}") from error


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
    return table_rows(name, _cells(name, chain(head, lines), delimiter, head, options.format), options)


def is_report(head: Sequence[str]) -> bool:
    return any(_REPORT_BANNER.match(line) for line in head[:5])


def _report(source: Source, options: InputOptions) -> Iterator[Row]:
    """One of its tables, each named by its number and its dates. Two date ranges are never merged. Such a report is small."""
    lines = (line for line in source.lines() if line.strip(" \t,;") and not _SEP_LINE.fullmatch(line))
    tables, dates = dict[str, list[str]](), ""
    for is_comment, run in groupby(lines, lambda line: bool(_REPORT_COMMENT.match(line)) and "/" not in line.partition(",")[2]):
        if is_comment:
            dates = "-".join(re.findall(r"\b\d{8}\b", " ".join(run))) or dates
        else:
            tables[f"{len(tables) + 1} {dates}".strip()] = list(run)
    heads = {
        title: head_cells(table[:HEAD_ROWS], find_delimiter(table[:HEAD_ROWS], options)[0]) for title, table in tables.items()
    }
    titles = chosen_tables(source.name, heads, options, joins=False) or list(tables)[:1]
    return _table(source.name, chain.from_iterable(map(tables.__getitem__, titles)), options)


def read_delimited(source: Source, options: InputOptions) -> Iterator[Row]:
    return _report(source, options) if is_report(source.head) else _table(source.name, source.lines(), options)
