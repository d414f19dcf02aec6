"""Fetch pages over HTTP, one at a time."""

import time
import zlib
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import NamedTuple, Self

from greekurl.errors import FetchError
from greekurl.extras import needs_extra
from greekurl.fetching.addresses import checked_addresses

with needs_extra("fetch"):
    import httpx
    from protego import Protego

AGENT = "greekurl"
LARGEST_FILE = 50 * 2**20  # the limit of the sitemap protocol
REDIRECTS = (301, 302, 303, 307, 308)
WORTH_RETRYING = (408, 429, 500, 502, 503, 504)


@dataclass(frozen=True)
class Manners:
    delay: float = 1.0  # seconds between requests to one host
    timeout: float = 20.0  # for a whole response
    retries: int = 2
    longest_wait: float = 60.0  # that Retry-After or Crawl-delay may ask for
    most_redirects: int = 5
    largest_body: int = 10 * 2**20  # after decompression
    allow_private: bool = False


class Response(NamedTuple):
    url: str
    status: int
    headers: httpx.Headers
    body: bytes
    charset: str | None


def _parsed(url: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        parsed = base.join(url) if base else httpx.URL(url)
        usable = parsed.scheme in ("http", "https") and parsed.host and 0 < (parsed.port or 80) < 65536
    except (httpx.InvalidURL, ValueError) as error:
        raise FetchError(f"not a URL that can be fetched: {error}") from error
    if not usable:
        raise FetchError("only http and https URLs with a host are fetched")
    return parsed.copy_with(fragment=None)


def _retry_after(value: str) -> float:
    try:
        return float(value) if value.isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0


class Fetcher:
    def __init__(self, manners: Manners) -> None:
        self._manners = manners
        self._typed: set[tuple[str, int | None]] = set()
        self._robots: dict[str, Protego | FetchError] = {}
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
        usual, self._manners = self._manners, replace(self._manners, largest_body=LARGEST_FILE)
        try:
            if typed:
                self.trust(url)
            response = self._follow(_parsed(url), obey_robots=True)
            if response.status != 200:
                raise FetchError(f"the server answered {response.status}")
            return response.body
        except FetchError as error:
            raise FetchError(f"cannot fetch {url}: {error}") from error
        finally:
            self._manners = usual

    def _follow(self, url: httpx.URL, obey_robots: bool) -> Response:
        for _ in range(self._manners.most_redirects + 1):
            if obey_robots and not self._rules(url).can_fetch(str(url), AGENT):
                raise FetchError("robots.txt forbids it")
            response = self._with_retries(url)
            if response.status not in REDIRECTS or "location" not in response.headers:
                return response
            url = _parsed(response.headers["location"], url)
        raise FetchError(f"more than {self._manners.most_redirects} redirects")

    def _rules(self, url: httpx.URL) -> Protego:
        """A missing robots.txt allows everything; one that cannot be reached allows nothing (RFC 9309)."""
        address = url.copy_with(raw_path=b"/robots.txt")
        key = str(address)
        if key not in self._robots:
            try:
                response = self._follow(address, obey_robots=False)
                if response.status in WORTH_RETRYING or response.status >= 500:
                    raise FetchError(f"robots.txt could not be read: the server answered {response.status}")
                self._robots[key] = parsed = Protego.parse(
                    response.body.decode("utf-8-sig", "replace") if response.status == 200 else ""
                )
                self._delays[url.host] = parsed.crawl_delay(AGENT) or 0
                if self._delays[url.host] > self._manners.longest_wait:
                    raise FetchError(f"robots.txt asks for a delay over the limit of {self._manners.longest_wait:g} s")
            except FetchError as error:
                self._robots[key] = error
        rules = self._robots[key]
        if isinstance(rules, FetchError):
            raise FetchError(str(rules))
        return rules

    def _with_retries(self, url: httpx.URL) -> Response:
        manners = self._manners
        addresses = checked_addresses(url.raw_host.decode(), manners.allow_private or (url.host, url.port) in self._typed)
        attempt, pause = 0, 0.0
        while True:
            delay = max(manners.delay, self._delays.get(url.host, 0), pause)
            if url.host in self._last_request:
                time.sleep(max(0, self._last_request[url.host] + delay - time.monotonic()))
            pause = manners.delay * 2**attempt
            try:
                response = self._request(url, addresses[attempt % len(addresses)])
                pause = max(pause, _retry_after(response.headers.get("retry-after", "")))
                if response.status not in WORTH_RETRYING or attempt == manners.retries or pause > manners.longest_wait:
                    return response
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                if attempt == manners.retries:
                    cause = "timed out" if isinstance(error, httpx.TimeoutException) else f"failed ({error})"
                    raise FetchError(f"the request {cause}") from error
            finally:
                self._last_request[url.host] = time.monotonic()
            attempt += 1

    def _request(self, url: httpx.URL, address: str) -> Response:
        deadline = time.monotonic() + self._manners.timeout
        self._client.cookies.clear()
        headers, extensions = {"Host": url.netloc.decode()}, {"sni_hostname": url.raw_host.decode()}
        with self._client.stream("GET", url.copy_with(host=address), headers=headers, extensions=extensions) as answer:
            body = self._body(answer, deadline) if answer.status_code == 200 else b""
        return Response(str(url), answer.status_code, answer.headers, body, answer.charset_encoding)

    def _body(self, answer: httpx.Response, deadline: float) -> bytes:
        """Unzipped here, because httpx would inflate a whole chunk before its size could be checked."""
        largest = self._manners.largest_body
        coding = answer.headers.get("content-encoding", "identity").lower()
        if coding not in ("identity", "gzip", "x-gzip", "deflate"):
            raise FetchError(f"the server used the encoding {coding}, which was not offered")
        unzip, body = zlib.decompressobj(zlib.MAX_WBITS | 32), bytearray()
        for chunk in answer.iter_raw():
            try:
                body += chunk if coding == "identity" else unzip.decompress(chunk, largest + 1 - len(body))
            except zlib.error as error:
                raise FetchError("the page's compression is damaged") from error
            if max(len(body), answer.num_bytes_downloaded) > largest:
                raise FetchError(f"the page is over the size limit of {largest:,} bytes")
            if time.monotonic() > deadline:
                raise FetchError("the request timed out")
        return bytes(body)
