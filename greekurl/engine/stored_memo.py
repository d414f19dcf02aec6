"""The memo on disk. Entries made with another engine, model, rule set or user lexicon are kept but never served.

Each entry also has its words as text, which outlives the model whose edges it holds.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path

from greekurl.engine.memo_version1 import add_words
from greekurl.errors import DataError
from greekurl.files.database import Schema, database_errors, open_database
from greekurl.reading.reader import Reader
from greekurl.search.finder import KEY_PREFIXES


def checksum_of(key: str, words: str) -> int:
    return zlib.crc32(f"{key}\t{words}".encode())


SCHEMA = Schema(
    name="memo",
    application_id=0x47524D4D,
    version=2,
    statements=(
        "CREATE TABLE makers (id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE)",
        "CREATE TABLE entries (maker INTEGER NOT NULL, key TEXT NOT NULL, edges BLOB NOT NULL, words TEXT, checksum INTEGER,"
        " PRIMARY KEY (maker, key)) WITHOUT ROWID",
    ),
    upgrades=(lambda database: add_words(database, checksum_of),),
)
_MAKER = "(SELECT id FROM makers WHERE fingerprint = ?)"


def _token_of(key: str) -> str:
    return key.lstrip("".join(KEY_PREFIXES))


class StoredMemo:
    """`reader` names the words of new entries."""

    def __init__(self, path: Path, fingerprint: str, reader: Reader, create: bool = True) -> None:
        self._path, self.fingerprint, self._reader = path, fingerprint, reader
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

    def _row(self, key: str, edges: bytes) -> tuple[object, ...]:
        found = self._reader.solve_entry(_token_of(key), edges).candidates()
        words = " ".join(item.word.text for item in sorted(found, key=lambda item: -item.word.confidence))
        return self.fingerprint, key, zlib.compress(edges, 1), words, checksum_of(key, words)

    def flush(self) -> None:
        if not self._pending:
            return
        rows = [self._row(*item) for item in self._pending.items()]
        with database_errors(self._path, SCHEMA.name), self._database:
            self._database.execute("INSERT OR IGNORE INTO makers (fingerprint) VALUES (?)", (self.fingerprint,))
            self._database.executemany(f"INSERT OR REPLACE INTO entries VALUES ({_MAKER}, ?, ?, ?, ?)", rows)
        self._pending.clear()

    def counts(self) -> dict[str, int]:
        """Entries by the fingerprint of what made them."""
        with database_errors(self._path, SCHEMA.name):
            return dict(self._database.execute("SELECT fingerprint, count(*) FROM entries JOIN makers ON id = maker GROUP BY id"))

    def _entries(self) -> Iterator[tuple[str, str, int, str]]:
        with database_errors(self._path, SCHEMA.name):
            query = "SELECT key, words, checksum, fingerprint FROM entries LEFT JOIN makers ON id = maker ORDER BY maker, key"
            yield from self._database.execute(query)

    def dictionary(self) -> Iterator[tuple[str, str, str]]:
        """Every entry's token, words and maker. A damaged memo is refused before the first."""
        with database_errors(self._path, SCHEMA.name):
            is_sound = self._database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        if not is_sound or any(
            not maker or checksum != checksum_of(key, words) for key, words, checksum, maker in self._entries()
        ):
            raise DataError(f"{self._path} is a damaged greekurl memo")
        return ((_token_of(key), words, maker) for key, words, _, maker in self._entries())

    def clear(self, only_others: bool = False) -> int:
        with database_errors(self._path, SCHEMA.name):
            with self._database:
                query = f"DELETE FROM entries WHERE NOT ? OR maker IS NOT {_MAKER}"
                removed = self._database.execute(query, (only_others, self.fingerprint)).rowcount
            self._database.execute("VACUUM")
        return removed
