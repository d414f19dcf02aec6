"""From a table's cells to the rows that a command wants."""

import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import Any
from urllib.parse import quote_from_bytes

from greekurl.errors import InputError, InputNote, Unreadable
from greekurl.tables.columns import (
    HEAD_ROWS,
    SLUGS,
    Cells,
    find_header,
    is_comment,
    is_skipped,
    is_total,
    key_position,
    position_of,
    wanted_position,
)
from greekurl.tables.numbers import Real
from greekurl.tables.slugs import SlugPattern
from greekurl.tables.source import InputOptions

Row = tuple[str, ...]  # the URL, then the wanted columns
Record = Mapping[str, Any]
Finish = Callable[[Iterable[Row]], Iterator[Row]]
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


def positions(name: str, header: Cells, sample: Sequence[Cells], options: InputOptions) -> tuple[list[int | None], Finish]:
    """Of the key column, then of each wanted one; and the function that makes rows of the cells there."""
    key = key_position(name, header, sample, options.column, options.key)
    wanted = options.on_header(list(header), key) if options.on_header else options.wanted
    chosen = [key, *(wanted_position(name, header, each) for each in wanted)]
    if options.key.is_url and position_of([header[key]], tuple(SLUGS)) is not None:
        pattern = SlugPattern(name, header, key, options.url_pattern, options.needs_real_urls)
        return chosen + pattern.positions, pattern.rows
    return chosen, iter


def table_rows(name: str, rows: Iterable[Cells], options: InputOptions) -> Iterator[Row]:
    filled = (row for row in rows if any(row) and "".join(row).strip())
    head = list(islice(filled, HEAD_ROWS))
    if all(map(is_skipped, head)) and len(head) < HEAD_ROWS:
        return
    header, first = find_header(head, options.column, options.key)
    chosen, finish = positions(name, header, [row for row in head[first:] if not is_skipped(row)], options)
    repeated = head[first - 1] if first else None
    rows = (
        cells
        for cells in chain(head[first:], filled)
        if cells != repeated and not (("#" in cells[0] or "`" in cells[0]) and is_comment(cells, len(header)))
    )
    yield from finish(_picked(name, rows, chosen, options.key.is_url))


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
    sample = [[as_text(record.get(field)) for field in header] for record in sound]
    (key, *others), finish = positions(name, header, sample, options)
    unseen = chain((next(iter(column.names), "") for column in options.wanted), repeat(""))
    fields = [header[key or 0], *(field if at is None else header[at] for at, field in zip(others, unseen, strict=False))]
    blanks = [""] * (len(fields) - 1)
    yield from finish(
        (record, *blanks) if isinstance(record, Unreadable) else tuple([as_text(record.get(field)) for field in fields])
        for record in chain(head, records)
    )
