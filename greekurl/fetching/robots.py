"""robots.txt, as RFC 9309 reads it. Protego does the matching, on a text from which its departures from that are removed."""

import re
from urllib.parse import quote_from_bytes

from protego import Protego

from greekurl.fetching.exchange import AGENT

_OTHER_AGENT = re.compile(rf"^([ \t]*user-agent[ \t]*:)(?![ \t]*(?:\*|{AGENT}(?![a-z_-]))).*", re.IGNORECASE | re.MULTILINE)
_OUR_AGENT = re.compile(rf"^([ \t]*user-agent[ \t]*:)[ \t]*{AGENT}(?![a-z_-]).*", re.IGNORECASE | re.MULTILINE)
_OF_GROUP = re.compile(r"[ \t]*(?:user-agent|allow|disallow)[ \t]*:", re.IGNORECASE)
_HIGH_BYTE = re.compile("%[89a-f][0-9a-f]", re.IGNORECASE)


def _by_bytes(text: bytes) -> str:
    """Protego decodes escapes as UTF-8, which makes all those of cp1253 alike."""
    return _HIGH_BYTE.sub(lambda escape: "~" + escape[0][1:].upper(), quote_from_bytes(text, bytes(range(128))))


class Robots:
    def __init__(self, body: bytes) -> None:
        text = "\n".join(_by_bytes(body.removeprefix(b"\xef\xbb\xbf")).splitlines())
        # It takes any group whose name is part of ours, and ends a group's list of agents at any other line.
        text = _OUR_AGENT.sub(rf"\1 {AGENT}", _OTHER_AGENT.sub(r"\1 other", text))
        self._rules = Protego.parse("\n".join(filter(_OF_GROUP.match, text.splitlines())))
        self.delay: float = Protego.parse(text).crawl_delay(AGENT) or 0

    def allows(self, url: str) -> bool:
        return bool(self._rules.can_fetch(_by_bytes(url.encode()), AGENT))
