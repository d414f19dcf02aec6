"""Text with one request a line: access logs, and the Wayback Machine's CDX."""

import re
from collections.abc import Iterator

from greekurl.errors import Unreadable
from greekurl.tables.rows import Record, Row, record_rows
from greekurl.tables.source import InputOptions, Source

_METHOD = "(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT|TRACE|PROPFIND)"
REQUEST = re.compile(rf"{_METHOD} (\S+?)(?: HTTP/[\d.]+)?$")
# A request may stand anywhere, quoted or not. Squid's seventh field is the URL.
LOG_LINE = re.compile(
    rf""".{{0,1000}}?(?:"[A-Z]{{3,16}} ([/*h]\S*?|[\w.-]+:\d+)(?: HTTP/[\d.]+)?"|(?<![^\s|]){_METHOD}\s+([/h]\S*)\s+HTTP/\d)"""
    r"|\d{9,}\.\d+\s+\d+(?:\s+\S+){4}\s+(\S+)"
)
CDX_LINE, CDX_LEGEND = re.compile(r"\S+ \d{14} [^\s{]\S*(?: |$)"), re.compile(" ?CDX(?: [a-zA-Z])+ *$")
FIELDS_LINE = "#Fields:"
CDX_FIELDS = {"N": "urlkey", "b": "timestamp", "a": "url", "m": "mimetype", "s": "statuscode", "k": "digest", "S": "length"}
_STATUS = re.compile(r" (\d{3}) ")
_RAW_BYTE = re.compile(r"\\x([0-9a-fA-F]{2})")


def _named_request(fields: list[str], line: str) -> Record | Unreadable:
    """IIS and CloudFront name their columns, and write - for an empty one."""
    cells = line.split()
    record = {field: "" if cell == "-" else cell for field, cell in zip(fields, cells, strict=False)}
    path, query = record.get("cs-uri-stem") or record.get("cs-uri"), record.get("cs-uri-query")
    if len(cells) != len(fields) or not path:
        return Unreadable(line, "the log line does not have the columns that #Fields names, with cs-uri-stem among them")
    if "x-edge-location" in record:  # CloudFront escapes the request's own escapes
        path, query = path.replace("%25", "%"), query and query.replace("%25", "%")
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
            url = _RAW_BYTE.sub(r"%\1", match[match.lastindex or 0])  # servers log unescaped Greek as \xce\xb1
            yield {"url": url, "status": status[1] if (status := _STATUS.match(line, match.end())) else ""}
        else:
            yield _named_request(fields, line) if fields else Unreadable(line, "the log line has no request")


def read_log(source: Source, options: InputOptions) -> Iterator[Row]:
    return record_rows(source.name, _requests(source.lines()), options)


def _captures(lines: Iterator[str]) -> Iterator[Record | Unreadable]:
    """A legend line names the fields by letters."""
    fields = list(CDX_FIELDS.values())
    for line in lines:
        cells = line.split()
        if CDX_LEGEND.match(line):
            fields = [CDX_FIELDS.get(letter, letter) for letter in cells[1:]]
        elif cells and not line.startswith("#"):
            record = dict(zip(fields, cells, strict=False))
            yield record if "url" in record else Unreadable(line, "the CDX line has no URL")


def read_cdx(source: Source, options: InputOptions) -> Iterator[Row]:
    return record_rows(source.name, _captures(source.lines()), options)
