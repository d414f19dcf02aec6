"""One notion of the same URL, for telling a live page and for writing a rule: what a server gets from a browser."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote, unquote_to_bytes, urlencode

from ada_url import normalize_url

from greekurl.errors import UrlError
from greekurl.urls.address import has_scheme

Parameters = tuple[tuple[bytes, bytes], ...]
_NO_HOST = "http://host.invalid"
_SENT = re.compile(r"\w+://(?:[^/@]*@)?([^/]*)([^?#]*)\??([^#]*)#?(.*)")
# A browser sends such a URL as it is.
_PLAIN = re.compile(r"https?://((?:(?!xn--)[a-z0-9-]+\.)+[a-z]+)((?:/[\w-]+)++(?:\.[a-z]+|/)?)", re.ASCII)
_ESCAPED_SLASH, _SLASHES = re.compile("%2f", re.I), re.compile("//+")
SESSION = re.compile(r";(?i:jsessionid|phpsessid|sessionid|sid)=[^/?#]*|/\((?:[A-Z]\(\w+\))+\)(?=/)")  # in a path
_CREDENTIALS = re.compile(r"^(\s*(?:\w+:)?//)[^/?#]*@")
_ESCAPED_TEXT = re.compile("(?:%[89a-f][0-9a-f])+", re.I)
_SHORT_NUMBER = re.compile(r"\d{1,9}")
SLASH_INSIDE = b"\0"  # stands for an escaped slash, which parts no folders


class Address(NamedTuple):
    """`href` is the whole URL as a browser writes it, or the rest of it if it was given with no host."""

    href: str
    host: str  # without www or a default port; empty if none was given
    sent_path: str
    query: str  # as it is sent, without the parameters that track a visitor
    route: str  # a fragment that names the page, as #!/meli does

    @property
    def origin(self) -> str:
        """All of `href` before the path."""
        return "/".join(self.href.split("/")[:3]) if self.host else ""

    @property
    def path(self) -> bytes:
        sent = self.sent_path
        return SLASH_INSIDE.join(map(unquote_to_bytes, _ESCAPED_SLASH.split(sent))) if "%" in sent else sent.encode()

    @property
    def parameters(self) -> Parameters:
        """Decoded and sorted."""
        pairs = (pair.replace("+", " ").partition("=") for pair in self.query.split("&") if pair)
        return (
            tuple(sorted({(unquote_to_bytes(name), unquote_to_bytes(value)) for name, _, value in pairs})) if self.query else ()
        )

    @property
    def page(self) -> tuple[bytes, Parameters]:
        """What two addresses of one host must share to be one page."""
        return self.path, self.parameters

    @property
    def identity(self) -> str:
        """The same for every way of writing one page's URL."""
        return f"{self.host}{quote(self.path)}?{urlencode(self.parameters)}#{self.route}".rstrip("?#")


def without_credentials(url: str) -> str:
    return _CREDENTIALS.sub(r"\1", url) if "@" in url else url


def readable(url: str) -> str:
    """For people: with its Greek letters decoded, and no password. It is still the same page's URL."""

    def decoded(escapes: re.Match[str]) -> str:
        text = unquote(escapes[0])
        return text if text.isalpha() else escapes[0]

    return _ESCAPED_TEXT.sub(decoded, without_credentials(url))


def _names_the_page(pair: str, is_tracking: Callable[[str], bool]) -> bool:
    """sid=123 is an article on many old sites, so a short number is kept whatever its plain name."""
    name, _, value = pair.partition("=")
    return bool(pair) and (not is_tracking(name) or (name in ("sid", "ref") and _SHORT_NUMBER.fullmatch(value) is not None))


@lru_cache(1000)
def _site_host(host: str) -> str:
    """Cached, so that a site's pages share one string."""
    return host.removeprefix("www.")


def address_of(url: str, is_tracking: Callable[[str], bool]) -> Address:
    """Raises `UrlError`. With no scheme, what comes before the first slash is a host if it has a dot and is no file."""
    if plain := _PLAIN.fullmatch(url):
        return Address(url, _site_host(plain[1]), plain[2], "", "")
    url = url.strip()
    if not has_scheme(url):
        first = re.match(r"[^/?#]*", url.removeprefix("//"))[0]  # type: ignore[index]
        is_host = url.startswith("//") or ("." in first and not re.search(r"\.(?:s?html?|php\d?|aspx?|jsp|cfm)$", first, re.I))
        url = "https://" + url.removeprefix("//") if is_host else f"{_NO_HOST}/{url.removeprefix('/')}"
    try:
        href = without_credentials(normalize_url(url))
        host, path, query, fragment = _SENT.fullmatch(href).groups()  # type: ignore[union-attr]
    except (ValueError, AttributeError):
        raise UrlError("a browser would not take it for an address") from None
    if href.startswith(_NO_HOST + "/"):
        href, host = "/" + href.removeprefix(_NO_HOST).lstrip("/"), ""
    path = _SLASHES.sub("/", SESSION.sub("", path))
    query = query and "&".join([pair for pair in query.split("&") if _names_the_page(pair, is_tracking)])
    return Address(
        href,
        _site_host(host),
        path,
        query,
        fragment if fragment.lstrip("!").startswith("/") or fragment[:1] == "!" else "",
    )
