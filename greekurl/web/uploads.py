"""An uploaded file as a whole table, through the command line's reader."""

import warnings

import msgspec
from starlette.exceptions import HTTPException

from greekurl.errors import InputError, InputNote, Unreadable
from greekurl.tables.columns import DESCRIPTION, META, TITLE, WEIGHT, Column, position_of
from greekurl.tables.inputs import content_rows
from greekurl.tables.numbers import NumberColumn
from greekurl.tables.slugs import needs_pattern
from greekurl.tables.source import InputOptions
from greekurl.tables.statuses import STATUS_COLUMNS, is_answering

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
    dead: list[int]  # the rows of pages that do not answer
    is_guessed: bool  # its URLs are made from slugs, with no pattern


def _numbers(cells: list[str]) -> list[float] | None:
    column = NumberColumn(cells)
    return [column.number(cell) or 0.0 for cell in cells] if column.is_numeric else None


def read_table(name: str, content: bytes, options: InputOptions) -> Table:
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
        for row in content_rows(name, content, options._replace(on_header=every_other)):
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
    statuses = [place for each in STATUS_COLUMNS if (place := position_of(others, each.names)) is not None]
    dead = [number for number, row in enumerate(rows) if not is_answering(row[at] for at in statuses)]
    guessed = options.key.is_url and not options.url_pattern and needs_pattern(columns[:1])
    weight = weight if weight in numbers else None
    return Table(columns or ["1"], rows, title, meta, description, weight, numbers, errors, said, dead, guessed)
