"""One HTTP request and its response, within one deadline and one size."""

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


class Response(NamedTuple):
    url: str
    status: int
    headers: httpx.Headers
    body: bytes
    charset: str | None

    @property
    def robots(self) -> list[str]:
        """The values of X-Robots-Tag that are for us or for everyone."""
        split = (value.lower().rpartition(":") for value in self.headers.get_list("x-robots-tag"))
        return [rules for agent, _, rules in split if agent.strip() in ("", AGENT)]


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
    if coding not in ("identity", "gzip", "x-gzip", "deflate"):
        raise FetchError(f"the server used the encoding {coding}, which was not offered")
    body, unzip = bytearray(), None
    for chunk in answer.iter_raw():
        body += chunk if coding == "identity" else b""
        while coding != "identity" and chunk and len(body) <= largest and (unzip or chunk.strip(b"\0\r\n")):
            unzip = unzip or zlib.decompressobj(zlib.MAX_WBITS | 32)
            try:
                body += unzip.decompress(chunk, largest + 1 - len(body))
            except zlib.error as error:
                raise FetchError("the page's compression is damaged") from error
            chunk, unzip = (unzip.unused_data, None) if unzip.eof else (b"", unzip)  # another member may follow
        if max(len(body), answer.num_bytes_downloaded) > largest:
            raise FetchError(f"the page is over the size limit of {largest:,} bytes")
    if unzip:
        raise FetchError("the page's compression is cut short")
    return bytes(body)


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
