"""A rule as a regular expression over the request that the client sent. No character of a URL stays special in it."""

import re
from collections.abc import Iterable

from greekurl.redirecting.rules import Rule
from greekurl.urls.identity import SLASH_INSIDE

_PIECE = re.compile(rb"[\x80-\xff]+|.", re.DOTALL)
_NEEDLESS_ESCAPE = re.compile("%(?:2[DE]|3[0-9]|[46][1-9A-F]|[57][0-9A]|5F)", re.IGNORECASE)
_SESSION = r"(?:\x3b[^/\x3f ]*|/\x28[^/\x3f ]*\x29)?"
_ALWAYS_ESCAPED = {True: b'%?#" <>\\\x7f', False: b'%&#+" <>\x7f'}  # in a path, and in a query


def _spelled(raw: bytes, in_path: bool, is_odd: bool) -> str:
    """Each way that a client may write some bytes. A letter is taken escaped only if the old URL has one so."""

    def piece(match: re.Match[bytes]) -> bytes:
        first, escaped = match[0][:1], b"".join(b"%%%02X" % byte for byte in match[0])
        if in_path and first in (b"/", SLASH_INSIDE):
            return b"/+" if first == b"/" else b"%2[Ff]"
        if first == b" " and not in_path:
            return rb"(?:\x2b|%20)"
        if first >= b"\x80" or first < b" " or first in _ALWAYS_ESCAPED[in_path]:
            return b"(?:%s|%s)" % (b"%25", rb"\x25") if first == b"%" else b"(?i:%s)" % escaped
        plain = first if first.isalnum() or first in b"-_" else b"\\x%02x" % first[0]
        return plain if (first.isalnum() or first in b"-_.") and not is_odd else b"(?:%s|(?i:%s))" % (plain, escaped)

    return _PIECE.sub(piece, raw).decode()


def _is_odd(rule: Rule) -> bool:
    return _NEEDLESS_ESCAPE.search(rule.old.sent_path + rule.old.query) is not None


def host_pattern(rule: Rule) -> str:
    return r"(?:www\.)?" + re.sub("[^a-z0-9-]", lambda match: f"\\x{ord(match[0]):02x}", re.sub(r":\d+$", "", rule.old.host))


def path_pattern(rule: Rule) -> str:
    pattern = _spelled(rule.old.path, True, _is_odd(rule))
    return pattern.replace("/+", _SESSION + "/+") + _SESSION if rule.has_session else pattern


def parameter_pattern(name: str, value: str | None, end: str) -> str:
    """Of patterns. It begins at the path's end, and `end` matches at the query's."""
    ending = "(?:=[^& ]*)?" if value is None else f"={value}" if value else "=?"
    return rf"\x3f(?:[^ ]*&)?{name}{ending}(?:&|{end})"


def query_pattern(rule: Rule, end: str, parameters: Iterable[tuple[bytes, bytes]] | None = None) -> str:
    """Look-aheads for its parameters, or for some of them, and against the excluded."""

    def ahead(sign: str, name: bytes, value: bytes | None, is_odd: bool) -> str:
        spelled = None if value is None else _spelled(value, False, is_odd)
        return f"(?{sign}{parameter_pattern(_spelled(name, False, is_odd), spelled, end)})"

    wanted = (ahead("=", *pair, _is_odd(rule)) for pair in (rule.old.parameters if parameters is None else parameters))
    return "".join([*wanted, *(ahead("!", *pair, True) for pair in rule.excluded)])


def request_pattern(rule: Rule, end: str) -> str:
    return rf"{path_pattern(rule)}{query_pattern(rule, end)}(?:\x3f|{end})"
