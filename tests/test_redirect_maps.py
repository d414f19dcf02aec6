import random
from urllib.parse import urlsplit

import pytest
from ada_url import URL
from servers import INSTALLED, serving

from greekurl.engine.engine import default_engine
from greekurl.redirecting.maps import MAP_FORMATS, redirect_map
from greekurl.redirecting.rules import plan_of

SITE = "https://example.gr"
LONG = "/" + "μ" * 130
servers = pytest.mark.parametrize(
    "format", [pytest.param(name, marks=pytest.mark.skipif(not path, reason="not installed")) for name, path in INSTALLED.items()]
)


def written(pairs, live, format):
    return redirect_map(default_engine(), pairs, live, format, [])


def as_sent(url):
    parsed = URL(url)
    return parsed.pathname + parsed.search, parsed.host


@servers
def test_rules_catch_what_browsers_send_and_nothing_live(format):
    caught = {
        "/old/tsai_vounou.html?fbclid=AbC123": ["/old/tsai_vounou.html", "/old/tsai_vounou.html?gclid=1"],
        "/product.asp?name=ladi-elias&c=2": ["/product.asp?c=2&gclid=X1&name=ladi-elias"],
        "/meli%2Cthymari?id=1": ["/meli%2Cthymari?id=1"],
        "/meli[1]?id=1": ["/meli[1]?id=1"],
        "/filter?f=a|b": ["/filter?f=a|b"],
        "/syntages/index.html": ["/syntages/index.html"],
        "/index.php?id=7": ["/index.php?id=7"],
        "/Syntages?id=1": ["/Syntages?id=1"],
        '/"; return 200 $host': ["/%22;%20return%20200%20$host"],
        **({LONG: [as_sent(SITE + LONG)[0]], "/a%2Fb": ["/a%2Fb"]} if format != "htaccess" else {}),
    }
    pairs = [(SITE + old, f"{SITE}/new;{number}$1") for number, old in enumerate(caught)]
    pairs += [
        ("https://web.archive.org/web/2019/https://example.gr/palio", SITE + "/"),
        ("https://shop.example.gr/meli", SITE + "/meli"),
    ]
    made = written(pairs, [SITE + ":443/meli", SITE + "/syntages/", SITE + "/"], format)
    assert made.left_out == []
    with serving(format, made.text, ["meli", "syntages/index.html"]) as get:
        for number, requests in enumerate(caught.values()):
            for request in requests:
                (status, target), passed = get(request), "?gclid=1" * request.endswith("html?gclid=1")
                assert (status, target and target.replace("%24", "$")) == (301, f"{SITE}/new;{number}$1" + passed), request
        assert (get("/palio"), get("/meli", "shop.example.gr")) == ((301, SITE + "/"), (301, SITE + "/meli"))
        assert [get(live)[0] for live in ("/meli", "/syntages/", "/", "/?utm_source=a")] == [200] * 4
        assert {get(other)[0] for other in ("/product.asp?name=allo", "/syntages?id=1", as_sent(SITE + LONG[:100])[0])} != {301}


def odd_url(pick):
    pieces = [
        "meli",
        "Meli",
        "μέλι",
        "%CE%BC",
        "a b",
        "a+b",
        "x,y",
        "%2C",
        "[1]",
        "$1",
        "a;b",
        "it's",
        "(2)",
        "index.html",
        "%25",
    ]
    path = "/".join(pick.choices(pieces, k=pick.randint(1, 2))) + pick.choice(("", "", "/"))
    query = "&".join(
        pick.sample(["id=1", "id=2", "q=μέλι", "q=%CE%BC", "f=a|b", "p=", "utm_source=x"], pick.choice((0, 0, 1, 2)))
    )
    return f"https://{pick.choice(('example.gr', 'example.gr', 'shop.example.gr'))}/{path}" + "?" * bool(query) + query


@servers
@pytest.mark.parametrize("seed", range(4))
def test_no_map_has_a_loop_a_chain_or_a_rule_on_a_live_page(format, seed):
    pick = random.Random(seed)
    live, old = ([odd_url(pick) for _ in range(count)] for count in (40, 120))
    pairs = [(url, pick.choice(pick.choice((live, live, live, old)))) for url in dict.fromkeys(old)]
    made = written(pairs, live, format)
    left_out = {url for url, _ in made.left_out}
    assert made.rules > 60
    with serving(format, made.text) as get:
        assert [url for url in live if get(*as_sent(url))[0] == 301] == []
        for url in (url for url, _ in pairs if url not in left_out):
            status, target = get(*as_sent(url))
            assert status == 301 and urlsplit(target).netloc, url
            assert get(*as_sent(target))[0] != 301, url


