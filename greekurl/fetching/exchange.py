"""One HTTP request and its response, within one deadline and one size."""

import gzip
import io
import re
import socket
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from greekurl.errors import FetchError
from greekurl.extras import needs_extra

with needs_extra("fetch"):
    import httpx

AGENT = "greekurl"
_RULES_WITH_VALUES = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")
_AGENT_NAME = re.compile(r"[a-z][\w-]*")


class Response(NamedTuple):
    url: str
    status: int
    headers: httpx.Headers
    body: bytes
    charset: str | None

    @property
    def robots(self) -> list[str]:
        """The rules of X-Robots-Tag that are for us or for everyone. A bot's name holds to the end of its header."""
        found = []
        for value in self.headers.get_list("x-robots-tag"):
            agent = AGENT
            for rule in value.lower().split(","):
                name, colon, rest = (part.strip() for part in rule.partition(":"))
                if colon and name not in _RULES_WITH_VALUES and _AGENT_NAME.fullmatch(name):
                    agent, rule = name, rest
                found += [rule.strip()] * (agent == AGENT)
        return found


@contextmanager
def _cut_off_after(seconds: float) -> Iterator[Any]:
    """A trace hook for httpx, whose own timeout starts again at every byte."""
    sockets, is_late = list[socket.socket](), threading.Event()

    def cut() -> None:
        is_late.set()
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def trace(event: str, facts: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            sockets.append(facts["return_value"].get_extra_info("socket").dup())

    timer = threading.Timer(seconds, cut)
    timer.start()
    try:
        yield trace
    except httpx.HTTPError:
        if not is_late.is_set():
            raise
    finally:
        timer.cancel()
        for each in sockets:
            each.close()
    if is_late.is_set():
        raise httpx.ReadTimeout("cut off")


def _body(answer: httpx.Response, largest: int) -> bytes:
    """Unzipped here, because httpx would inflate a whole chunk before its size could be checked."""
    coding = answer.headers.get("content-encoding", "identity").lower()
    if coding not in ("identity", "gzip", "x-gzip"):
        raise FetchError(f"the server used the encoding {coding}, which was not offered")
    body = bytearray()
    for chunk in answer.iter_raw():
        body += chunk
        if len(body) > largest:
            break
    try:
        whole = bytes(body) if coding == "identity" or len(body) > largest else gzip.open(io.BytesIO(body)).read(largest + 1)  # noqa: SIM115
    except (OSError, EOFError, zlib.error) as error:
        raise FetchError("the page's compression is damaged or cut short") from error
    if len(whole) > largest:
        raise FetchError(f"the page is over the size limit of {largest:,} bytes")
    return whole


def exchange(
    client: httpx.Client, url: httpx.URL, address: str, cookies: httpx.Cookies, seconds: float, largest: int
) -> Response:
    """It connects to `address`, which has been checked, and not to whatever the host's name gives now."""
    named = httpx.Request("GET", url)
    cookies.set_cookie_header(named)
    client.cookies.clear()
    headers = {"Host": url.netloc.decode(), **({"Cookie": named.headers["cookie"]} if "cookie" in named.headers else {})}
    with _cut_off_after(seconds) as trace:
        extensions = {"sni_hostname": url.raw_host.decode(), "trace": trace}
        with client.stream("GET", url.copy_with(host=address), headers=headers, extensions=extensions, timeout=seconds) as answer:
            body = _body(answer, largest) if answer.is_success else b""
    cookies.extract_cookies(
        httpx.Response(answer.status_code, headers=answer.headers.raw, request=named, stream=httpx.ByteStream(b""))
    )
    return Response(str(url), answer.status_code, answer.headers, body, answer.charset_encoding)
