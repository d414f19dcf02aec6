import contextlib
import gzip
import socket
import threading
import time
import types

import pytest

from greekurl import FetchError
from greekurl.fetching.addresses import is_public
from greekurl.fetching.fetcher import Fetcher, Manners


def fetch(server, path, **manners):
    with Fetcher(Manners(**{"delay": 0, **manners})) as fetcher:
        fetcher.trust(server.url)
        return fetcher.get(server.url + path)


@pytest.fixture
def pauses(monkeypatch):
    asked = []
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


def test_robots_with_a_bom_and_wildcards_holds_through_redirects(site):
    robots = "\ufeffUser-agent: *\nDisallow: /*.php$\n"
    server = site({"/robots.txt": robots, "/go": (302, {"Location": "/a.php"}, ""), "*": "ok"})
    assert fetch(server, "/a.php5").body == b"ok"
    with pytest.raises(FetchError, match="robots"):
        fetch(server, "/go")
    assert "/a.php" not in server.requests and all(agent.startswith("greekurl/") for agent in server.agents)


def test_the_delay_and_retry_after_are_honoured(site, pauses):
    answers = iter([(429, {"Retry-After": "30"}, ""), "ok"])
    assert fetch(site({"/": lambda _: next(answers)}), "/", delay=10).body == b"ok"
    assert [round(pause, -1) for pause in pauses] == [10, 30]


@pytest.mark.parametrize(("headers", "tries"), [({}, 3), ({"Retry-After": "86400"}, 1)])
def test_retries_are_bounded(site, headers, tries):
    server = site({"/": (503, headers, "")})
    with pytest.raises(FetchError, match="503"):
        fetch(server, "/")
    assert server.requests.count("/") == tries


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({"/": (302, {"Location": "/"}, "")}, "redirects"),
        ({"/": (302, {"Location": "file:///page.html"}, "")}, "only http"),
        ({"/": (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(20 * 2**20)))}, "size limit"),
        ({"/": (200, {"Content-Encoding": "gzip"}, b"not gzip")}, "damaged"),
        ({"/": (200, {"Content-Type": "image/png"}, "")}, "image/png"),
        ({"/": "ok", "/robots.txt": (500, {}, "")}, "robots"),
        ({"/": lambda _: threading.Event().wait(2)}, "timed out"),
    ],
)
def test_refusals_name_the_cause(site, pages, cause):
    with pytest.raises(FetchError, match=cause):
        fetch(site(pages), "/", timeout=0.5, retries=0)


def test_a_redirect_to_another_local_address_needs_leave(site):
    other = site({"/": "inner"})
    typed = site({"/": (302, {"Location": other.url}, "")})
    with pytest.raises(FetchError, match="--allow-private"):
        fetch(typed, "/")
    assert not other.requests
    assert fetch(typed, "/", allow_private=True).body == b"inner"


def test_which_addresses_are_public():
    private = (
        "127.0.0.1",
        "10.1.2.3",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "::1",
        "::ffff:10.0.0.1",
        "64:ff9b::7f00:1",
        "fe80::1%lo",
    )
    assert not any(map(is_public, private)) and is_public("93.184.216.34")


def test_gzip_is_read_whole_or_refused(site):
    zipped = {"Content-Encoding": "gzip"}
    server = site(
        {"/two": (200, zipped, gzip.compress(b"a") + gzip.compress(b"b")), "/cut": (200, zipped, gzip.compress(b"a" * 99)[:-9])}
    )
    assert fetch(server, "/two").body == b"ab"
    with pytest.raises(FetchError, match="cut short"):
        fetch(server, "/cut")


def test_the_timeout_covers_trickled_headers():
    def trickle():
        connection = listener.accept()[0]
        with connection, contextlib.suppress(OSError):
            connection.sendall(b"HTTP/1.1 200 OK\r\nX: ")
            while not threading.Event().wait(0.05):
                connection.sendall(b"x")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=trickle, daemon=True).start()
        with pytest.raises(FetchError, match="timed out"):
            fetch(types.SimpleNamespace(url=f"http://127.0.0.1:{listener.getsockname()[1]}"), "/", timeout=0.3)


@pytest.mark.parametrize("value", ["86400", "Fri, 31 Dec 9999 23:59:59 GMT"])
def test_retry_after_pauses_the_whole_host(site, value):
    server = site(
        {
            "/busy": (429, {"Retry-After": value}, ""),
            "/absurd": (503, {"Retry-After": "1 Jan 99999999999999999999 0:0 GMT"}, ""),
            "*": "ok",
        }
    )
    with Fetcher(Manners(delay=0)) as fetcher:
        fetcher.trust(server.url)
        for path, cause in (("/absurd", "503"), ("/busy", "429"), ("/other", "pause")):
            with pytest.raises(FetchError, match=cause):
                fetcher.get(server.url + path)
    assert "/other" not in server.requests


def test_a_redirect_may_set_a_cookie_or_be_in_cp1253(site):
    server = site(
        {"/": (302, {"Location": "/νέα".encode("cp1253").decode("latin-1"), "Set-Cookie": "seen=1"}, ""), "/%ED%DD%E1": "ok"}
    )
    assert fetch(server, "/").body == b"ok" and server.cookies[-1] == "seen=1"


def test_only_our_own_group_of_robots_applies(site):
    assert fetch(site({"/robots.txt": "User-agent: greek\nDisallow: /\n", "*": "ok"}), "/").body == b"ok"
    with pytest.raises(FetchError, match="forbids"):
        fetch(site({"/robots.txt": (203, {}, "User-agent: *\nAllow: /\nUser-agent: GreekURL/1\nDisallow: /\n"), "*": "ok"}), "/")


def test_an_unreachable_robots_file_is_tried_again(site, monkeypatch):
    monkeypatch.setattr("greekurl.fetching.fetcher.FAILURE_KEPT", -1)
    server = site({"/robots.txt": (500, {}, ""), "*": "ok"})
    with Fetcher(Manners(delay=0, retries=0)) as fetcher:
        fetcher.trust(server.url)
        with pytest.raises(FetchError, match="robots"):
            fetcher.get(server.url)
        server.pages["/robots.txt"] = ""
        assert fetcher.get(server.url).body == b"ok"


@pytest.mark.posix
def test_an_asctime_retry_after_is_in_gmt(site, pauses):
    answers = iter([(429, {"Retry-After": time.asctime(time.gmtime(time.time() + 31))}, ""), "ok"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EET-2")
        time.tzset()
        body = fetch(site({"/": lambda _: next(answers)}), "/").body
    time.tzset()
    assert body == b"ok" and round(max(pauses), -1) == 30


def test_robots_groups_and_escapes_are_read_as_the_rfc_says(site):
    robots = "User-agent: *\nCrawl-delay: 0\nUser-agent: other\nDisallow: /private\nDisallow: /%E1%EB\nDisallow: /μέλι\n"
    server = site({"/robots.txt": robots, "*": "ok"})
    assert fetch(server, "/%E2%EC").body == b"ok"
    for path in ("/private", "/%e1%eb", "/%CE%BC%CE%AD%CE%BB%CE%B9"):
        with pytest.raises(FetchError, match="robots"):
            fetch(server, path)
