"""Comparing URLs with Greek text."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache

from greekurl.api.extractor import Extractor, engine_of
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.jobs.audit import Audit
from greekurl.jobs.keys import keys_of
from greekurl.jobs.redirects import Migration
from greekurl.matching.auditing import AuditRow
from greekurl.matching.habits import habits_of
from greekurl.matching.matcher import LEAST_SCORE, Match, PageIndex
from greekurl.matching.slugs import ELOT, Slugger
from greekurl.redirecting.redirects import Redirect
from greekurl.tables.listing import Listing

Row = str | Sequence[str]


@lru_cache(4)
def _slugger(engine: Engine, scheme: str, like: tuple[str, ...] | None, max_length: int | None, stop_words: bool) -> Slugger:
    return Slugger(engine, scheme if like is None else habits_of(engine, like) or scheme, max_length, stop_words)


class Matcher:
    """An index of URLs, or of pairs of a URL and its title. Those that cannot be read are left out, and counted in `refused`."""

    def __init__(self, urls: Iterable[Row], *, extractor: Extractor | None = None) -> None:
        if isinstance(urls, str):
            raise InputError("Matcher takes many URLs")
        self._index = PageIndex(engine_of(extractor), urls)
        self.urls, self.refused = self._index.urls, self._index.refused

    def match(self, query: str, top: int = 3, min_score: float = LEAST_SCORE) -> list[Match]:
        """The best URLs for Greek or Greeklish text, or for a URL; none if nothing fits.

        A score is the probability that the page answers the query.
        """
        if top < 1:
            raise InputError(f"top must be at least 1, not {top}")
        return self._index.matches(query, top, min_score)


def audit(
    rows: Iterable[Sequence[str]],
    *,
    extractor: Extractor | None = None,
    progress: Callable[[], object] = lambda: None,
    ignore: Collection[str] = (),
) -> list[AuditRow]:
    """One result for each row of a URL, its title and perhaps its meta keywords and description, in order.

    `progress` is called for each row. `ignore` are kinds of finding to leave out.
    """
    job = Audit(engine_of(extractor), Listing(list(rows)), [ignore] if isinstance(ignore, str) else ignore)
    return job.items(lambda done: [progress() for _ in range(done)])


def search_keys(text: str, *, lemmas: bool = False, extractor: Extractor | None = None) -> list[str]:
    """One key for each word of a text or a URL, the same in Greek, in capitals and in Greeklish.

    With `lemmas`, inflections share one.

    >>> search_keys("μέλι ΜΕΛΙ meli")
    ['meli', 'meli', 'meli']
    """
    return keys_of(engine_of(extractor), [text if isinstance(text, str) else ""], lemmas)[0]


def slug(
    text: str,
    *,
    scheme: str = ELOT,
    like: Iterable[str] | None = None,
    max_length: int | None = None,
    stop_words: bool = True,
    extractor: Extractor | None = None,
) -> str:
    """A title as a slug. `like` are URLs whose spelling to follow. `max_length` never cuts a word, so the first is always kept.

    >>> slug("Ευχάριστα νέα για την Εύβοια")
    'efcharista-nea-gia-tin-evvoia'
    """
    urls = None if like is None else (like,) if isinstance(like, str) else tuple(like)
    return _slugger(engine_of(extractor), scheme, urls, max_length, stop_words)(text if isinstance(text, str) else "")


def redirects(old: Iterable[Row], new: Iterable[Row], *, extractor: Extractor | None = None) -> list[Redirect]:
    """Each old URL's successor among the new ones, in order. On either side a row is a URL, or a URL and its title.

    >>> redirects(["/shop/812-meli_thymarisio.html"], ["/p/θυμαρίσιο-μέλι", "/p/tsai-vounou"])[0].new
    '/p/θυμαρίσιο-μέλι'
    """
    if isinstance(old, str) or isinstance(new, str):
        raise InputError("redirects takes many old URLs and many new ones")
    return Migration(engine_of(extractor), Listing(list(old)), Listing(list(new))).items()
