"""Each URL's address, as a server would get it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from greekurl.engine.engine import Engine
from greekurl.errors import UrlError
from greekurl.urls.identity import Address, address_of


def addresses_of(engine: Engine, urls: Sequence[str]) -> Iterator[Address | str]:
    """Each one's, or why it has none. A wrapped URL stands for the one inside."""
    (_, _, errors, targets), is_tracking = engine.split_only(urls), lru_cache(1000)(engine.is_tracking)
    for at, url in enumerate(urls):
        try:
            yield errors.get(at) or address_of(targets.get(at, url), is_tracking)
        except UrlError as error:
            yield str(error)


def identities_of(engine: Engine, urls: Sequence[str]) -> list[str]:
    """What the URLs of one page share. One that cannot be read stands for itself."""
    return [url if isinstance(own, str) else own.identity for url, own in zip(urls, addresses_of(engine, urls), strict=True)]
