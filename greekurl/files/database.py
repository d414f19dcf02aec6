"""Open an SQLite file of ours: marked, versioned, and safe for two processes and across a kill."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from greekurl.errors import DataError

LOCK_WAIT_SECONDS = 60


class Schema(NamedTuple):
    name: str
    application_id: int
    version: int
    statements: tuple[str, ...]


@contextmanager
def database_errors(path: Path, name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise DataError(f"cannot use {path} as a greekurl {name}: {error}") from error


def _is_new(database: sqlite3.Connection, path: Path, schema: Schema) -> bool:
    application_id, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application_id or version or tables):
        return True
    if application_id != schema.application_id:
        raise DataError(f"{path} is not a greekurl {schema.name}")
    if version != schema.version:
        raise DataError(f"{path} has {schema.name} format {version}; this greekurl reads format {schema.version}")
    return False


def open_database(path: Path, schema: Schema, create: bool = True) -> sqlite3.Connection:
    """A file of any other kind is refused before anything is written to it."""
    if not create and not path.is_file():
        raise DataError(f"there is no {schema.name} at {path}")
    # SQLite takes a file of one byte for an empty database.
    if path.is_file() and path.stat().st_size == 1:
        raise DataError(f"{path} is not a greekurl {schema.name}")
    with database_errors(path, schema.name):
        database = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level="IMMEDIATE", check_same_thread=False)
        if _is_new(database, path, schema):
            with database:
                database.execute("BEGIN IMMEDIATE")
                if _is_new(database, path, schema):
                    database.execute(f"PRAGMA application_id = {schema.application_id}")
                    database.execute(f"PRAGMA user_version = {schema.version}")
                    for statement in schema.statements:
                        database.execute(statement)
    return database
