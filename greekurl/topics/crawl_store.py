"""A crawl on disk. Each visit is one transaction, so a kill loses no page and stores none twice."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal, NamedTuple

from greekurl.errors import InputError
from greekurl.files.database import Schema, database_errors, open_database

CRAWL_FILE = "crawl.sqlite"
SCHEMA = Schema(
    name="crawl",
    application_id=0x47524352,
    version=1,
    statements=(
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE links (url TEXT NOT NULL UNIQUE, priority REAL NOT NULL, depth INTEGER NOT NULL, shape TEXT,"
        " state TEXT NOT NULL DEFAULT 'waiting', note TEXT)",
        "CREATE INDEX frontier ON links (priority DESC) WHERE state = 'waiting'",
        "CREATE INDEX shapes ON links (shape) WHERE shape IS NOT NULL",
        "CREATE TABLE pages (url TEXT NOT NULL UNIQUE, title TEXT NOT NULL, text TEXT NOT NULL, relevance REAL NOT NULL,"
        " digest TEXT NOT NULL UNIQUE)",
    ),
)
MOST_OF_ONE_CALENDAR = 12
State = Literal["fetched", "duplicate", "failed"]


class Lead(NamedTuple):
    url: str
    priority: float
    depth: int
    shape: str | None = None


class StoredPage(NamedTuple):
    url: str
    title: str
    text: str  # a line for each block
    relevance: float
    digest: str


class CrawlStore:
    def __init__(self, folder: Path, create: bool = False) -> None:
        self._path = folder / CRAWL_FILE
        if create:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error
        self._database = open_database(self._path, SCHEMA, create)

    def _guard(self) -> AbstractContextManager[None]:
        return database_errors(self._path, SCHEMA.name)

    def settings(self) -> dict[str, str]:
        with self._guard():
            return dict(self._database.execute("SELECT name, value FROM settings"))

    def begin(self, topic: str, threshold: float, starts: list[str]) -> list[str]:
        """Start or resume. Returns every start URL that this crawl has been given. Failed links get another try."""
        stored = self.settings()
        if stored.get("topic", topic) != topic:
            raise InputError(f"{self._path.parent} holds a crawl on {stored['topic']!r}; use that topic, or another folder")
        with self._guard(), self._database:
            values = {"topic": topic, "threshold": str(threshold)}
            self._database.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", values.items())
            self._database.execute("UPDATE links SET state = 'waiting' WHERE state = 'failed'")
            self._add_leads(Lead(url, 2.0, 0) for url in starts)
        return self.add_starts(starts)

    def add_starts(self, starts: list[str]) -> list[str]:
        every_start = list(dict.fromkeys([*self.settings().get("starts", "").splitlines(), *starts]))
        with self._guard(), self._database:
            self._database.execute("INSERT OR REPLACE INTO settings VALUES ('starts', ?)", ("\n".join(every_start),))
        return every_start

    def _add_leads(self, leads: Iterable[Lead]) -> None:
        self._database.executemany(
            "INSERT INTO links (url, priority, depth, shape) SELECT ?1, ?2, ?3, ?4"
            f" WHERE (SELECT count(*) FROM links WHERE shape = ?4) < {MOST_OF_ONE_CALENDAR}"
            " ON CONFLICT (url) DO UPDATE SET priority = max(priority, excluded.priority), depth = min(depth, excluded.depth)",
            leads,
        )

    def links(self) -> list[str]:
        with self._guard():
            return [url for (url,) in self._database.execute("SELECT url FROM links ORDER BY rowid")]

    def next_lead(self, deepest: int) -> Lead | None:
        """The most promising, and of equals the first found."""
        query = (
            "SELECT url, priority, depth FROM links WHERE state = 'waiting' AND depth <= ? ORDER BY priority DESC, rowid LIMIT 1"
        )
        with self._guard():
            return next((Lead(*row) for row in self._database.execute(query, (deepest,)).fetchall()), None)

    def _settle(self, url: str, state: State, note: str | None = None) -> None:
        query = "INSERT INTO links VALUES (?1, 0, 0, NULL, ?2, ?3) ON CONFLICT (url) DO UPDATE SET state = ?2, note = ?3"
        self._database.execute(query, (url, state, note))

    def record_failure(self, url: str, cause: str) -> None:
        with self._guard(), self._database:
            self._settle(url, "failed", cause)

    def record_page(self, asked: str, page: StoredPage, leads: Iterable[Lead], may_keep: bool = True) -> bool:
        """Whether it was stored. If it already is, under this or another URL, its links are not followed."""
        with self._guard(), self._database:
            is_new = (
                not may_keep or self._database.execute("INSERT OR IGNORE INTO pages VALUES (?, ?, ?, ?, ?)", page).rowcount == 1
            )
            for url in {asked, page.url}:
                self._settle(url, "fetched" if is_new else "duplicate")
            self._add_leads(leads if is_new else ())
        return is_new and may_keep

    def counts(self, threshold: float) -> tuple[int, int]:
        """Pages stored, and relevant pages."""
        with self._guard():
            [(pages, relevant)] = self._database.execute("SELECT count(*), total(relevance >= ?) FROM pages", (threshold,))
        return pages, int(relevant)

    def failures(self) -> list[tuple[str, int]]:
        with self._guard():
            return self._database.execute(
                "SELECT note, count(*) FROM links WHERE state = 'failed' GROUP BY 1 ORDER BY 2 DESC"
            ).fetchall()

    def pages(self) -> Iterator[StoredPage]:
        """In the order fetched."""
        with self._guard():
            yield from (StoredPage(*row) for row in self._database.execute("SELECT * FROM pages ORDER BY rowid"))
