"""Each job beside a peer, or beside the job that it builds on: `python -m eval.jobs_speed DATA [NAME…]`.

Each side gets a fresh process and one pass, after a first call on other input. A figure is the best of its rounds.
"""

import csv
import gzip
import json
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import greekurl
from eval.processes import measure_python
from eval.scoring import rows
from eval.tables import print_table

ROUNDS = 3
Run = tuple[Callable[[list], object], list]


def hosts(data: Path) -> list[str]:
    return gzip.decompress((data / "text" / "web-hosts.txt.gz").read_bytes()).decode().split()


def pages(data: Path) -> list[dict]:
    """Real pages with titles, each once."""
    sets = (f"{name}.{part}" for name in ("books", "shops", "pages") for part in ("train", "dev"))
    return list({row["url"]: row for name in sets for row in rows(data, name)}.values())


def each(call: Callable[[object], object]) -> Callable[[list], object]:
    return lambda items: deque(map(call, items), 0)


def many(call: Callable[[list], object]) -> Callable[[list], object]:
    return lambda items: deque(call(items), 0)


def command(*arguments: str) -> Callable[[list], object]:
    from greekurl.cli.main import main as cli

    def run(items: list) -> None:
        with tempfile.TemporaryDirectory() as folder:
            with (path := Path(folder, "in.csv")).open("w", encoding="utf-8", newline="") as file:
                table = [(row["url"], row["title"]) if isinstance(row, dict) else (row, "") for row in items]
                csv.writer(file).writerows([("url", "title"), *table])
            cli(
                [*arguments, str(path), "-o", f"{folder}/out.{'json' if 'evaluate' in arguments else 'csv'}"],
                standalone_mode=False,
            )

    return run


def moved(row: dict) -> str:
    return "https://new.gr/p/" + greekurl.slug(row["title"])


def trigrams(pairs: list) -> object:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sparse_dot_topn import sp_matmul_topn

    old, new = zip(*pairs, strict=True)
    vectoriser = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3))
    index = vectoriser.fit_transform(url.split("/", 3)[3] for url in new)
    return sp_matmul_topn(vectoriser.transform(url.split("/", 3)[3] for url in old), index.T.tocsr(), top_n=3)


def yake_of(html: bytes) -> object:
    import trafilatura
    import yake

    return yake.KeywordExtractor(lan="el", n=2, top=9).extract_keywords(trafilatura.extract(html) or "")


def page_text(html: bytes) -> object:
    from greekurl.pages.document import read_page
    from greekurl.pages.markup import parse_html

    return read_page(parse_html(html))


def slugify(title: str) -> str:
    from slugify import slugify

    return slugify(title)


def contender(name: str, data: Path) -> Run:
    queries = [json.loads(line)["query"] for line in (data / "trends.dev.jsonl").read_text("utf-8").splitlines()]
    files = sorted((data / "html-business").glob("*.html"))
    titles, real = [row["title"] for row in pages(data)], pages(data)

    def matcher() -> greekurl.Matcher:
        return greekurl.Matcher([(row["url"], row["title"]) for row in real])

    def asked() -> Run:
        (run := each(matcher().match))(queries)
        return run, queries

    def moves() -> list[tuple[str, str]]:
        return [(row["url"], moved(row)) for row in real]

    return {
        "extract_many": lambda: (many(greekurl.Extractor().extract_many), hosts(data)),
        "keywords_many": lambda: (many(greekurl.Extractor().keywords_many), hosts(data)),
        "classify_many": lambda: (many(greekurl.Classifier().classify_many), hosts(data)),
        "surface": lambda: (many(greekurl.Extractor(method="surface").keywords_many), hosts(data)),
        "hidden": lambda: (many(greekurl.Extractor(method="hidden").keywords_many), hosts(data)),
        "classify": lambda: (command("classify", "-i"), hosts(data)),
        "classify --by-site": lambda: (command("classify", "--by-site", "-i"), hosts(data)),
        "extract": lambda: (command("extract", "-i"), real),
        "evaluate": lambda: (command("evaluate"), real),
        "audit": lambda: (command("audit"), real),
        "summary": lambda: (command("summary", "-i"), real),
        "redirects": lambda: (lambda pairs: list(greekurl.redirects(*zip(*pairs, strict=True))), moves()),
        "trigrams": lambda: (trigrams, moves()),
        "Matcher.match": lambda: (each(matcher().match), queries),
        "Matcher.match, of words that it has met": asked,
        "slug": lambda: (each(greekurl.slug), titles),
        "python-slugify": lambda: (each(slugify), titles),
        "phrases": lambda: (each(greekurl.phrases), files),
        "phrases, only to find the page's text": lambda: (each(page_text), [path.read_bytes() for path in files]),
        "YAKE with trafilatura": lambda: (each(yake_of), [path.read_bytes() for path in files]),
        "extract, one at a time": lambda: (each(greekurl.extract), hosts(data)[:5000]),
        "classify, one at a time": lambda: (each(greekurl.classify), hosts(data)[:2000]),
        "transliterate": lambda: (each(greekurl.transliterate), [row["url"].rsplit("/")[-1].replace("-", " ") for row in real]),
        "keys": lambda: (each(greekurl.search_keys), titles),
    }[name]()


PAIRS = {
    "classify_many": "extract_many",
    "classify --by-site": "classify",
    "surface": "keywords_many",
    "hidden": "keywords_many",
    "evaluate": "extract",
    "audit": "extract",
    "summary": "extract",
    "redirects": "trigrams",
    "Matcher.match": "extract, one at a time",
    "Matcher.match, of words that it has met": "extract, one at a time",
    "slug": "python-slugify",
    "keys": "python-slugify",
    "transliterate": "python-slugify",
    "phrases": "YAKE with trafilatura",
    "phrases, only to find the page's text": "YAKE with trafilatura",
    "classify, one at a time": "extract, one at a time",
}


def one_pass(name: str, data: Path) -> float:
    run, items = contender(name, data)
    run(items[: (first := len(items) // 200 + 1)])
    start = time.perf_counter()
    run(items[first:])
    return 1e6 * (time.perf_counter() - start) / len(items[first:])


def main(data: Path, *names: str) -> None:
    code = "import sys, pathlib, eval.jobs_speed as own; print(own.one_pass(sys.argv[1], pathlib.Path(sys.argv[2])))"
    pairs, best = {name: PAIRS[name] for name in names or PAIRS}, dict[str, float]()
    for name in [*dict.fromkeys(name for pair in pairs.items() for name in pair)] * ROUNDS:
        best[name] = min(best.get(name, float("inf")), float(measure_python("-c", code, name, data).output[-1]))
    table = [(ours, best[ours], other, best[other], f"{best[ours] / best[other]:.2f}") for ours, other in pairs.items()]
    print_table(("job", "µs an item", "beside", "µs an item", "ratio"), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
