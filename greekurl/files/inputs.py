"""The one reader: tell what kind of file this is, and give its rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from greekurl.errors import InputError
from greekurl.files.columns import HEAD_ROWS, Column
from greekurl.files.logs import CDXJ_LINE, LOG_LINE, cdxj_records, log_urls
from greekurl.files.tables import Row, delimited_rows, find_delimiter, json_rows, parquet_rows, spreadsheet_rows
from greekurl.files.text import STANDARD_INPUT, decoded_lines, name_of, open_bytes

INPUT_FORMATS = ("auto", "lines", "csv", "tsv", "xlsx", "jsonl", "parquet", "cdxj", "sitemap", "log")
_XML = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s]*<(?:\?xml|urlset|sitemapindex|!--|!DOCTYPE|html)", re.IGNORECASE)


class InputOptions(NamedTuple):
    """How to read the input files."""

    format: str | None = None
    column: str | None = None
    encoding: str | None = None
    wanted: tuple[Column, ...] = ()


def _binary_format(start: bytes) -> str | None:
    if start.startswith(b"PAR1"):
        return "parquet"
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "xlsx"
    return "sitemap" if _XML.match(start[:512].replace(b"\0", b"")) else None


def _text_format(path: Path, head: Sequence[str], options: InputOptions) -> str:
    live = [line.strip() for line in head if line.strip() and not line.startswith(("#", "!", "@"))]
    for name, fits in (
        ("cdxj", CDXJ_LINE.match),
        ("log", LOG_LINE.match),
        ("jsonl", re.compile(r'\{\s*"|\{$|\[\s*(\{|$)').match),
    ):
        if live and 2 * sum(bool(fits(line)) for line in live) >= len(live):
            return name
    suffixes = {suffix.lower() for suffix in path.suffixes[-2:]}
    if suffixes & {".jsonl", ".json", ".ndjson"}:
        return "jsonl"
    delimiter, has_header = find_delimiter(head, options.column)
    return "csv" if has_header or delimiter == "\t" or options.column or suffixes & {".csv", ".tsv"} else "lines"


def _alone(source: str, urls: Iterable[str], options: InputOptions) -> Iterator[Row]:
    missing = [options.column] if options.column else [column.names[0] for column in options.wanted if column.required]
    if missing:
        raise InputError(f"{source} was read as URLs alone, with no column {missing[0]!r}; name its kind with --input-format")
    blanks = ("",) * len(options.wanted)
    return ((url, *blanks) for url in urls)


def file_rows(path: Path, options: InputOptions) -> Iterator[Row]:
    """(URL, *wanted columns) for each row. Standard input is one URL a line unless a format is named."""
    source = name_of(path)
    kind: str | None = options.format or ("lines" if path == STANDARD_INPUT else "auto")
    with open_bytes(path) as stream:
        if kind == "auto":
            kind = _binary_format(stream.peek(512))
        if kind == "sitemap":
            from greekurl.files.sitemaps import sitemap_urls

            yield from _alone(source, sitemap_urls(path, stream), options)
            return
        if kind in ("parquet", "xlsx"):
            yield from (parquet_rows if kind == "parquet" else spreadsheet_rows)(source, stream, options.column, options.wanted)
            return
        lines = decoded_lines(stream, source, options.encoding)
        if kind is None:
            head = list(islice(lines, HEAD_ROWS))
            kind, lines = _text_format(path, head, options), chain(head, lines)
        if kind in ("csv", "tsv"):
            yield from delimited_rows(source, lines, options.column, options.wanted)
        elif kind in ("jsonl", "cdxj"):
            yield from json_rows(source, cdxj_records(lines) if kind == "cdxj" else lines, options.column, options.wanted)
        elif kind == "log":
            yield from _alone(source, log_urls(lines), options)
        else:
            yield from _alone(source, (url for line in lines if (url := line.strip(" \t")) and url[0] != "#"), options)


def all_rows(urls: Sequence[str], paths: Sequence[Path], options: InputOptions) -> Iterator[Row]:
    """URLs that were typed, then the rows of each file."""
    for url in urls:
        yield (url.encode(errors="replace").decode(), *[""] * len(options.wanted))
    for path in paths:
        yield from file_rows(path, options)
