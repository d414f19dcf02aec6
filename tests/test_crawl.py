import threading

import pytest

from greekurl.engine.engine import default_engine
from greekurl.topics.crawl_store import CrawlStore
from greekurl.topics.crawler import priority
from greekurl.topics.query import TopicQuery, content_lemmas

READER = default_engine()

FAR = "<br>" * 6


def stored(folder):
    return ["/" + page.url.split("/", 3)[3] for page in CrawlStore(folder).pages()]


@pytest.fixture
def crawl(run, tmp_path):
    def go(server, *arguments, pages=50):
        run("crawl", server.url, "--topic", "ποδόσφαιρο", "--max-pages", pages, "--delay", 0, "-o", "out", *arguments)
        return stored(tmp_path / "out")

    return go


def test_the_papers_priority_and_the_page_with_one_link():
    assert priority(0.5, 100, 0.2) == pytest.approx(0.3 * 0.5 / 4.60517 + 0.7 * 0.2)
    assert priority(0.5, 1, 0) == pytest.approx(0.15)


def test_relevance_uses_lemmas_proximity_weights_and_greeklish():
    near, far = "των αλλαγών στις κλιματικές ζώνες", "κλιματική ζώνη, νερό, ήλιος, βροχή, αλλαγή"
    for query in (TopicQuery(READER, "κλιματική αλλαγή"), TopicQuery(READER, "klimatiki allagi")):
        assert (
            query.relevance(content_lemmas(READER, near))
            > query.relevance(content_lemmas(READER, far))
            > query.relevance(content_lemmas(READER, "νερό"))
            == 0
        )
    weighted = TopicQuery(READER, "νερό^3, ήλιος")
    assert weighted.relevance(content_lemmas(READER, "νερό")) > weighted.relevance(content_lemmas(READER, "ήλιος"))


@pytest.mark.parametrize(
    "link",
    [
        "<a href=/b>Ποδόσφαιρο</a>",
        "Νέα του ποδοσφαίρου <a href=/b>εδώ</a>",
        "<a href=/b?t=nea-gia-to-podosfairo><img src=i.png></a>",
    ],
)
def test_the_promising_link_is_fetched_first(crawl, site, link):
    server = site({"/": f"<a href=/a>Συνταγές</a>{FAR}{link}", "*": lambda path: path})
    assert crawl(server, pages=2)[1].startswith("/b")


def test_scope_is_one_link_away_and_private_hosts_need_leave(crawl, site):
    away = site({"/one": "<a href=/two>x</a>", "/two": "two"})
    home = site({"/": f"<a href={away.url}/one>x</a><a href=mailto:a@b.gr>m</a><a href=/a.pdf>p</a>"})
    assert crawl(home) == ["/"] and not away.requests
    assert crawl(home, "--allow-private") == ["/", "/one"]


@pytest.mark.parametrize(
    "trap",
    [
        lambda path: f"{path} <a href=/events?month={len(path) + hash(path) % 10**6}>next</a>",
        lambda path: f"{path} <a href={path.rstrip('/')}/x/>deeper</a>",
        lambda path: f"{path} <a href='{path}{'&' if '?' in path else '?'}p=1&utm_id={len(path)}'>again</a>",
    ],
)
def test_traps_end(crawl, site, trap):
    assert len(crawl(site({"*": trap}), "--max-depth", 100)) <= 13


def test_depth_and_time_limits(crawl, site):
    server = site({"*": lambda path: f"<a href=/{path[1:]}a>x</a>"})
    assert crawl(server, "--max-seconds", 0) == []
    assert crawl(server, "--max-depth", 2) == ["/", "/a", "/aa"]


def test_a_killed_crawl_resumes_with_no_page_lost_or_doubled(crawl, run, site, spawn, tmp_path):
    reached, killed = threading.Event(), threading.Event()

    def page(path):
        if path == "/5":
            reached.set()
            killed.wait(30)
        return path + "".join(f"<a href=/{n}>x</a>" for n in range(10))

    server = site({"*": page})
    process = spawn("crawl", server.url, "--topic", "ποδόσφαιρο", "--max-pages", 50, "--delay", 0, "-o", tmp_path / "out")
    assert reached.wait(30)
    process.kill()
    process.wait()
    killed.set()
    assert sorted(crawl(server)) == ["/", *(f"/{n}" for n in range(10))] and server.requests.count("/4") == 1
    assert "another folder" in run("crawl", server.url, "--topic", "άλλο θέμα", "--max-pages", 1, "-o", "out", status=2).stderr


def test_a_link_is_fetched_as_it_was_written_and_only_once(crawl, site):
    links = ("/a?sid=1", "/a?sid=2", "/b?t[]=2&t[]=1", "/c?y=1&x=2&utm_source=z", "/c?x=2&y=1")
    server = site({"/": "".join(f'<a href="{link}">x</a>' for link in links), "*": lambda path: path})
    crawl(server)
    assert sorted(path.replace("%5B%5D", "[]") for path in server.requests[2:]) == sorted(links[:4])


def test_robots_marks_and_meta_refresh_are_honoured(crawl, site):
    pages = {
        "/": "<a rel=nofollow href=/no>x</a><a href=/meta>x</a><a href=/header>x</a><a href=/old>x</a><a href=/unlisted>x</a>",
        "/meta": "<meta name=robots content='index, nofollow'>meta<a href=/no>x</a>",
        "/header": (200, {"X-Robots-Tag": "nofollow, max-image-preview:large"}, "header<a href=/no>x</a>"),
        "/old": "<meta http-equiv=refresh content='0; URL=/new'>",
        "/unlisted": "<meta name=robots content=noindex><a href=/listed>x</a>",
    }
    server = site({**pages, "*": lambda path: path})
    assert sorted(crawl(server)) == ["/", "/header", "/listed", "/meta", "/new"] and "/no" not in server.requests
