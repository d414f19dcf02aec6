"""JSON: one object a line, as in Caddy's log and CDXJ, or one array."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from greekurl.errors import InputError, Unreadable
from greekurl.tables.formats.logs import REQUEST
from greekurl.tables.rows import Record, Row, as_text, record_rows, table_rows
from greekurl.tables.source import InputOptions, Source

JSON_LINE = re.compile(r'\{\s*"|\{$|\[\s*(\{|\[|"|$)')
CDXJ_LINE = re.compile(r"\S+ \d{4,17} (?=\{)")
# Logs that keep a request's host apart from its path.
HOST_AND_PATH = (
    ("request.host", "request.uri"),
    ("ClientRequestHost", "ClientRequestURI"),
    ("RequestHost", "RequestPath"),
    *((host, path) for host in ("host", "http_host", "server_name", "vhost") for path in ("request_uri", "uri", "path")),
)


def _flat(record: dict[str, Any]) -> Record:
    """An inner object's fields get dotted names. A host and a path make a `url`."""
    for name in [name for name, value in record.items() if isinstance(value, dict)]:
        record.update({f"{name}.{inner}": value for inner, value in record[name].items()})
    if "url" not in record and "request_uri" not in record and (request := REQUEST.match(as_text(record.get("request")))):
        record["request_uri"] = request[1]
    for host, path in HOST_AND_PATH if "url" not in record else ():
        if host in record and as_text(record.get(path)).startswith("/"):
            return {"url": as_text(record[host]) + as_text(record[path]), **record}
    return {"url": record["request_uri"], **record} if "request_uri" in record else record


def _records(lines: Iterable[str]) -> Iterator[Record | Unreadable]:
    for line in lines:
        if line.strip() and not line.lstrip().startswith(("#", "```")):
            try:
                yield _flat(msgspec.json.decode(line, type=dict))
            except (msgspec.DecodeError, RecursionError):
                yield Unreadable(line, "the line is not a JSON object")


def read_json(source: Source, options: InputOptions) -> Iterator[Row]:
    if not "".join(source.head).lstrip().startswith("["):
        return record_rows(source.name, _records(source.lines()), options)
    try:
        items = msgspec.json.decode("\n".join(source.lines()), type=list)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{source.name} is neither one JSON array nor one JSON object a line: {error}") from error
    if all(isinstance(item, list) for item in items):
        return table_rows(source.name, (list(map(as_text, item)) for item in items), options)
    return record_rows(source.name, (_flat(item) if isinstance(item, dict) else {"url": item} for item in items), options)


def read_cdxj(source: Source, options: InputOptions) -> Iterator[Row]:
    lines = (line for line in source.lines() if not line.startswith(("!", "@")))
    return record_rows(
        source.name, _records(line[found.end() :] if (found := CDXJ_LINE.match(line)) else line for line in lines), options
    )
