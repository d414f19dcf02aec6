"""Which URLs a crawl may visit, and the traps that it keeps out of."""

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import urlsplit, urlunsplit

from greekurl.errors import UrlError
from greekurl.extraction.extractor import Extractor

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
        self._hosts.add(urlsplit(url).netloc.removeprefix("www."))

    def is_home(self, url: str) -> bool:
        host = urlsplit(url).netloc
        return any(host == home or host.endswith("." + home) for home in self._hosts)


def _is_file(extractor: Extractor, url: str) -> bool:
    return extractor.split(url).extension not in ("", *extractor.model.lists["page_extensions"])


def canonical(extractor: Extractor, url: str) -> str | None:
    """One spelling for each page, without tracking or repeated parameters. None for what is no page, or a trap."""
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or len(url) > LONGEST_LINK or _is_file(extractor, url):
            return None
    except (ValueError, UrlError):
        return None
    path = re.sub(r";jsessionid=[^/]*", "", parts.path, flags=re.IGNORECASE) or "/"
    parameters = {
        pair.partition("=")[0]: pair
        for pair in parts.query.split("&")
        if pair and not extractor.is_tracking(pair.partition("=")[0])
    }
    if len(parameters) > MOST_PARAMETERS or max(Counter(filter(None, path.split("/"))).values(), default=0) > MOST_REPEATS:
        return None
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    return urlunsplit((parts.scheme, host, path, "&".join(sorted(parameters.values())), ""))
