"""Every command, function and route, on a small input and a large one: `python -m eval.interfaces DATA [NAME…]`.

A command's time includes its start. A function gets a fresh process, and a route a server that has only just started. There the
small input is timed after one other call, which loads the models.
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import greekurl
from eval.jobs_speed import hosts, moved, pages
from eval.processes import measure_command, measure_python
from eval.scoring import rows
from eval.tables import print_table
from greekurl.classifying.taxonomy import category_of_label
from greekurl.cli.main import COMMANDS

SMALL, LARGE, LARGE_BATCH = 10, 10_000, 1000  # rows. Most routes take no more than the last
PAGES = {SMALL: 1, LARGE: 49}
CRAWLED = {SMALL: 10, LARGE: 500}


class Input:
    """Real rows of one size. The small input and the large one share none."""

    def __init__(self, data: Path, size: int, first: int | None = None) -> None:
        own = slice(start := SMALL * (size > SMALL) if first is None else first, start + size)
        self.size, real = size, pages(data)[own]
        self.hosts, self.urls, self.titles = hosts(data)[own], [row["url"] for row in real], [row["title"] for row in real]
        self.moved, self.texts = list(map(moved, real)), [url.rsplit("/")[-1].replace("-", " ") for url in self.urls]
        self.queries = [" ".join(title.split()[1:4]) or title for title in self.titles]
        self.files = sorted((data / "html-business").glob("*.html"))[-PAGES.get(size, 1) :]
        category = category_of_label()
        labelled = [(row["url"], category[row["label"]]) for row in rows(data, "web.train") if row["label"] in category]
        self.labelled = labelled[: max(size, 100)]


def _write_files(given: Input, folder: Path) -> None:
    for name in ("hosts", "urls", "titles", "moved", "texts", "queries"):
        (folder / f"{name}.txt").write_text("\n".join(getattr(given, name)), "utf-8")
    tables = {
        "crawl": [("url", "title"), *zip(given.urls, given.titles, strict=True)],
        "labelled": [("url", "category"), *given.labelled],
    }
    for name, table in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(table)
    # Made pages, whose links lead only to each other.
    (folder / "site").mkdir()
    for number in range(count := CRAWLED[given.size]):
        links = "".join(f'<a href="/{each % count}.html">{each}</a>' for each in range(5 * number + 1, 5 * number + 6))
        text = "".join(f"<p>{escape(title)}</p>" for title in given.titles[number::count])
        (folder / "site" / f"{number}.html").write_text(f'<meta charset="utf-8"><p>βιβλίο</p>{text}{links}', "utf-8")


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def commands(given: Input, names: Sequence[str]) -> Iterator[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as name:
        _write_files(given, folder := Path(name))
        site = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder / "site"))
        threading.Thread(target=site.serve_forever, daemon=True).start()
        lines = {
            "extract": "extract -i @urls.txt -o @out.csv",
            "extract --memo": "extract -i @urls.txt --memo @memo.sqlite -o @out.csv",
            "summary": "summary -i @urls.txt -o @out.csv",
            "inspect": " ".join(["inspect", *given.hosts[: given.size // 10]]),
            "transliterate": "transliterate -i @texts.txt",
            "classify": "classify -i @hosts.txt -o @out.csv",
            "classify --by-site": "classify --by-site -i @hosts.txt -o @out.csv",
            "categories": "categories -o @out.csv",
            "train": "train @labelled.csv -o @model.json",
            "classify --model": "classify --model @model.json -i @hosts.txt -o @out.csv",
            "redirects": "redirects @urls.txt @moved.txt -o @out.csv",
            "match": "match @queries.txt @crawl.csv -o @out.csv",
            "audit": "audit @crawl.csv -o @out.csv",
            "slug": "slug -i @titles.txt",
            "keys": "keys -i @titles.txt",
            "evaluate": "evaluate @crawl.csv -o @out.json",
            "phrases": " ".join(["phrases", *map(str, given.files)]),
            "crawl": f"crawl http://127.0.0.1:{site.server_port}/0.html --topic βιβλίο --delay 0 --max-pages 500 -o @crawled",
            "topics build": "topics build @crawled --relevance 0 -o @list.json",
            "topics suggest": "topics suggest @list.json viv",
            "topics clusters": "topics clusters @list.json",
            "topics compare": "topics compare @list.json @list.json",
            "topics export": "topics export @list.json -o @out.csv",
            "memo export": "memo export @memo.sqlite -o @out.csv",
            "memo stats": "memo stats @memo.sqlite",
            "build": "build --text @titles.txt --titles @crawl.csv -o @mine",
            "completion": "completion bash",
        }
        assert {line.split()[0] for line in lines} | {"serve"} == set(COMMANDS)
        for label in (label for label in lines if not names or label.split()[0] in names):
            yield label, measure_command(*(part.replace("@", f"{folder}/") for part in lines[label].split())).seconds
        site.shutdown()
        site.server_close()


def _in_sql(given: Input) -> object:
    import duckdb

    greekurl.register(connection := duckdb.connect())
    return connection.sql(
        "SELECT greekurl_keywords(u), greekurl_category(u) FROM unnest(?) t(u)", params=[given.hosts]
    ).fetchall()


def _frame(given: Input) -> object:
    import pandas

    return pandas.DataFrame({"url": given.urls})


def _on_dask(given: Input) -> object:
    import dask.dataframe

    return greekurl.map_dask(dask.dataframe.from_pandas(_frame(given), 2)).compute()


FUNCTIONS: dict[str, Callable[[Input], object]] = {
    "extract": lambda given: map(greekurl.extract, given.urls),
    "keywords": lambda given: map(greekurl.keywords, given.urls),
    "Extractor.extract_many": lambda given: greekurl.Extractor().extract_many(given.urls),
    "Extractor.keywords_many": lambda given: greekurl.Extractor().keywords_many(given.urls),
    "Extractor.extract_arrow": lambda given: greekurl.Extractor().extract_arrow(_frame(given).url),
    "classify": lambda given: map(greekurl.classify, given.hosts),
    "Classifier.classify_many": lambda given: greekurl.Classifier().classify_many(given.hosts),
    "Classifier.classify_arrow": lambda given: greekurl.Classifier().classify_arrow(_frame(given).url),
    "Classifier.classify_sites": lambda given: greekurl.Classifier().classify_sites(given.hosts),
    "transliterate": lambda given: map(greekurl.transliterate, given.texts),
    "search_keys": lambda given: map(greekurl.search_keys, given.titles),
    "slug": lambda given: map(greekurl.slug, given.titles),
    "Matcher": lambda given: map(greekurl.Matcher(zip(given.urls, given.titles, strict=True)).match, given.queries),
    "audit": lambda given: greekurl.audit(zip(given.urls, given.titles, strict=True)),
    "redirects": lambda given: greekurl.redirects(given.urls, given.moved),
    "phrases": lambda given: map(greekurl.phrases, given.files),
    "map_pandas": lambda given: greekurl.map_pandas(_frame(given)),
    "map_dask": _on_dask,
    "register": _in_sql,
    "UrlFeatures": lambda given: greekurl.UrlFeatures().fit_transform(given.urls),
}


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    if isinstance(result := work(), Iterator):
        deque(result, 0)
    return time.perf_counter() - start


def time_function(name: str, data: Path) -> None:
    inputs = Input(data, SMALL, SMALL + LARGE), Input(data, SMALL), Input(data, LARGE)
    print(*[_seconds(partial(FUNCTIONS[name], given)) for given in inputs][1:])


@contextmanager
def _served() -> Iterator[Callable[[str, object], bytes]]:
    with subprocess.Popen([sys.executable, "-m", "greekurl", "serve", "--port", "0"], stderr=subprocess.PIPE) as server:

        def ask(path: str, body: object = None) -> bytes:
            kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
            content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
            with build_opener(ProxyHandler({})).open(Request(address + path, content, {"Content-Type": kind})) as answer:
                return answer.read()

        try:
            address = re.search(r"http://[\d.:]+", server.stderr.readline().decode())[0]
            yield ask
        finally:
            server.terminate()


def _requests(given: Input, answers: dict[str, bytes]) -> Iterator[tuple[str, object]]:
    """Some take what an earlier one gave."""
    few, crawl = slice(LARGE_BATCH), list(zip(given.urls, given.titles, strict=True))
    yield from ((name, "\n".join(given.urls).encode()) for name in ("urls", "table"))
    yield from ((name, {"urls": given.urls[few]}) for name in ("extract", "digest"))
    yield from ((name, {"texts": given.titles[few]}) for name in ("keys", "slug"))
    yield "classify", {"urls": given.hosts[few]}
    yield "sites", {"urls": given.hosts}
    yield "inspect", {"url": (url := max(given.urls, key=len) if given.size > SMALL else given.hosts[0])}
    yield "pin", {"url": url, "reading": 0}
    yield "transliterate", {"text": "\n".join(given.texts[few])}
    yield "phrases", {"html": max(given.files, key=lambda path: path.stat().st_size).read_text("utf-8", "replace")}
    yield "audit", {"rows": crawl}
    yield "report", {"results": json.loads(answers["audit"])["results"]}
    yield "match", {"queries": given.queries, "urls": given.urls, "titles": given.titles}
    yield "migration", {"old": list(zip(given.urls)), "new": list(zip(given.moved))}
    yield "map", {"results": json.loads(answers["migration"])["results"], "live": given.moved, "format": "xlsx"}
    yield "redirects", {"pairs": list(zip(given.urls, given.moved, strict=True)), "live": given.moved, "server": "nginx"}
    yield "export", {"columns": ["url", "title"], "rows": crawl, "format": "xlsx"}
    yield from (("models", None), ("progress?run=1", None))


def routes(inputs: Sequence[Input]) -> dict[str, list[float]]:
    answers, seconds = dict[str, bytes](), dict[str, list[float]]()
    with _served() as ask:
        for given in inputs:
            for name, body in _requests(given, answers):
                start, answers[name] = time.perf_counter(), ask(f"/api/{name}", body)
                seconds.setdefault(re.sub("[?].*", "", f"/api/{name}"), []).append(time.perf_counter() - start)
        assert seconds.keys() == json.loads(ask("/openapi.json"))["paths"].keys()
    return {name: own[1:] for name, own in seconds.items()}


def main(data: Path, *names: str) -> None:
    """`names` are commands, or `functions` or `routes`."""
    assert {name for name in greekurl.__all__ if name.islower()} <= FUNCTIONS.keys()
    small, large = Input(data, SMALL), Input(data, LARGE)

    def show(kind: str, seconds: dict[str, Sequence[float]]) -> None:
        table = [(name, *(f"{1000 * each:,.{int(each < 0.01)}f}" for each in own)) for name, own in seconds.items()]
        print_table((kind, "small, ms", "large, ms"), table)

    if timed := dict(commands(small, names)):
        show("command", {name: (timed[name], took) for name, took in commands(large, names)})
    if not names or "functions" in names:
        code = "import sys, pathlib, eval.interfaces as own; own.time_function(sys.argv[1], pathlib.Path(sys.argv[2]))"
        show("function", {name: list(map(float, measure_python("-c", code, name, data).output)) for name in FUNCTIONS})
    if not names or "routes" in names:
        show("route", routes([Input(data, SMALL, SMALL + LARGE), small, large]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
