"""Open an SQLite file of ours: marked, versioned, and safe for two processes and across a kill."""

import os
import sqlite3
from collections.abc import Callable, Iterator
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
    upgrades: tuple[Callable[[sqlite3.Connection], None], ...] = ()  # from each earlier version to the next


@contextmanager
def database_errors(path: Path, name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise DataError(f"cannot use {path} as a greekurl {name}: {error}") from error


def _version(database: sqlite3.Connection, path: Path, schema: Schema) -> int:
    """0 for an empty file."""
    application_id, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application_id or version or tables):
        return 0
    if application_id != schema.application_id:
        raise DataError(f"{path} is not a greekurl {schema.name}")
    if not 1 <= version <= schema.version:
        raise DataError(f"{path} has {schema.name} format {version}; this greekurl reads up to format {schema.version}")
    return int(version)


def _bring_up_to_date(database: sqlite3.Connection, path: Path, schema: Schema) -> None:
    """In one transaction, so that a kill leaves the file as it was."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        version = _version(database, path, schema)  # another process may have been first
        for statement in () if version else (f"PRAGMA application_id = {schema.application_id}", *schema.statements):
            database.execute(statement)
        for upgrade in schema.upgrades[version - 1 :] if version else ():
            upgrade(database)
        database.execute(f"PRAGMA user_version = {schema.version}")


def open_database(path: Path, schema: Schema, create: bool = True) -> sqlite3.Connection:
    """A file of any other kind is refused before anything is written to it."""
    if not create and not path.is_file():
        raise DataError(f"there is no {schema.name} at {path}")
    # SQLite takes a file of one byte for an empty database.
    if path.is_file() and path.stat().st_size == 1:
        raise DataError(f"{path} is not a greekurl {schema.name}")
    with database_errors(path, schema.name):
        database = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level="IMMEDIATE", check_same_thread=False)
        if (version := _version(database, path, schema)) < schema.version:
            if version and not os.access(path, os.W_OK):
                database.backup(database := sqlite3.connect(":memory:", check_same_thread=False))
            _bring_up_to_date(database, path, schema)
    return database
