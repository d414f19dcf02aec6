"""An uploaded file as a whole table, through the command line's reader."""

import warnings

import msgspec
from starlette.exceptions import HTTPException

from greekurl.errors import InputError, InputNote, Unreadable
from greekurl.tables.columns import DESCRIPTION, META, TITLE, WEIGHT, Column, Key, position_of
from greekurl.tables.inputs import content_rows
from greekurl.tables.numbers import NumberColumn
from greekurl.tables.source import InputOptions

MOST_ROWS = 100_000
MOST_CELLS = 10_000_000
MOST_CHARACTERS = 100_000_000  # after unpacking


class Table(msgspec.Struct):
    """The key column comes first. The four fields after `rows` are places in `columns`, and so are the keys of `numbers`."""

    columns: list[str]
    rows: list[tuple[str, ...]]
    title: int | None
    meta: int | None
    description: int | None
    weight: int | None
    numbers: dict[int, list[float]]
    errors: dict[int, str]  # by row, where a line held no URL
    notes: list[str]


def _numbers(cells: list[str]) -> list[float] | None:
    column = NumberColumn(cells)
    return [column.number(cell) or 0.0 for cell in cells] if column.is_numeric else None


def read_table(name: str, content: bytes, column: str | None, encoding: str | None, key: Key, sheet: str | None = None) -> Table:
    columns: list[str] = []

    def every_other(header: list[str], chosen: int) -> tuple[Column, ...]:
        """A file may hold several tables, and the first one's columns hold for all."""
        if columns:
            return tuple(Column((each,), False) for each in columns[1:])
        others = [at for at in range(len(header)) if at != chosen]
        columns.extend(header[at] or str(at + 1) for at in (chosen, *others))
        return tuple(Column((header[at],), position=at) for at in others)

    rows, size = [], 0
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", InputNote)
        for row in content_rows(
            name,
            content,
            InputOptions(None, column, (encoding,) if encoding else (), key=key, on_header=every_other, sheet=sheet),
        ):
            rows.append(row)
            size += sum(map(len, row))
            if len(rows) > MOST_ROWS or size > MOST_CHARACTERS or len(rows) * len(row) > MOST_CELLS:
                limit = f"{MOST_ROWS:,} rows" if len(rows) > MOST_ROWS else "the text that a page can hold"
                raise HTTPException(413, f"{name} is over the limit of {limit}; use the command line")
    if not rows:
        raise InputError(f"{name} has no rows")
    others = ["", *columns[1:]]
    numbers = {at: found for at in range(1, len(columns)) if (found := _numbers([row[at] for row in rows]))}
    errors = {at: row[0].cause for at, row in enumerate(rows) if isinstance(row[0], Unreadable)}
    for at in errors:
        rows[at] = tuple(map(str, rows[at]))
    said = [str(note.message) for note in notes if note.category is InputNote]
    title, meta, description, weight = (position_of(others, each.names) for each in (TITLE, META, DESCRIPTION, WEIGHT))
    return Table(columns or ["1"], rows, title, meta, description, weight if weight in numbers else None, numbers, errors, said)
