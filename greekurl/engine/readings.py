"""What the engine gives for a batch of URLs."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from greekurl.reading.batch import Batch
from greekurl.reading.results import Result
from greekurl.urls.parts import site_of

if TYPE_CHECKING:
    from greekurl.engine.words import WordTable


class Readings(NamedTuple):
    """Each URL has a row. A refused one has no words, and its cause is in `errors`."""

    urls: Sequence[Any]
    batch: Batch
    errors: dict[int, str]
    targets: dict[int, str]  # the URLs found inside wrappers

    def url(self, row: int) -> str:
        url = self.urls[row]
        return str(url) if isinstance(url, str) else ""

    def rows(self) -> Iterator[int]:
        """Those that were read."""
        return (row for row in range(len(self.urls)) if row not in self.errors)

    def keywords(self) -> list[tuple[str, ...]]:
        return list(map(self.batch.keywords, range(len(self.urls))))

    def results(self) -> list[Result]:
        results: list[Result] = self.batch.results(self.urls, self.targets)
        for row, error in self.errors.items():
            results[row] = Result(self.url(row), error=error)
        return results

    def words(self) -> "WordTable":
        from greekurl.engine.words import WordTable  # NumPy is slow to import

        return WordTable(self.batch, len(self.urls))

    def hosts(self) -> tuple[Sequence[str], Sequence[str]]:
        """Each row's host and its suffix, in lower case."""
        hosts, suffixes = zip(*map(self.batch.sheet.host, range(len(self.urls))), strict=True) if self.urls else ((), ())
        return hosts, suffixes

    def site(self, row: int) -> str:
        return site_of(*self.batch.sheet.host(row))
