"""Redirect maps for nginx and Apache, in which a URL is only ever text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes

from greekurl.tables.escaping import printable

SERVERS = ("nginx", "apache")
LONGEST_RULE = 3500  # both servers limit a line
_URL = re.compile(r"(?:(?P<scheme>https?:)//)?(?P<host>[^/?#]*)(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?", re.IGNORECASE)


class Address(NamedTuple):
    host: str
    path: bytes  # as a server sees it: decoded, without . and .. and doubled slashes
    query: str


def _parts(url: str) -> re.Match[str]:
    parts = _URL.match(url.strip().removeprefix("//"))
    assert parts is not None
    return parts


def _escaped(text: str) -> str:
    return quote(text, safe="/:?&=+,@!*()~%[]#", errors="replace")


def _address(url: str) -> Address:
    parts, kept = _parts(url), list[bytes]()
    segments = unquote_to_bytes(parts["path"].encode(errors="replace")).split(b"/")
    for segment in segments:
        kept = kept[:-1] if segment == b".." else kept if segment in (b"", b".") else [*kept, segment]
    path = b"/" + b"/".join(kept) + b"/" * bool(kept and segments[-1] in (b"", b".", b".."))
    return Address(parts["host"].lower().removeprefix("www."), path, parts["query"] or "")


def _target(url: str) -> str:
    parts, url = _parts(url), url.strip()
    return _escaped(url if parts["scheme"] or not parts["host"] else "https://" + url.removeprefix("//"))


def _pattern(raw: bytes) -> str:
    return re.sub(rb"[^A-Za-z0-9/_=-]", lambda byte: b"\\x%02x" % byte[0][0], raw).decode()


def _query_pattern(query: str) -> str:
    return _pattern(quote(query, safe="/:?&=+,@!*()~%[]$;'", errors="replace").encode())


def _nginx(old: Address, target: str) -> str:
    text = old.path.decode(errors="replace")
    if not old.query and text.isprintable() and "\ufffd" not in text:
        quoted = text.replace("\\", "\\\\").replace('"', '\\"')
        return f'location = "{quoted}" {{ return 301 "{target}"; }}'
    query = f"\\x3f{_query_pattern(old.query)}" if old.query else "(?:\\x3f.*)?"
    path = _pattern(quote(old.path, safe="/:@!$&()*+,;=~'").encode())
    return f'if ($request_uri ~* "^{path}{query}$") {{ return 301 "{target}"; }}'


def _apache(old: Address, target: str) -> str:
    condition = f'RewriteCond %{{QUERY_STRING}} "^{_query_pattern(old.query)}$" [NC]\n' if old.query else ""
    literal = target.replace("%", "\\%")
    return f'{condition}RewriteRule "^/?{_pattern(old.path[1:])}$" "{literal}" [R=301,L,NE{"" if "?" in target else ",QSD"}]'


def redirect_lines(pairs: Iterable[tuple[str, str | None]], live: Iterable[str], server: str) -> Iterator[str]:
    """`pairs` are old URLs with their successors. No live URL is redirected, so no rule leads to itself or to another."""
    hosts: dict[tuple[bytes, str], set[str]] = {}
    for host, path, query in map(_address, live):
        for key in ((path, query.lower()), (path, "")):  # a rule with no query catches every query
            hosts.setdefault(key, set()).add(host)
    rules: dict[tuple[bytes, str], str] = {}
    notes = []
    for url, successor in pairs:
        old = _address(url)
        key = (old.path, old.query.lower())
        rule = (_nginx if server == "nginx" else _apache)(old, _target(successor)) if successor else ""
        is_live = key in hosts and (not old.host or not hosts[key].isdisjoint({"", old.host}))
        cause = "still live" if is_live else "no match" if not rule else "too long" if len(rule.encode()) > LONGEST_RULE else ""
        if cause or rules.setdefault(key, rule) != rule:
            notes.append(f"# {cause or 'its path has a rule already'}: {printable(url)[:500]} .")
    yield from ["RewriteEngine On"] * (server == "apache")
    yield from (rules[key] for key in sorted(rules, key=lambda key: not key[1]))
    yield from notes
