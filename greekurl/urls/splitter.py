"""Split whatever people paste into the phrases that may hold words."""

import ipaddress
import re
from collections.abc import Mapping, Set
from typing import Any

import cython

from greekurl.errors import UrlError
from greekurl.text.phrase import Phrase
from greekurl.urls.escapes import host_label, unescaped
from greekurl.urls.parts import SplitUrl
from greekurl.urls.wrappers import Wrappers

LONGEST_URL = 16_384
LONGEST_SUFFIX = cython.declare(cython.int, 5)  # in labels
_BLANK = " \t\r\n\ufeff\u200b\u00a0"
_NO_PAGE = re.compile(r"(mailto|tel|sms|javascript|data|about|blob):(?!\d{1,5}(?:/|$))", re.IGNORECASE)
_COUNTRIES = ("us", "gb", "uk", "cy", "au", "ca", "cn", "br", "at", "ch")  # whose code is not their language's
_IPV4 = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}")
_PARAMETER = re.compile(r"(?:amp;)?(?:([^&;=]*)=)?([^&;]*)")
_PATH_SESSION = re.compile(r";[\w.-]+=.*|^\((?:[A-Z]\(\w+\))+\)$")
_EMBEDDED_URL = re.compile(r"https?(?::|%3A)(?:/|%2F){2}", re.IGNORECASE)


@cython.cfunc
def _has_slashes(url: str, at: cython.int, end: cython.int) -> cython.bint:
    return at + 2 <= end and url[at] in "/\\" and url[at + 1] in "/\\"


@cython.cfunc
def _scheme_end(url: str, start: cython.int, end: cython.int) -> cython.int:
    """The place of the colon after a scheme, or -1. Only two slashes tell a scheme from a host with a port."""
    at: cython.int
    for at in range(start, end):
        char: cython.Py_UCS4 = url[at]
        if not ("a" <= char <= "z" or "A" <= char <= "Z" or (at > start and char in "0123456789+.-")):
            return at if char == ":" and at > start and _has_slashes(url, at + 1, end) else -1
    return -1


@cython.cfunc
def _part_end(url: str, start: cython.int, end: cython.int, at_slash: cython.bint) -> cython.int:
    at: cython.int
    for at in range(start, end):
        char: cython.Py_UCS4 = url[at]
        if char in "?#" or (at_slash and char in "/\\"):
            return at
    return end


@cython.cfunc
def _is_plain(text: str) -> cython.bint:
    """Whether a text has nothing to decode or to strip, as most have not."""
    char: cython.Py_UCS4
    for char in text:  # noqa: SIM110 - only a plain loop compiles to C
        if char > 127 or char in "%;(@[:":
            return False
    return True


@cython.cfunc
def _may_be_mangled(url: str) -> cython.bint:
    """False for most URLs: those with a sound scheme or none, and no quotes, brackets, backslashes or inner URL."""
    start: cython.int = 8 if url.startswith("https://") else 7 if url.startswith("http://") else 0
    at: cython.int
    in_host: cython.bint = True
    for at in range(start, len(url)):
        char: cython.Py_UCS4 = url[at]
        if char in "\"'<>()[]{}«»“”‘’`\\:" or (char in ",;" and (in_host or at == len(url) - 1)) or (char == "%" and in_host):
            return True
        in_host &= char != "/"
    return url.find("http", start) >= 0 or url.find("=aHR0c") >= 0 or (url[start : start + 1] == "/" and start > 0)


@cython.cfunc
def _has_words(text: str, boilerplate: frozenset[str]) -> cython.bint:
    """Whether a path segment has letters that are neither boilerplate nor part of a hash."""
    start: cython.int = 0
    at: cython.int
    size: cython.int = len(text)
    is_hexadecimal: cython.bint = True
    for at in range(size + 1):
        char: cython.Py_UCS4 = text[at] if at < size else " "
        if char.isalpha():
            is_hexadecimal &= char in "abcdefABCDEF"
            continue
        by_digit: cython.bint = char.isdigit() or (start > 0 and text[start - 1].isdigit())
        if (
            at - start >= (4 if by_digit else 2)
            and not (by_digit and is_hexadecimal)
            and text[start:at].lower() not in boilerplate
        ):
            return True
        start, is_hexadecimal = at + 1, True
    return False


