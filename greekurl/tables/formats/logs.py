"""Text with one request a line: access logs, and the Wayback Machine's CDX."""

import re
from collections.abc import Iterator

from greekurl.errors import Unreadable
from greekurl.tables.rows import Record, Row, record_rows
from greekurl.tables.source import InputOptions, Source

# Apache and nginx quote the request; Squid's seventh field is the URL.
LOG_LINE = re.compile(r'[^"\[]*\[[^\]]*\] "[A-Z]+ (\S+?)(?: HTTP/[\d.]+)?"(?: |$)|\d{9,}\.\d+\s+\d+(?:\s+\S+){4}\s+(\S+)')
CDX_LINE = re.compile(r"\S+ \d{14} [^\s{]\S*(?: |$)| ?CDX [a-zA-Z] ")
FIELDS_LINE = "#Fields:"
CDX_FIELDS = ("urlkey", "timestamp", "url", "mimetype", "statuscode", "digest", "length")
_RAW_BYTE = re.compile(r"\\x([0-9a-fA-F]{2})")


def _named_request(fields: list[str], line: str) -> Record | Unreadable:
    """IIS and CloudFront name their columns, and write - for an empty one."""
    cells = line.split()
    record = {field: "" if cell == "-" else cell for field, cell in zip(fields, cells, strict=False)}
    path, query = record.get("cs-uri-stem") or record.get("cs-uri"), record.get("cs-uri-query")
    if len(cells) != len(fields) or not path:
        return Unreadable(line, "the log line does not have the columns that #Fields names, with cs-uri-stem among them")
    host = record.get("x-host-header") or record.get("cs-host") or record.get("cs(Host)", "")
    return {"url": (host if path.startswith("/") else "") + path + (f"?{query}" if query else ""), **record}


def _requests(lines: Iterator[str]) -> Iterator[Record | Unreadable]:
    fields: list[str] = []
    for line in lines:
        if line.startswith(FIELDS_LINE):
            fields = line.split()[1:]
        elif not line.strip() or line.startswith("#"):
            continue
        elif match := LOG_LINE.match(line):
            yield {"url": _RAW_BYTE.sub(r"%\1", match[1] or match[2])}  # servers log unescaped Greek as \xce\xb1
        else:
            yield _named_request(fields, line) if fields else Unreadable(line, "the log line has no request")


def read_log(source: Source, options: InputOptions) -> Iterator[Row]:
    return record_rows(source.name, _requests(source.lines()), options)


def _captures(lines: Iterator[str]) -> Iterator[Record | Unreadable]:
    for line in lines:
        cells = line.split()
        if cells and cells[0] != "CDX" and not line.startswith("#"):
            yield dict(zip(CDX_FIELDS, cells, strict=False)) if len(cells) > 2 else Unreadable(line, "the CDX line has no URL")


def read_cdx(source: Source, options: InputOptions) -> Iterator[Row]:
    return record_rows(source.name, _captures(source.lines()), options)