@pytest.mark.parametrize(
    ("old", "format", "cause"),
    [
        ("/#!/meli", "nginx", "fragment"),
        ("/meli", "apache", "still live"),
        ("/a?id=1", "_redirects", "query"),
        ("/a?id=1", "cloudflare", "query"),
        ("/MELI/", "wordpress", "live page"),
        ("/cart/a", "shopify", "reserves"),
    ],
)
def test_a_row_that_cannot_be_a_rule_is_named(old, format, cause):
    made = written([(SITE + old, SITE + "/tsai")], [SITE + "/tsai", SITE + "/meli"], format)
    assert made.rules == 0 and cause in made.left_out[0][1]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("wordpress", "source,target,regex,code\n/palio,https://example.gr/neo,0,301\n"),
        ("shopify", "Redirect from,Redirect to\n/palio,https://example.gr/neo\n"),
        ("cloudflare", "example.gr/palio,https://example.gr/neo,301,TRUE\n"),
        ("_redirects", "/palio https://example.gr/neo 301\n"),
    ],
)
def test_hosted_formats(format, text):
    assert written([(SITE + "/palio", SITE + "/neo")], [], format).text == text


@servers
def test_a_session_a_visitors_query_and_a_page_that_is_gone(format):
    pairs = [("/meli.jsp", "/meli"), ("/meli.jsp;jsessionid=8A70", "/meli"), ("/(S(x1))/a.aspx", "/a?x=1"), ("/palio", None)]
    with serving(format, written([(SITE + old, new and SITE + new) for old, new in pairs], [], format).text, []) as get:
        for request in ("/meli.jsp", "/meli.jsp;jsessionid=8A70", "/meli.jsp;jsessionid=FF"):
            assert get(request) == (301, SITE + "/meli")
        assert get("/meli.jsp?utm_source=a&gclid=%CE%B1") == (301, SITE + "/meli?utm_source=a&gclid=%CE%B1")
        assert (get("/(S(zz))/a.aspx?gclid=1"), get("/a.aspx")) == ((301, SITE + "/a?x=1&gclid=1"), (301, SITE + "/a?x=1"))
        assert get("/palio")[0] == 410


@pytest.mark.parametrize("format", MAP_FORMATS)
def test_no_password_reaches_a_map(format):
    made = written(
        [("https://a:secret@example.gr/palio", "https://dev:secret@example.gr/b"), ("https://a:secret@example.gr/#!/c", "/d")],
        [],
        format,
    )
    assert made.rules == 1 and "secret" not in repr(made)


@pytest.mark.parametrize(
    ("format", "olds", "rules"),
    [
        ("_redirects", ["/Palio", "/palio", "/palio/", "/%ce%b1", "/%CE%B1"], 5),
        ("cloudflare", ["/palio", "https://www.example.gr/palio", "http://example.gr/palio"], 2),
        ("wordpress", ["/palio", "/Palio/", "/palio?utm_source=a"], 2),
        ("wordpress", ["/%EC%DD%EB%E9"], 0),
        ("shopify", ["/a/b", "/tools/c", "/community/d", "/collections/vendors", "/collections/types", "/tools-e"], 1),
    ],
)
def test_a_platform_gets_a_row_for_each_url_that_it_tells_apart_and_the_count_is_the_files(format, olds, rules):
    made = written([(old if "//" in old else SITE + old, SITE + "/neo") for old in olds], [], format)
    assert made.rules == rules == made.text.count("/neo")


def test_the_rules_that_cloudflare_pages_ignores_are_named():
    made = written([(f"/a{number}", "/neo") for number in range(2002)], [], "_redirects")
    assert made.rules == 2002 and [note.split()[-1] for note in made.notes] == ["/a2000", "/a2001"]


def test_a_rule_on_some_facets_leaves_the_pages_with_more():
    urls = ["/c?" + "&".join(f"f{bit}=1" for bit in range(10) if number >> bit & 1) for number in range(1, 1024)]
    rules = plan_of(default_engine(), [(url, "/neo") for url in urls], []).rules
    assert all(len(rule.old.parameters) + len(rule.excluded) == 10 for rule in rules) and len(rules) == 1023
