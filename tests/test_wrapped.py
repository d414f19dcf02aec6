"""URLs as logs, mail and exports deliver them."""

import base64
import json

import pytest

from greekurl import Extractor, extract
from greekurl.engine.engine import default_engine
from greekurl.text.letters import fold

INNER = "https://kafes.gr/nea-metra"
ESCAPED = "https%3A%2F%2Fkafes.gr%2Fnea-metra"


def test_arrivals(project):
    for row in map(json.loads, (project / "tests/data/arrivals.jsonl").read_text(encoding="utf-8").splitlines()):
        found = [word.lower() for word in extract(row["url"]).keywords]
        assert set(found) >= {word.lower() for word in row["has"]}, row
        assert not set(map(fold, found)) & set(map(fold, row.get("never", ()))), row


@pytest.mark.parametrize(
    ("url", "target"),
    [
        (f"https://web.archive.org/web/20190615083000id_/{INNER}", INNER),
        ("web.archive.org/web/2019/kafes.gr/nea-metra", "kafes.gr/nea-metra"),
        (f"https://archive.ph/2020.01.02-030405/{INNER}", INNER),
        ("https://kafes-gr.cdn.ampproject.org/c/s/kafes.gr/nea-metra", "kafes.gr/nea-metra"),
        ("https://www.google.gr/amp/s/kafes.gr/nea-metra", "kafes.gr/nea-metra"),
        ("https://kafes-gr.translate.goog/nea-metra?_x_tr_sl=el&_x_tr_tl=en", INNER),
        (f"https://www.google.com.cy/url?sa=t&q=&url={ESCAPED}&usg=AOvVaw1", INNER),
        (f"https://lm.facebook.com/l.php?u={ESCAPED}&h=AT0", INNER),
        (f"https://eur01.safelinks.protection.outlook.com/?url={ESCAPED}&data=05", INNER),
        ("https://urldefense.proofpoint.com/v2/url?u=https-3A__kafes.gr_nea-2Dmetra&d=DwM", INNER),
        (f"https://urldefense.com/v3/__{INNER}__;!!abc$", INNER),
        (f"https://r.search.yahoo.com/_ylt=A0/RV=2/RU={ESCAPED}/RK=2/RS=x", INNER),
        (f"https://www.bing.com/ck/a?!&&p=1&u=a1{base64.urlsafe_b64encode(INNER.encode()).decode().rstrip('=')}&ntb=1", INNER),
        (f"https://l.facebook.com/l.php?u=https%3A%2F%2Fwww.google.com%2Furl%3Fq%3D{ESCAPED.replace('%', '%25')}", INNER),
        ("https://vk.com/away.php?to=kafes.gr/nea-metra", "kafes.gr/nea-metra"),
        ("https://forum.gr/out?url=kafes.gr/nea-metra", "kafes.gr/nea-metra"),
        ("hxxps[:]//kafes[.]gr/nea-metra", INNER),
        ("gr,kafes)/nea-metra", "kafes.gr/nea-metra"),
        ("sc-domain:kafes.gr/nea-metra", "kafes.gr/nea-metra"),
        (f"[Νέα]({INNER})", INNER),
        (f"(«{INNER}»),", INNER),
        ("https:/kafes.gr/nea-metra", INNER),
        ("https:\\/\\/kafes.gr\\/nea-metra", INNER),
    ],
)
def test_the_inner_url_is_read_and_reported(url, target):
    result = extract(url)
    assert (result.target, result.keywords) == (target, ("καφές", "νέα", "μέτρα"))
    assert "bing" in url or [url[word.start : word.end] for word in result.words] == ["kafes", "nea", "metra"]


@pytest.mark.parametrize(
    "url",
    [
        INNER,
        f" {INNER}\n",
        "https://www.google.gr/search?q=kafes",
        "web.archive.org/about",
        "a.gr/wiki/Kafes_(rofima)",
        f"a.gr/login?next={ESCAPED}",
    ],
)
def test_an_ordinary_url_has_no_target(url):
    assert extract(url).target is None


@pytest.mark.parametrize(
    "path", ["%B6%EC%E5%F3%E7", "%A2%EC%E5%F3%E7", "Î¬Î¼ÎµÏƒÎ·", "%C3%8E%C2%AC%C3%8E%C2%BC%C3%8E%C2%B5%C3%8F%C6%92%C3%8E%C2%B7"]
)
def test_old_and_misread_encodings(path):
    [word] = extract("/" + path).words
    assert (word.text, word.start, word.end) == ("άμεση", 1, len(path) + 1)


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("kalimera.com.do", "kalimera.com.do"),
        ("login.do", ""),
        ("a.www.ck", "www.ck"),
        ("a.b.c.ck", "b.c.ck"),
        ("a.city.kobe.jp", "city.kobe.jp"),
    ],
)
def test_the_public_suffix_list(url, site):
    assert default_engine().split(url).site == site


@pytest.mark.parametrize(
    ("url", "document"),
    [
        ("/recipe/giouvarlakia/", "γιουβαρλάκια"),
        ("/kafes/p/123", "καφές"),
        ("/nea/kairos/index.html", "καιρός"),
        ("/nea/kairos/5f4dcc3b5aa765d6/amp", "καιρός"),
    ],
)
def test_the_document_is_the_last_segment_with_words(url, document):
    assert Extractor(parts="document").keywords(url) == [document]
