"""Gather what a URL's keywords are compared with: from a table, from saved pages, or from the web."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from greekurl.engine.engine import Engine
from greekurl.errors import FetchError, InputError, Unreadable
from greekurl.files.database import Schema, database_errors, open_database
from greekurl.files.text import files_in
from greekurl.pages.document import Page, read_page
from greekurl.pages.keyphrases import Rater
from greekurl.pages.sources import PAGE_SUFFIXES, Loader, read_saved, with_scheme
from greekurl.tables.columns import META, TITLE, Column
from greekurl.tables.inputs import all_rows, file_rows
from greekurl.tables.rows import Row
from greekurl.tables.source import InputOptions

PHRASES = Column(("phrases", "keyphrases"), False)
FETCHED = Schema(
    name="file of fetched pages",
    application_id=0x47524650,
    version=1,
    statements=("CREATE TABLE pages (url TEXT PRIMARY KEY, title TEXT NOT NULL, meta TEXT NOT NULL, phrases TEXT NOT NULL)",),
)


class References(msgspec.Struct):
    url: str
    title: str = ""
    meta: str = ""
    phrases: str = ""


def _of_page(engine: Engine, url: str, page: Page) -> References:
    # Without the URL's own words as evidence, or the comparison would be circular.
    phrases = Rater(engine, use_url=False).of_page(page).phrases
    return References(url, page.title, page.keywords, ", ".join(phrase.text for phrase in phrases))


def read_references(
    engine: Engine, addresses: Sequence[str], paths: Sequence[Path], options: InputOptions, failures: Counter[str]
) -> Iterator[References]:
    """`options.wanted` are the title, meta keywords and keyphrase columns. What cannot be used is counted by cause."""
    options = options._replace(wanted=options.wanted or (TITLE, META, PHRASES))

    def of_rows(rows: Iterable[Row]) -> Iterator[References]:
        for url, *cells in rows:
            if isinstance(url, Unreadable):
                failures[url.cause] += 1
            else:
                yield References(url, *cells)

    yield from of_rows(all_rows(addresses, (), options) if addresses else ())
    of_inputs = ((options.of_input(at, len(paths)), given) for at, given in enumerate(paths))
    for own, path in ((own, path) for own, given in of_inputs for path in files_in([given], PAGE_SUFFIXES)):
        if path.suffix.lower() not in PAGE_SUFFIXES:
            yield from of_rows(file_rows(path, own))
            continue
        try:
            page = read_page(read_saved(path, own.encoding))
            if not page.canonical:
                raise InputError("the saved page names no canonical URL")
            yield _of_page(engine, page.canonical, page)
        except InputError as error:
            failures[str(error)] += 1


def fetch_references(
    engine: Engine,
    rows: Iterable[References],
    loader: Loader,
    kept: Path,
    failures: Counter[str],
    advance: Callable[[int, str], None],
) -> Iterator[References]:
    """Fill each row from its page. Pages are kept in `kept` as they arrive; only failures are tried again on a later run."""
    database = open_database(kept, FETCHED)
    for row in rows:
        try:
            with database_errors(kept, FETCHED.name):
                stored = database.execute("SELECT * FROM pages WHERE url = ?", (row.url,)).fetchall()
                found = References(*stored[0]) if stored else _of_page(engine, row.url, loader.fetched(with_scheme(row.url)).page)
                if not stored:
                    with database:
                        database.execute("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?)", msgspec.structs.astuple(found))
            row = References(row.url, row.title or found.title, row.meta or found.meta, row.phrases or found.phrases)
        except (FetchError, InputError) as error:
            failures[f"not fetched: {error}"] += 1
        advance(1, f"{failures.total():,} failed")
        yield row
