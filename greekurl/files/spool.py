"""Group more rows than memory holds. They wait in a temporary SQLite file."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import Any

from greekurl.errors import GreekurlError


def grouped(rows: Iterable[Sequence[Any]], width: int, by_name: bool) -> Iterator[tuple[str, Iterator[Any]]]:
    """By their first cell: in the order of those names, or else of their first rows. A group keeps the order of its own."""
    order = "cell0" if by_name else "min(rowid) OVER (PARTITION BY cell0)"
    try:
        with closing(sqlite3.connect("", check_same_thread=False)) as database:
            database.execute(f"CREATE TABLE rows ({', '.join(f'cell{at}' for at in range(width))})")
            database.executemany(f"INSERT INTO rows VALUES ({', '.join('?' * width)})", rows)
            yield from groupby(_fetched(database, f"SELECT * FROM rows ORDER BY {order}, rowid"), itemgetter(0))
    except sqlite3.Error as error:
        raise _refusal(error) from error


def _fetched(database: sqlite3.Connection, query: str) -> Iterator[Any]:
    """A group's rows are fetched by whoever reads them, outside `grouped`."""
    try:
        yield from database.execute(query)
    except sqlite3.Error as error:
        raise _refusal(error) from error


def _refusal(error: sqlite3.Error) -> GreekurlError:
    return GreekurlError(f"cannot keep the rows in a temporary file: {error}")
