"""Split whatever people paste into the phrases that may hold words."""

import ipaddress
import re
from collections.abc import Mapping, Set

import msgspec

from greekurl.errors import UrlError
from greekurl.reading.phrase import Phrase
from greekurl.urls.escapes import host_label, unescaped

LONGEST_URL = 16_384
_WRAPPING = " \t\r\n\ufeff\u200b\u00a0\"'<>"
_URL = re.compile(r"(?:([A-Za-z][A-Za-z0-9+.-]*):(?=[/\\]{2}))?([/\\]{2})?([^/\\?#]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_NO_PAGE = re.compile(r"(mailto|tel|sms|javascript|data|about|blob):(?!\d{1,5}(?:/|$))", re.IGNORECASE)
_IPV4 = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}")
_PARAMETER = re.compile(r"(?:amp;)?(?:([^&;=]*)=)?([^&;]*)")
_PATH_SESSION = re.compile(r";[\w.-]+=.*|^\((?:[A-Z]\(\w+\))+\)$")
_EMBEDDED_URL = re.compile(r"https?(?::|%3A)(?:/|%2F){2}", re.IGNORECASE)


class SplitUrl(msgspec.Struct, gc=False):
    phrases: list[Phrase]
    scheme: str = ""
    host: str = ""  # in lower case, with punycode decoded
    suffix: str = ""  # public or hosting
    extension: str = ""

    @property
    def site(self) -> str:
        """The suffix with one label before it, or else the whole host."""
        if not self.suffix or self.host == self.suffix:
            return self.host
        return self.host.removesuffix("." + self.suffix).rpartition(".")[2] + "." + self.suffix


class Splitter:
    def __init__(self, suffixes: Set[str], lists: Mapping[str, Set[str]]) -> None:
        self._suffixes = suffixes
        self._extensions, self._server_labels = lists["extensions"], lists["server_labels"]
        self._tracking = lists["tracking_parameters"]
        self._tracking_prefixes = tuple(name[:-1] for name in self._tracking if name.endswith("*"))

    def split(self, url: str) -> SplitUrl:
        if len(url) > LONGEST_URL:
            raise UrlError(f"the URL has {len(url):,} characters; the limit is {LONGEST_URL:,}")
        end = len(url.rstrip(_WRAPPING))
        if not end:
            raise UrlError("the URL is empty")
        match = _URL.match(url, len(url) - len(url.lstrip(_WRAPPING)), end)
        assert match is not None  # every part of the pattern is optional
        scheme, slashes, authority, path, query, fragment = match.groups()
        split = SplitUrl([], scheme.lower() if scheme else "")
        path_start = match.start(4)
        if not slashes and (no_page := _NO_PAGE.match(url, match.start(3))):
            raise UrlError(f"a {no_page[1].lower()}: link is not the address of a page")
        if not slashes and "." in authority and authority.rpartition(".")[2].lower() in self._extensions:
            path, path_start = authority + path, match.start(3)
        elif authority:
            self._add_host(split, authority, match.start(3))
        elif split.scheme in ("http", "https"):
            raise UrlError("the URL has no host")
        if len(path) > 1:
            self._add_path(split, path, path_start)
        if query:
            self._add_parameters(split, "query", query, match.start(5))
        if fragment:
            self._add_parameters(split, "fragment", fragment, match.start(6))
        return split

    def _add_host(self, split: SplitUrl, authority: str, start: int) -> None:
        credentials, at_sign, host = authority.rpartition("@")
        start += len(credentials) + len(at_sign)
        if host.startswith("["):
            address, closed, _ = host[1:].partition("]")
            if not closed:
                raise UrlError("unclosed [ in the host")
            try:
                split.host = str(ipaddress.IPv6Address(address))
            except ValueError:
                raise UrlError("the host in [ ] is not an IPv6 address") from None
            return
        host, _, port = host.partition(":")
        if port and not port.isdigit():
            raise UrlError("the port is not a number" if not port.startswith("//") else "the scheme is malformed")
        host = host.rstrip(".")
        if host[-1:].isdigit() and _IPV4.fullmatch(host):
            split.host = host
            return
        labels = []
        for label in host.split("."):
            labels.append(host_label(label, start))
            start += len(label) + 1
        names = [label.text.lower() for label in labels]
        kept = len(names) - self._suffix_length(names)
        split.host, split.suffix = ".".join(names), ".".join(names[kept:])
        if kept == 0 or (kept == 1 and names[0] == "www" and len(names) > 2):
            kept += 1  # the suffix's own site: gov.gr, www.sch.gr
        first = 1 if kept > 1 and names[0].rstrip("0123456789") in self._server_labels else 0
        split.phrases += labels[first:kept]

    def _suffix_length(self, names: list[str]) -> int:
        """By the Public Suffix List's algorithm, but a bare word or an unlisted last label is no suffix."""
        length, tail = 0, ""
        for count, name in enumerate(names[:-6:-1] if len(names) > 1 else (), 1):
            wildcard = "*." + tail
            tail = name + "." + tail if tail else name
            if tail in self._suffixes or (wildcard in self._suffixes and "!" + tail not in self._suffixes):
                length = count
        return length

    def _add_path(self, split: SplitUrl, path: str, start: int) -> None:
        segments = path.replace("\\", "/").split("/")
        left = len(segments)
        for whole in segments:
            left -= 1
            segment = _PATH_SESSION.sub("", whole) if ";" in whole or "(" in whole else whole
            if "." in segment:
                name, _, extension = segment.rpartition(".")
                if extension.lower() in self._extensions:
                    segment, split.extension = name, extension.lower()
            if segment:
                split.phrases.append(unescaped("path" if left else "document", segment, start))
            start += len(whole) + 1

    def is_tracking(self, parameter: str) -> bool:
        return parameter.lower() in self._tracking or parameter.lower().startswith(self._tracking_prefixes)

    def _add_parameters(self, split: SplitUrl, part: str, text: str, start: int) -> None:
        """Names are plumbing, and so is a value that is itself a URL, such as a page to return to."""
        for match in _PARAMETER.finditer(text):
            name, value = (match[1] or "").rpartition("?")[2], match[2]
            if value and not self.is_tracking(name) and not _EMBEDDED_URL.match(value):
                split.phrases.append(unescaped("query" if part == "query" else "fragment", value, start + match.start(2)))
