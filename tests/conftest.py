import re
import subprocess
import sys
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from greekurl.building.model_folder import write_model_folder
from greekurl.building.rules import read_rules
from greekurl.building.tables import Tables
from greekurl.cli.main import main
from greekurl.model.entries import Entry

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")

PROJECT = Path(__file__).parent.parent
SMALL_LEXICON = (
    "γάτα γάτος γράμμα γράμματα γέρος γερός καιρός κερί μήλα μίλα ουρά ώρα χώρα μπάλα άλλα αλλά αυτό θέα ξένος τα το η"
)


@pytest.fixture(scope="session")
def project():
    return PROJECT


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=None, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def spawn():
    """Starts a command as a process of its own."""
    started = []

    def start(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        started.append(subprocess.Popen([sys.executable, "-m", "greekurl", *map(str, arguments)], **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    greek = {word: Entry(word, 8.0, word) for word in SMALL_LEXICON.split()}
    english = {word: Entry(word, 8.0, word) for word in ("cat", "gram", "hero")}
    write_model_folder(Tables(greek, english, Counter({("το", "γράμμα"): 5})), read_rules(PROJECT / "rules"), ["gata"], folder)
    return folder


class Site(ThreadingHTTPServer):
    """`pages` maps a path to a body, to (status, headers, body), or to a function of the path that gives either."""

    def __init__(self, pages):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.requests, self.agents, self.cookies = pages, [], set(), []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, *_):
        pass  # clients hang up on purpose


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(self.path)
        site.cookies.append(self.headers["Cookie"])
        site.agents.add(self.headers["User-Agent"])
        answer = site.pages.get(self.path, site.pages.get("*") if self.path != "/robots.txt" else None)
        answer = answer(self.path) if callable(answer) else answer
        status, headers, body = answer if isinstance(answer, tuple) else (404, {}, "") if answer is None else (200, {}, answer)
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    started = []

    def start(pages):
        started.append(Site(pages))
        threading.Thread(target=started[-1].serve_forever, args=(0.01,), daemon=True).start()
        return started[-1]

    yield start
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def inspector(spawn):
    """The address of a running `greekurl serve`."""
    return re.search(r"http://[\d.:]+", spawn("serve", "--port", 0).stderr.readline().decode())[0]
