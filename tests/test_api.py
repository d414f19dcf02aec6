import json
import socket
from urllib.parse import urlsplit

import httpx
import pytest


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
