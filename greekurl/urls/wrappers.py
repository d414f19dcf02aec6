"""Find the URL inside a wrapper, or under the damage that logs, mail and messages do. Nothing is fetched."""

import base64
import binascii
import re
from collections.abc import Callable, Mapping, Set
from fnmatch import translate
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from greekurl.urls.block_lists import BLOCKED_HOSTS

Span = tuple[int, int]
DEEPEST = 6  # wrappers inside wrappers


class Traced(NamedTuple):
    """Text that knows where each of its characters stood in the URL as given."""

    text: str
    spans: list[Span]

    @classmethod
    def of(cls, text: str) -> Self:
        return cls(text, list(pairwise(range(len(text) + 1))))

    def cut(self, start: int, end: int | None = None) -> "Traced":
        return Traced(self.text[start:end], self.spans[start:end])

    def then(self, *others: "Traced") -> "Traced":
        return Traced("".join(each.text for each in (self, *others)), [span for each in (self, *others) for span in each.spans])

    def sub(self, pattern: str, replace: Callable[[re.Match[str]], str]) -> "Traced":
        texts, spans, done = [], [], 0
        for match in re.finditer(pattern, self.text, re.IGNORECASE):
            new = replace(match)
            texts += [self.text[done : match.start()], new]
            spans += self.spans[done : match.start()] + [(self.spans[match.start()][0], self.spans[match.end() - 1][1])] * len(
                new
            )
            done = match.end()
        return Traced("".join(texts) + self.text[done:], spans + self.spans[done:])


_MARKDOWN = re.compile(r"""!?\[[^\]]*\]\(\s*<?([^\s<>]+?)>?(?:\s+"[^"]*")?\s*\)[\s,;.]*$""")
_SURT = re.compile(r"(?:(https?://)\()?((?:[\w-]+,)+[\w-]+)(?::\d+)?,?\)(?=/|$)", re.IGNORECASE)
_PREFIX = re.compile(r"(?:sc-domain|view-source):", re.IGNORECASE)
_OPENING, _CLOSING = "\"'<([{«“‘`", "\"'>)]}»”’`"
BLANK = " \t\r\n\ufeff\u200b\u00a0"
_ADDRESS = re.compile(r"https?(?::|%(?:25)*3A)|(?:[\w-]+\.)+[a-z]{2,}(?:[/:?]|%2F|$)", re.IGNORECASE)
_PARTS = re.compile(r"(?:[a-z]+:)?(?://)?(?P<host>[^/?#]*)(?P<path>[^?#]*)\??(?P<query>[^#]*)", re.IGNORECASE)


def _trimmed(url: Traced) -> Traced:
    """Without the quotes, brackets and commas around it. A closing bracket stays if the URL has opened it."""
    text, start, end = url.text, 0, len(url.text)
    while (
        start < end
        and text[start] in BLANK + _OPENING + ",;"
        and not re.match(r"\[[0-9a-f]*:", text[start : start + 6], re.IGNORECASE)
    ):
        start += 1
    spare = {close: text.count(close, start) - text.count(opening, start) for opening, close in ("()", "[]", "{}")}
    while start < end and text[end - 1] in BLANK + _CLOSING + ",;" and spare.get(text[end - 1], 1) > 0:
        spare[text[end - 1]] = spare.get(text[end - 1], len(text)) - 1
        end -= 1
    return url.cut(start, end)


def _from_surt(url: Traced, found: re.Match[str]) -> Traced:
    labels = [url.cut(found.start(2) + label.start(), found.start(2) + label.end()) for label in re.finditer("[^,]+", found[2])]
    dotted = (piece for label in reversed(labels[:-1]) for piece in (Traced(".", label.spans[:1]), label))
    return url.cut(0, len(found[1] or "")).then(labels[-1], *dotted, url.cut(found.end()))


def repaired(url: Traced) -> Traced:
    if blocked := BLOCKED_HOSTS.match(url.text):
        url = url.cut(start := blocked.start(blocked.lastindex or 0), start + len(blocked[blocked.lastindex or 0].split()[0]))
    if link := _MARKDOWN.match(url.text, len(url.text) - len(url.text.lstrip(BLANK + "\"'"))):
        url = url.cut(*link.span(1))
    url = _trimmed(url.sub(r"\[(?:\.|dot)\]|\((?:\.|dot)\)|\{\.\}", lambda _: ".").sub(r"\[(://|:|/)\]", lambda match: match[1]))
    url = (
        url.sub(r"\\/", lambda _: "/")
        .sub(r"\\{1,2}x([0-9a-f]{2})", lambda match: "%" + match[1])
        .sub(r"\\u([0-9a-f]{4})", lambda match: "%u" + match[1])
    )
    if prefix := _PREFIX.match(url.text):
        url = url.cut(prefix.end())
    if re.match("https?%3A", url.text, re.IGNORECASE):
        url = _decoded(url)
    url = url.sub(
        r"^h(?:tt|xx)p(s?)(?::/+|//)(?=[^/])",
        lambda match: match[0] if match[0][1:3] in "ttTT" and match[0].endswith("://") else f"http{match[1].lower()}://",
    )
    return _from_surt(url, surt) if (surt := _SURT.match(url.text)) else url


