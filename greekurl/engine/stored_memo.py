"""The memo on disk. Entries made with another engine, model, rule set or user lexicon are kept but never served."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from greekurl.files.database import Schema, database_errors, open_database

SCHEMA = Schema(
    name="memo",
    application_id=0x47524D4D,
    version=1,
    statements=(
        "CREATE TABLE makers (id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE)",
        "CREATE TABLE entries (maker INTEGER NOT NULL, key TEXT NOT NULL, edges BLOB NOT NULL,"
        " PRIMARY KEY (maker, key)) WITHOUT ROWID",
    ),
)
BATCH = 2000
_MAKER = "(SELECT id FROM makers WHERE fingerprint = ?)"


class StoredMemo:
    def __init__(self, path: Path, fingerprint: str, create: bool = True) -> None:
        self._path, self.fingerprint = path, fingerprint
        self._database = open_database(path, SCHEMA, create)
        self._pending: dict[str, bytes] = {}

    def get(self, key: str) -> bytes | None:
        with database_errors(self._path, SCHEMA.name):
            query = f"SELECT edges FROM entries WHERE maker = {_MAKER} AND key = ?"
            rows = self._database.execute(query, (self.fingerprint, key)).fetchall()
        try:
            return zlib.decompress(rows[0][0]) if rows else None
        except (zlib.error, TypeError):
            return None  # a damaged entry is searched again and replaced

    def put(self, key: str, edges: bytes) -> None:
        self._pending[key] = edges
        if len(self._pending) >= BATCH:
            self.flush()

    def flush(self) -> None:
        if not self._pending:
            return
        rows = [(self.fingerprint, key, zlib.compress(edges, 1)) for key, edges in self._pending.items()]
        with database_errors(self._path, SCHEMA.name), self._database:
            self._database.execute("INSERT OR IGNORE INTO makers (fingerprint) VALUES (?)", (self.fingerprint,))
            self._database.executemany(f"INSERT OR REPLACE INTO entries VALUES ({_MAKER}, ?, ?)", rows)
        self._pending.clear()

    def counts(self) -> dict[str, int]:
        """Entries by the fingerprint of what made them."""
        with database_errors(self._path, SCHEMA.name):
            return dict(self._database.execute("SELECT fingerprint, count(*) FROM entries JOIN makers ON id = maker GROUP BY id"))

    def keys(self) -> Iterator[tuple[str, str]]:
        """(fingerprint, key) of every entry."""
        with database_errors(self._path, SCHEMA.name):
            yield from self._database.execute(
                "SELECT fingerprint, key FROM entries JOIN makers ON id = maker ORDER BY maker, key"
            )

    def clear(self, only_others: bool = False) -> int:
        with database_errors(self._path, SCHEMA.name):
            with self._database:
                query = f"DELETE FROM entries WHERE NOT ? OR maker IS NOT {_MAKER}"
                removed = self._database.execute(query, (only_others, self.fingerprint)).rowcount
            self._database.execute("VACUUM")
        return removed