@cython.final
@cython.cclass
class Splitter:
    _suffixes = cython.declare(frozenset)
    _wild = cython.declare(frozenset)
    _extensions = cython.declare(frozenset)
    _server_labels = cython.declare(frozenset)
    _languages = cython.declare(frozenset)
    _greek = cython.declare(frozenset)
    _boilerplate = cython.declare(frozenset)
    _wrapper_labels = cython.declare(frozenset)
    _wrappers = cython.declare(object)
    _tracking = cython.declare(frozenset)
    _tracking_prefixes = cython.declare(tuple)

    def __init__(self, suffixes: Set[str], lists: Mapping[str, Set[str]]) -> None:
        self._suffixes = frozenset(suffixes)
        self._wild = frozenset([suffix[2:] for suffix in suffixes if suffix.startswith("*.")])
        self._extensions, self._server_labels = (
            frozenset(lists["extensions"] | lists["page_extensions"]),
            frozenset(lists["server_labels"]),
        )
        self._languages = frozenset(lists["languages"] | lists["greek_languages"])
        self._greek = frozenset(lists["greek_languages"])
        self._boilerplate, self._wrappers = frozenset(lists["boilerplate"]), Wrappers(lists)
        self._wrapper_labels = self._wrappers.labels
        self._tracking = frozenset(lists["tracking_parameters"])
        self._tracking_prefixes = tuple([name[:-1] for name in self._tracking if name.endswith("*")])

    def split(self, given: Any) -> SplitUrl:
        if not isinstance(given, str):
            raise UrlError("the URL is missing")
        url: str = "".join([given])  # as a plain string: numpy, lxml and enums have their own subclasses
        if len(url) > LONGEST_URL:
            raise UrlError(f"the URL has {len(url):,} characters; the limit is {LONGEST_URL:,}")
        if not _may_be_mangled(url):
            split = self._split(url)
            if self._wrapper_labels.isdisjoint(split.host.split(".")):
                return split
        inner = self._wrappers.unwrapped(url)
        if inner.text == url.strip(_BLANK):
            return self._split(url)
        split = self._split(inner.text)
        split.target = inner.text
        for phrase in split.phrases:
            own = phrase.spans or [(at, at + 1) for at in range(phrase.start, phrase.start + len(phrase.text))]
            phrase.spans = [(inner.spans[first][0], inner.spans[max(first, last - 1)][1]) for first, last in own]
        split.phrases.sort(key=_first_position)  # a SURT has its labels backward
        return split

    @cython.cfunc
    def _split(self, url: str) -> Any:
        end: cython.int = len(url.rstrip(_BLANK))
        if not end:
            raise UrlError("the URL is empty")
        start: cython.int = len(url) - len(url.lstrip(_BLANK))
        colon: cython.int = _scheme_end(url, start, end)
        split = SplitUrl([], url[start:colon].lower() if colon >= 0 else "")
        start = max(start, colon + 1)
        slashes: cython.bint = _has_slashes(url, start, end)
        start += 2 * slashes
        path_start: cython.int = _part_end(url, start, end, True)
        authority: str = url[start:path_start]
        if not slashes and ":" in authority and (no_page := _NO_PAGE.match(url, start)):
            raise UrlError(f"a {no_page[1].lower()}: link is not the address of a page")
        if not slashes and self._is_file(authority, path_start < end and url[path_start] == "/"):
            path_start = start
        elif authority:
            self._add_host(split, authority, start)
        elif split.scheme in ("http", "https"):
            raise UrlError("the URL has no host")
        path_end: cython.int = _part_end(url, path_start, end, False)
        if path_end - path_start > 1:
            self._add_path(split, url, path_start, path_end)
        if path_end < end:
            query, _, fragment = url[path_end:end].partition("#")
            self._add_parameters(split, "query", query[1:], path_end + 1)
            self._add_parameters(split, "fragment", fragment, end - len(fragment))
        return split

    @cython.cfunc
    def _extension_start(self, name: str) -> cython.int:
        dot: cython.int = name.rfind(".")
        return dot if dot >= 0 and name[dot + 1 :].lower() in self._extensions else -1

    @cython.cfunc
    def _is_file(self, name: str, has_path: cython.bint) -> cython.bint:
        """Some extensions are suffixes too: login.do is a file, but kalimera.com.do and www.kalimera.do are hosts."""
        if self._extension_start(name) < 0:
            return False
        labels = name.lower().split(".")
        length: cython.int = self._suffix_length(labels)
        return not (length > 1 or (length and (has_path or labels[0] == "www")))

    @cython.cfunc
    def _add_host(self, split: Any, authority: str, start: cython.int) -> cython.void:
        host: str = authority
        plain: cython.bint = _is_plain(authority) and "--" not in authority
        if not plain:
            host = authority.rpartition("@")[2]
            start += len(authority) - len(host)
            if host.startswith("["):
                split.host = _ipv6_address(host)
                return
            host, _, port = host.partition(":")
            if port and not port.isdigit():
                raise UrlError("the port is not a number")
        host = host.rstrip(".")
        if host and host[-1].isdigit() and _IPV4.fullmatch(host):
            split.host = host
            return
        labels, names = [], []
        label: str
        for label in host.split("."):
            labels.append(Phrase("host", label, start) if plain else host_label(label, start))
            names.append(labels[-1].text.lower())
            start += len(label) + 1
        kept: cython.int = len(names) - self._suffix_length(names)
        split.host, split.suffix = ".".join(names), ".".join(names[kept:])
        if kept == 0 or (kept == 1 and len(names) > 2 and names[0] == "www"):
            kept += 1  # the suffix's own site: gov.gr, www.sch.gr
        first: cython.int = kept > 1 and names[0].rstrip("0123456789") in self._server_labels
        first += kept > first + 1 and self._is_locale(split, names[first])
        split.phrases = labels[first:kept]

    @cython.cfunc
    def _is_locale(self, split: Any, name: str) -> cython.bint:
        """el, el-gr or en_US. A Greek one is noted."""
        if len(name) > 5 or (len(name) > 3 and not (len(name) == 5 and name[2] in "-_" and name[3:].isalpha())):
            return False
        language: str = name[: 2 if len(name) == 5 else 3].lower()
        split.says_greek = split.says_greek or language in self._greek
        return language in self._languages and (
            len(name) < 5 or name[3:].lower() in self._languages or name[3:].lower() in _COUNTRIES
        )

    @cython.cfunc
    def _suffix_length(self, names: list[str]) -> cython.int:
        """By the Public Suffix List's algorithm, but a bare word or an unlisted last label is no suffix."""
        length: cython.int = 0
        count: cython.int
        tail: str = ""
        for count in range(1, min(len(names), LONGEST_SUFFIX) + 1 if len(names) > 1 else 0):
            is_wild: cython.bint = tail in self._wild
            name: str = names[len(names) - count]
            tail = f"{name}.{tail}" if tail else name
            if is_wild and "!" + tail in self._suffixes:
                return count - 1
            if is_wild or tail in self._suffixes:
                length = count
        return length

    @cython.cfunc
    def _add_path(self, split: Any, url: str, start: cython.int, end: cython.int) -> cython.void:
        phrases: list[Any] = split.phrases
        first: cython.int = len(phrases)
        while start < end:
            stop: cython.int = _part_end(url, start, end, True)
            segment: str = url[start:stop]
            plain: cython.bint = _is_plain(segment)
            if not plain:
                segment = _PATH_SESSION.sub("", segment)
            dot: cython.int = self._extension_start(segment)
            if dot >= 0:
                segment, split.extension = segment[:dot], segment[dot + 1 :].lower()
            if segment and not self._is_locale(split, segment):
                phrases.append(Phrase("path", segment, start) if plain else unescaped("path", segment, start))
                phrases[-1].is_folder = stop < end
            start = stop + 1
        # The document is the last segment that has words, or else the last.
        at: cython.int
        for at in range(len(phrases) - 1, first - 1, -1):
            if _has_words(phrases[at].text, self._boilerplate):
                phrases[at].part = "document"
                return
        if len(phrases) > first and not phrases[-1].is_folder:
            phrases[-1].part = "document"

    def is_tracking(self, parameter: str) -> bool:
        return parameter.lower() in self._tracking or parameter.lower().startswith(self._tracking_prefixes)

    def _add_parameters(self, split: SplitUrl, part: Any, text: str, start: int) -> None:
        """Names are plumbing, and so is a value that is itself a URL, such as a page to return to."""
        for match in _PARAMETER.finditer(text):
            name, value = (match[1] or "").rpartition("?")[2], match[2]
            if value and not self.is_tracking(name) and not _EMBEDDED_URL.match(value) and not self._is_locale(split, value):
                split.phrases.append(unescaped(part, value, start + match.start(2)))


def _first_position(phrase: Phrase) -> int:
    return phrase.spans[0][0] if phrase.spans else 0


def _ipv6_address(host: str) -> str:
    address, closed, _ = host[1:].partition("]")
    if not closed:
        raise UrlError("unclosed [ in the host")
    try:
        return str(ipaddress.IPv6Address(address))
    except ValueError:
        raise UrlError("the host in [ ] is not an IPv6 address") from None