def _decoded(value: Traced) -> Traced:
    """One layer of escapes. Those of other scripts are left for the splitter."""
    return value.sub("%([2-7][0-9a-f])", lambda match: chr(int(match[1], 16)))


def _from_value(value: Traced) -> Traced | None:
    """The URL in a parameter, in any of the encodings that redirectors use."""
    if value.text.startswith(("a1aHR0c", "aHR0c")):  # Base64 of http
        try:
            text = base64.urlsafe_b64decode(value.text.removeprefix("a1").partition("%")[0] + "==").decode()
        except (binascii.Error, ValueError):
            return None
        return Traced(text, [value.spans[at * len(value.spans) // len(text)] for at in range(len(text))])
    if re.match("https?-3A__", value.text):
        value = value.sub("-(?=[0-9a-f]{2})|_", lambda match: "%" if match[0] == "-" else "/")
    value = _decoded(value) if "/" not in value.text or "%3A" in value.text[:8].upper() else value
    value = value.sub(r"^cache:(?:[\w-]{12}:)?|\+$", lambda _: "")
    return value if _ADDRESS.match(value.text) else None


def _from_path(url: Traced, parts: re.Match[str]) -> Traced | None:
    """The rest of the URL, from the first segment that begins an address."""
    for mark in re.finditer(r"/(?:RU=|__)?", parts["path"]):
        start = parts.start("path") + mark.end()
        if _ADDRESS.match(url.text[start : start + 300]) and not re.match(
            r"[\w-]+\.(?:html?|php|js|css|png)(?:\?|$)", url.text[start : start + 300]
        ):
            end = url.text.find({"/RU=": "/R", "/__": "__;"}.get(mark[0], "\0"), start)
            return _from_value(url.cut(start, end if end > 0 else None))
    return None


def _from_proxy(url: Traced, parts: re.Match[str]) -> Traced | None:
    """The first label is the site's name, with a dot as - and a hyphen as --."""
    start, label = parts.start("host"), parts["host"].partition(".")[0]
    host = url.cut(start, start + len(label)).sub("--?", lambda match: "." if match[0] == "-" else "-")
    rest = url.cut(parts.end("host")).sub(r"(?<=[?&])_x_tr_\w+=[^&#]*&?", lambda _: "").sub(r"[?&](?=#|$)", lambda _: "")
    return url.cut(0, start).then(host, rest) if "." in host.text else None


class Wrapping(NamedTuple):
    kind: str
    path: re.Pattern[str]
    parameters: list[str]


class Wrappers:
    """`lists` are those of `rules/urls.toml`."""

    def __init__(self, lists: Mapping[str, Set[str]]) -> None:
        self._entries = [(kind, entry) for kind in ("redirectors", "archives", "proxies") for entry in sorted(lists[kind])]
        hosts = [entry.partition("?")[0].partition("/")[0] for _, entry in self._entries]
        # Most URLs are told from a wrapper's by their labels and parameters alone. A last label, such as com, tells nothing.
        self.labels = frozenset(max(host.split(".")[-3:-1] or [host], key=len) for host in hosts)
        anywhere = (entry.partition("?")[2] for _, entry in self._entries if entry.startswith("*"))
        self.parameters = frozenset(name for names in anywhere for name in names.split(","))
        self.rules_of = lru_cache(10_000)(self._rules_of)

    def _rules_of(self, host: str) -> list[Wrapping]:
        rules = []
        for kind, entry in self._entries:
            address, _, parameters = entry.partition("?")
            hosts, slash, path = address.partition("/")
            if hosts == "*" or re.search("(?:^|[.])" + re.escape(hosts).replace("\\*", "(?:com?[.])?[a-z]+") + "$", host):
                rules.append(
                    Wrapping(kind, re.compile(translate(slash + path if slash else "*"), re.IGNORECASE), parameters.split(","))
                )
        return rules

    def _inner(self, url: Traced) -> Traced | None:
        parts = _PARTS.match(url.text)
        assert parts is not None
        for kind, path, parameters in self.rules_of(parts["host"].lower()):
            if not path.match(parts["path"] or "/"):
                continue
            if kind != "redirectors" and (inner := (_from_path if kind == "archives" else _from_proxy)(url, parts)):
                return inner
            for found in re.finditer(r"(?:^|&(?:amp;)?)([^&=]*)=([^&]+)", parts["query"]) if kind == "redirectors" else ():
                value = url.cut(parts.start("query") + found.start(2), parts.start("query") + found.end(2))
                if found[1].lower() in parameters and (inner := _from_value(value)):
                    return inner
        return None

    def unwrapped(self, given: str) -> Traced:
        url = repaired(Traced.of(given))
        for _ in range(DEEPEST):
            inner = self._inner(url)
            if inner is None:
                break
            url = repaired(inner)
        return url
