"""Fetch pages over HTTP, one at a time."""

import calendar
import math
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Self
from urllib.parse import quote_from_bytes

from ada_url import join_url

from greekurl.errors import FetchError
from greekurl.extras import needs_extra
from greekurl.fetching.addresses import checked_addresses
from greekurl.fetching.exchange import AGENT, Response, exchange

with needs_extra("fetch"):
    import httpx

    from greekurl.fetching.robots import Robots

LARGEST_FILE = 50 * 2**20  # the limit of the sitemap protocol
REDIRECTS = (301, 302, 303, 307, 308)
WORTH_RETRYING = (408, 429, 500, 502, 503, 504)
ROBOTS_KEPT, FAILURE_KEPT = 86_400.0, 300.0  # seconds


@dataclass(frozen=True)
class Manners:
    delay: float = 1.0  # seconds between requests to one host
    timeout: float = 20.0  # for a whole response
    retries: int = 2
    longest_wait: float = 60.0  # that Retry-After or Crawl-delay may ask for
    most_redirects: int = 5
    largest_body: int = 10 * 2**20  # after decompression
    allow_private: bool = False


def _parsed(url: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        parsed = httpx.URL(join_url(str(base), url) if base else url)
        usable = parsed.scheme in ("http", "https") and parsed.host and 0 < (parsed.port or 80) < 65536
    except (httpx.InvalidURL, ValueError) as error:
        raise FetchError(f"not a URL that can be fetched: {error}") from error
    if not usable:
        raise FetchError("only http and https URLs with a host are fetched")
    return parsed.copy_with(fragment=None)


def _retry_after(value: str) -> float:
    try:
        return float(value) if value.isdecimal() else calendar.timegm(parsedate_to_datetime(value).utctimetuple()) - time.time()
    except (ValueError, OverflowError, OSError):
        return 0


def _location(response: Response) -> str:
    """Its bytes are sent back as they came, whatever their encoding."""
    return next(
        quote_from_bytes(value, bytes(range(33, 127))) for name, value in response.headers.raw if name.lower() == b"location"
    )


class Fetcher:
    def __init__(self, manners: Manners) -> None:
        self._manners = manners
        self._typed: set[tuple[str, int | None]] = set()
        self._robots: dict[str, tuple[Robots | FetchError, float]] = {}  # each with when it is to be read again
        self._paused_until: dict[str, float] = {}
        self.deadline = math.inf  # by `time.monotonic`; no exchange or wait runs past it
        self._last_request: dict[str, float] = {}
        self._delays: dict[str, float] = {}
        headers = {"User-Agent": f"{AGENT}/{version('greekurl')}", "Accept-Encoding": "gzip", "Accept": "text/html,*/*;q=0.1"}
        # Requests name an address and not a host, so no connection is reused, and no proxy stands between.
        limits = httpx.Limits(max_keepalive_connections=0)
        self._client = httpx.Client(headers=headers, timeout=manners.timeout, limits=limits, trust_env=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def trust(self, url: str) -> None:
        """The user typed this URL, so its host and port may be local."""
        parsed = _parsed(url)
        self._typed.add((parsed.host, parsed.port))

    def get(self, url: str) -> Response:
        """An HTML page. Anything else is a FetchError that names the cause."""
        response = self._follow(_parsed(url), obey_robots=True)
        if response.status != 200:
            raise FetchError(f"the server answered {response.status}")
        kind = response.headers.get("content-type", "html")
        if "html" not in kind.lower():
            raise FetchError(f"not an HTML page but {kind.partition(';')[0]}")
        return response

    def get_file(self, url: str, typed: bool) -> bytes:
        """A sitemap or a feed, of any type."""
        url = url if "://" in url else "https://" + url
        try:
            if typed:
                self.trust(url)
            response = self._follow(_parsed(url), obey_robots=True, largest=LARGEST_FILE)
            if response.status != 200:
                raise FetchError(f"the server answered {response.status}")
            return response.body
        except FetchError as error:
            raise FetchError(f"cannot fetch {url}: {error}") from error

    def _follow(self, url: httpx.URL, obey_robots: bool, largest: int = 0) -> Response:
        """Cookies last for one chain of redirects."""
        cookies = httpx.Cookies()
        for _ in range(self._manners.most_redirects + 1):
            if obey_robots and not self._rules(url).allows(str(url)):
                raise FetchError("robots.txt forbids it")
            response = self._with_retries(url, cookies, largest or self._manners.largest_body)
            if response.status not in REDIRECTS or "location" not in response.headers:
                return response
            url = _parsed(_location(response), url)
        raise FetchError(f"more than {self._manners.most_redirects} redirects")

    def _rules(self, url: httpx.URL) -> Robots:
        """A missing robots.txt allows everything; one that cannot be reached allows nothing for a while (RFC 9309)."""
        address = url.copy_with(raw_path=b"/robots.txt")
        rules, expiry = self._robots.get(str(address), (FetchError(), -math.inf))
        if time.monotonic() > expiry:
            try:
                response = self._follow(address, obey_robots=False)
                if response.status in WORTH_RETRYING or response.status >= 500:
                    raise FetchError(f"robots.txt could not be read: the server answered {response.status}")
                rules = Robots(response.body)
                if (delay := rules.delay) > self._manners.longest_wait:
                    raise FetchError(f"robots.txt asks for a delay over the limit of {self._manners.longest_wait:g} s")
                self._delays[url.host] = delay
            except FetchError as error:
                rules = error
            self._robots[str(address)] = (
                rules,
                time.monotonic() + (FAILURE_KEPT if isinstance(rules, FetchError) else ROBOTS_KEPT),
            )
        if isinstance(rules, FetchError):
            raise FetchError(str(rules))
        return rules

    def _wait_for(self, host: str, pause: float) -> float:
        """Gives the seconds that an exchange may then take."""
        now, manners = time.monotonic(), self._manners
        if self._paused_until.get(host, 0) - now > manners.longest_wait:
            raise FetchError(f"the server asked for a pause over the limit of {manners.longest_wait:g} s")
        due = self._last_request.get(host, -math.inf) + max(manners.delay, self._delays.get(host, 0), pause)
        due = max(due, self._paused_until.get(host, 0), now)
        if due >= self.deadline:
            raise FetchError("the time limit was reached")
        if due > now:
            time.sleep(due - now)
        return min(manners.timeout, self.deadline - due)

    def _with_retries(self, url: httpx.URL, cookies: httpx.Cookies, largest: int) -> Response:
        manners = self._manners
        addresses = checked_addresses(url.raw_host.decode(), manners.allow_private or (url.host, url.port) in self._typed)
        attempt = 0
        while True:
            seconds = self._wait_for(url.host, manners.delay * 2 ** (attempt - 1))
            try:
                response = exchange(self._client, url, addresses[attempt % len(addresses)], cookies, seconds, largest)
                pause = _retry_after(response.headers.get("retry-after", "")) if response.status in WORTH_RETRYING else 0
                self._paused_until[url.host] = time.monotonic() + pause
                if response.status not in WORTH_RETRYING or attempt == manners.retries or pause > manners.longest_wait:
                    return response
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                if attempt == manners.retries or isinstance(error, httpx.ReadTimeout):
                    cause = "timed out" if isinstance(error, httpx.TimeoutException) else f"failed ({error})"
                    raise FetchError(f"the request {cause}") from error
            finally:
                self._last_request[url.host] = time.monotonic()
            attempt += 1
