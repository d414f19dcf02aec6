import json
import socket
from urllib.parse import urlsplit

import httpx
import pytest

from greekurl import Extractor


@pytest.fixture
def client(inspector):
    with httpx.Client(base_url=inspector, trust_env=False, timeout=60) as opened:
        yield opened


def test_extract_gives_the_command_lines_records(client, run):
    urls = ["pamediakopes.gr", "http://[oops"]
    expected = list(map(json.loads, run("extract", "-f", "jsonl", "--alternatives", 2, *urls).stdout.splitlines()))
    assert client.post("/api/extract", json={"urls": urls, "alternatives": 2}).json() == {"results": expected}


def test_the_other_routes(client, site):
    assert client.post("/api/transliterate", json={"text": "kalhmera sas"}).json() == {"text": "καλημέρα σας"}
    assert client.post("/api/classify", json={"urls": ["pamediakopes.gr"]}).json()["results"][0]["category"] == "travel"
    assert client.post("/api/phrases", json={"html": "<p>red fox"}).json()["phrases"][0]["text"] == "red fox"
    server = site({})
    assert client.post("/api/phrases", json={"html": f"<frameset><frame src={server.url}></frameset>"}).json()["phrases"] == []
    assert not server.requests


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (json.dumps({"urls": ["a"] * 1001}), 413, "1000"),
        (json.dumps({"urls": ["a" * 16_000] * 20}), 413, "200,000"),
        (json.dumps({"urls": ["a" * 2_200_000]}), 413, "2,097,152"),
        ('{"urls": "a"}', 422, "urls"),
        ('{"urls": [], "metod": "best"}', 422, "metod"),
        ("{", 422, "JSON"),
    ],
    ids=range(6),
)
def test_bad_requests_get_clear_answers(client, body, status, cause):
    answer = client.post("/api/extract", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == status and cause in answer.json()["error"]


def test_a_lone_surrogate_is_read(client):
    answer = client.post("/api/extract", content='{"urls": ["/nea-\\ud800"]}', headers={"Content-Type": "application/json"})
    assert answer.json()["results"][0]["keywords"] == ["νέα"]


def test_an_unfinished_request_does_not_stall_the_others(client, inspector):
    with socket.create_connection(("127.0.0.1", urlsplit(inspector).port)) as slow:
        slow.sendall(b"POST /api/extract HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n{")
        assert client.post("/api/extract", json={"urls": []}).json() == {"results": []}


def test_another_sites_name_is_not_answered(client):
    assert client.get("/", headers={"Host": "rebound.example"}).status_code == 400


def test_the_openapi_description_is_whole(client):
    description = client.get("/openapi.json")
    assert {f"/api/{name}" for name in ("extract", "transliterate", "classify", "phrases")} <= set(description.json()["paths"])
    named = {piece.partition('"')[0] for piece in description.text.split("#/components/schemas/")[1:]}
    assert "Word" in named and named <= set(description.json()["components"]["schemas"])


def test_the_matching_routes(client):
    assert client.post("/api/keys", json={"texts": ["ΜΕΛΙ", "meli"]}).json() == {"keys": [["meli"], ["meli"]]}
    assert client.post("/api/slug", json={"texts": ["Ευχάριστα νέα"]}).json() == {"slugs": ["efcharista-nea"]}
    [answer] = client.post("/api/match", json={"queries": ["μέλι"], "urls": ["/meli", "/tsai"]}).json()["results"]
    assert [each["url"] for each in answer["matches"]] == ["/meli"]
    [row] = client.post("/api/audit", json={"rows": [["/meli-250gr", "Μέλι 450gr"]]}).json()["results"]
    assert [each["kind"] for each in row["findings"]] == ["numbers-differ"]
    assert client.post("/api/keys", json={"texts": ["a"] * 1001}).status_code == 413


def upload(client, route, content):
    return client.post(route, content=content, headers={"Content-Type": "application/octet-stream"})


def test_a_table_keeps_every_column_and_knows_its_numbers(client):
    table = upload(client, "/api/table", "Κλικ;URL;Note;Note;CTR\n1.234;/a;x;y;2,5%\n7;/b;;z;1%\n".encode()).json()
    assert table["rows"][0] == ["/a", "1.234", "x", "y", "2,5%"] and table["numbers"] == {"1": [1234, 7], "4": [2.5, 1]}
    assert upload(client, "/api/urls", b"url\n/a\n").json() == {"urls": ["/a"]}
    assert upload(client, "/api/table", b"/a\n" * 100_001).status_code == 413


@pytest.mark.parametrize("url", ["geros.gr", "mila-elefthera.gr/nea-metra", "/OKairosStinAthina-250gr", "politischios.gr"])
def test_pin_lines_give_the_reading_that_they_are_offered_for(client, tmp_path, url):
    for number, reading in list(enumerate(client.post("/api/inspect", json={"url": url}).json()["readings"]))[1:]:
        lines = client.post("/api/pin", json={"url": url, "reading": number}).json()["lines"]
        (tmp_path / "words.txt").write_text("\n".join(lines), "utf-8")
        read = Extractor(lexicon=tmp_path / "words.txt").extract(url).words
        assert [word.text for word in read] == [word["text"] for word in reading["words"]]
