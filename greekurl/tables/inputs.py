"""The one reader: tell what kind of file this is, and give its rows."""

import io
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from pathlib import Path, PurePath

from greekurl.errors import InputError
from greekurl.files.text import STANDARD_INPUT, name_of, open_bytes, unzipped
from greekurl.tables.columns import columns_of_urls
from greekurl.tables.formats.delimited import NO_DELIMITER, find_delimiter, head_cells, is_report
from greekurl.tables.formats.logs import CDX_LEGEND, CDX_LINE, FIELDS_LINE, LOG_LINE
from greekurl.tables.formats.records import CDXJ_LINE, JSON_LINE
from greekurl.tables.rows import Row
from greekurl.tables.source import InputOptions, Source
from greekurl.text.letters import encodable
from greekurl.urls.address import has_scheme, looks_like_url
from greekurl.urls.block_lists import BLOCKED_HOSTS

# Each format's module in `formats`, and its reader. They are imported when needed, to start quickly.
READERS = {
    "lines": "lines.read_lines",
    "csv": "delimited.read_delimited",
    "tsv": "delimited.read_delimited",
    "tsv-unquoted": "delimited.read_delimited",
    "xlsx": "workbook.read_workbook",
    "zip": "archive.read_archive",
    "jsonl": "records.read_json",
    "parquet": "parquet.read_parquet",
    "cdx": "logs.read_cdx",
    "cdxj": "records.read_cdxj",
    "sitemap": "sitemaps.read_sitemap",
    "xml": "sitemaps.read_sitemap",
    "log": "logs.read_log",
}
INPUT_FORMATS = ("auto", *READERS)
_MAGIC = {b"PAR1": "parquet", b"PK\x03\x04": "zip", b"\xd0\xcf\x11\xe0": "xlsx"}
_LINES = {"lines": BLOCKED_HOSTS, "cdxj": CDXJ_LINE, "cdx": CDX_LINE, "jsonl": JSON_LINE, "log": LOG_LINE}
FEWEST_WORDS = 4  # of a line that is plainly no URL


def _format_of(source: Source, options: InputOptions) -> str:
    start = source.stream.peek(512)
    if start[:4] in _MAGIC:
        return _MAGIC[start[:4]]
    if b"<" in start[:512] and import_module("greekurl.tables.formats.markup").is_xml(start):
        return "sitemap"
    head, suffixes = source.head, {suffix.lower() for suffix in PurePath(source.name).suffixes[-2:]}
    if any(line.startswith(FIELDS_LINE) for line in head):
        return "log"
    live = [line.strip() for line in head if line.strip() and not line.startswith(("#", "!", "@"))]
    if live and CDX_LEGEND.match(live[0]):
        return "cdx"
    for name, pattern in _LINES.items():
        if live and 2 * sum(bool(pattern.match(line)) for line in live) >= len(live):
            return name
    if suffixes & {".jsonl", ".json", ".ndjson"} or live[:1] == ["["]:
        return "jsonl"
    delimiter, has_header = find_delimiter(head, options)
    if has_header or delimiter == "\t" or options.column or suffixes & {".csv", ".tsv"} or is_report(head):
        return "csv"
    # A URL may hold commas, but not in every row alike, and a list has no row that does not begin with one.
    rows = head_cells(head, delimiter) if delimiter != NO_DELIMITER else []
    is_table = len(rows) > 1 and len(set(map(len, rows))) == 1 and columns_of_urls(rows) and not _is_list(live)
    if not is_table:
        _check_list(source, options)
    return "csv" if is_table else "lines"


def _check_list(source: Source, options: InputOptions) -> None:
    """A URL may have a space or two in it, or beside it, but a sentence or a log line is many words."""
    lines = [line.split() for line in source.head if line.strip() and line[0] not in "#!" and not BLOCKED_HOSTS.match(line)]
    prose = [
        words
        for words in lines
        if len(words) >= FEWEST_WORDS and not looks_like_url(words[0]) and not any(map(has_scheme, words[:3]))
    ]
    if options.key.is_url and 2 * len(prose) > len(lines):
        raise InputError(
            f"{source.name} has lines of several words and not URLs, such as {' '.join(prose[0])[:80]!r}. "
            "If it is a log or a table, name its kind with --input-format; to read each line as a URL, use --input-format lines"
        )


def _is_list(lines: Sequence[str]) -> bool:
    """Whether every line is one URL with no space in it, and does not end in a cell of its own."""
    whole = [[line] for line in lines if " " not in line and not line.rpartition(",")[2].rpartition(";")[2].isdigit()]
    return len(whole) == len(lines) and all(columns_of_urls([row]) for row in whole)


def source_rows(source: Source, options: InputOptions) -> Iterator[Row]:
    kind = _format_of(source, options) if options.format in (None, "auto") else str(options.format)
    module, name = READERS[kind].split(".")
    read: Callable[..., Iterator[Row]] = getattr(import_module(f"greekurl.tables.formats.{module}"), name)
    return read(source, options, source_rows) if kind == "zip" else read(source, options)


def file_rows(path: Path, options: InputOptions) -> Iterator[Row]:
    """(URL, *wanted columns) for each row. Standard input is one URL a line unless a format is named."""
    on_disk = None if path == STANDARD_INPUT else path
    with open_bytes(path) as stream:
        source = Source(name_of(path), stream, options.encoding, on_disk)
        if not (on_disk or options.format or stream.isatty()):
            _check_list(source, options)
        yield from source_rows(source, options._replace(format=options.format or ("auto" if on_disk else "lines")))


def content_rows(name: str, content: bytes, options: InputOptions) -> Iterator[Row]:
    with unzipped(io.BytesIO(content), name) as stream:
        yield from source_rows(Source(name, stream, options.encoding), options)


def all_rows(urls: Sequence[str], paths: Sequence[Path], options: InputOptions) -> Iterator[Row]:
    """URLs that were typed, then the rows of each file. If `options` can fetch, a typed URL is a sitemap's or a feed's."""
    for url in urls:
        if options.fetch:
            yield from content_rows(url, options.fetch(url, True), options._replace(format=options.format or "sitemap"))
        else:
            yield (encodable(url), *[""] * len(options.wanted))
    for number, path in enumerate(paths):
        yield from file_rows(path, options.of_input(number, len(paths)))
