"""From a table's cells to the rows that a command wants."""

import math
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, islice, repeat
from operator import itemgetter
from typing import Any
from urllib.parse import quote_from_bytes

from greekurl.errors import InputError, InputNote, Unreadable
from greekurl.tables.columns import (
    HEAD_ROWS,
    SLUGS,
    Cells,
    Column,
    find_header,
    is_comment,
    is_skipped,
    is_total,
    key_position,
    plain_name,
    wanted_position,
)
from greekurl.tables.numbers import Real
from greekurl.tables.source import InputOptions
from greekurl.urls.address import has_scheme

Row = tuple[str, ...]  # the URL, then the wanted columns
Record = Mapping[str, Any]
LUMPED = ("(not set)", "(other)", "(δεν έχει οριστεί)", "(άλλο)")  # by Google Analytics
_ASCII = bytes(range(128))


def note(message: str) -> None:
    warnings.warn(message, InputNote, stacklevel=2)


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return quote_from_bytes(value, _ASCII)  # the URL splitter knows the old Greek encodings
    if isinstance(value, float) and math.isfinite(value):
        return str(int(value)) if value.is_integer() else Real(value)
    return "" if value is None else str(value)


def positions(name: str, header: Cells, sample: Sequence[Cells], options: InputOptions) -> list[int | None]:
    """Of the key column, then of each wanted one."""
    key = key_position(name, header, sample, options.column, options.key)
    wanted = options.on_header(list(header), key) if options.on_header else options.wanted
    return [key, *(wanted_position(name, header, each) for each in wanted)]


def table_rows(name: str, rows: Iterable[Cells], options: InputOptions) -> Iterator[Row]:
    filled = (row for row in rows if any(row) and "".join(row).strip())
    head = list(islice(filled, HEAD_ROWS))
    if all(map(is_skipped, head)) and len(head) < HEAD_ROWS:
        return
    header, first = find_header(head, options.column, options.key)
    chosen = positions(name, header, [row for row in head[first:] if not is_skipped(row)], options)
    prefix = (
        {plain_name(name): each for name, each in SLUGS.items()}.get(plain_name(header[chosen[0] or 0]))
        if options.key.is_url
        else None
    )
    repeated = head[first - 1] if first else None
    rows = (
        cells
        for cells in chain(head[first:], filled)
        if cells != repeated and not (("#" in cells[0] or "`" in cells[0]) and is_comment(cells, len(header)))
    )
    picked = _picked(name, rows, chosen, options.key.is_url)
    yield from _of_slugs(picked, prefix) if prefix else picked


def _picked(name: str, rows: Iterable[Cells], chosen: Sequence[int | None], holds_urls: bool) -> Iterator[Row]:
    """Without a report's totals, and the rows in which it has lumped pages together. A query may be the word total itself."""
    lumped, held = 0, list[Row]()
    for number, cells in enumerate(rows):
        size = len(cells)
        row = tuple(
            ["" if at is None or at >= size else cells[at] if type(cells[at]) is Real else cells[at].strip() for at in chosen]
        )
        if row[0] in LUMPED:
            lumped += 1
        elif not is_total(cells, row[0]):
            if held:
                yield from held
                held.clear()
            yield row
        elif not holds_urls and number:
            held.append(row)
    if lumped:
        note(f"{name}: {lumped:,} rows of {' or '.join(LUMPED[:2])} name no page, and were skipped")


def _of_slugs(rows: Iterable[Row], prefix: str) -> Iterator[Row]:
    """A product's further rows, for its variants and images, repeat its slug."""
    for slug, own in groupby(rows, itemgetter(0)):
        first = next(own)
        if slug:
            yield (slug if slug.startswith("/") or has_scheme(slug) else prefix + slug, *first[1:])
        else:
            yield from ((Unreadable("", "the product has no slug"), *row[1:]) for row in (first, *own))


def record_rows(name: str, records: Iterable[Record | Unreadable], options: InputOptions) -> Iterator[Row]:
    """Fields are matched by name in every record, since a rare one may be missing from the first."""
    records = iter(records)
    head = list(islice(records, HEAD_ROWS))
    sound = [record for record in head if not isinstance(record, Unreadable)]
    if not sound:
        if head:
            raise InputError(f"{name} cannot be read: {getattr(head[0], 'cause', '')}; name its kind with --input-format")
        return
    header = list(dict.fromkeys(field for record in sound for field in record))
    key, *others = positions(name, header, [[as_text(record.get(field)) for field in header] for record in sound], options)
    unseen = (column.names[0] for column in chain(options.wanted, repeat(Column(("",)))))
    fields = [header[key or 0], *(field if at is None else header[at] for at, field in zip(others, unseen, strict=False))]
    for record in chain(head, records):
        if isinstance(record, Unreadable):
            yield (record, *[""] * (len(fields) - 1))
        else:
            yield tuple([as_text(record.get(field)) for field in fields])
