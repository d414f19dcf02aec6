"""Which URLs a crawl may visit, and the traps that it keeps out of."""

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import quote, urlencode, urlsplit, urlunsplit

from greekurl.engine.engine import Engine
from greekurl.errors import UrlError
from greekurl.urls.identity import address_of

LONGEST_LINK = 2000
MOST_REPEATS = 2  # of one path segment
MOST_PARAMETERS = 8
_CALENDAR = re.compile(
    r"calendar|imerologio|(?:^|[?&_])(?:year|month|day|week|date|cal)=|[/=](?:19|2\d)\d\d[/-]\d\d?(?:[/-]\d\d?)?(?:/?$|[?&]|\.html?$)",
    re.IGNORECASE,
)


def calendar_shape(url: str) -> str | None:
    """What the pages of one endless calendar have in common, if the URL looks like one of them."""
    return re.sub(r"\d+", "0", re.sub(r"=[^&]*", "=", url)) if _CALENDAR.search(url) else None


class Scope:
    """The start sites and their subdomains. A page elsewhere is fetched if one of these links to it, but leads no further."""

    def __init__(self, starts: Iterable[str]) -> None:
        self._hosts: set[str] = set()
        for url in starts:
            self.add_home(url)

    def add_home(self, url: str) -> None:
        self._hosts.add(urlsplit(url).netloc.lower().removeprefix("www."))

    def is_home(self, url: str) -> bool:
        host = urlsplit(url).netloc.lower()
        return any(host == home or host.endswith("." + home) for home in self._hosts)


def _is_file(engine: Engine, url: str) -> bool:
    return engine.split(url).extension not in ("", *engine.model.lists["page_extensions"])


def canonical(engine: Engine, url: str) -> str | None:
    """What the addresses of one page have in common. It is never fetched. None for what is no page, or a trap."""
    try:
        if not url.lower().startswith(("http://", "https://")) or len(url) > LONGEST_LINK or _is_file(engine, url):
            return None
        address = address_of(url, engine.is_tracking)
    except UrlError:
        return None
    path, parameters = address.page
    if len(parameters) > MOST_PARAMETERS or max(Counter(filter(None, path.split(b"/"))).values(), default=0) > MOST_REPEATS:
        return None
    origin = urlsplit(address.href)
    return urlunsplit((origin.scheme, origin.netloc.rpartition("@")[2], quote(path), urlencode(parameters), ""))
