"""What the engine gives for a batch of URLs."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from greekurl.reading.batch import LIKELY, Batch
from greekurl.reading.columns import subject_shares, word_rows
from greekurl.reading.results import Lexeme, Result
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

    def word_rows(self) -> tuple[bytes, list[Lexeme]]:
        """The table of words as it is packed, for a kernel."""
        return word_rows(self.batch, self.batch.depth == LIKELY)

    def subjects(self) -> tuple[bytes, int]:
        """At the depth `LIKELY`, each row's probability of each subject: 32-bit reals, and how many a row has."""
        return subject_shares(self.batch)

    def hosts(self) -> tuple[Sequence[str], Sequence[str]]:
        """Each row's host and its suffix, in lower case."""
        hosts, suffixes = zip(*map(self.batch.sheet.host, range(len(self.urls))), strict=True) if self.urls else ((), ())
        return hosts, suffixes

    def site(self, row: int) -> str:
        return site_of(*self.batch.sheet.host(row))
