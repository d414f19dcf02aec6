"""Time and memory of the jobs that hold a whole site: `python -m eval.large_sites DATA`. It needs Linux and nginx."""

import csv
import random
import re
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from eval.processes import measure_command
from eval.scoring import rows
from eval.tables import print_table
from greekurl import slug
from greekurl.engine.engine import default_engine
from greekurl.redirecting.maps import redirect_map
from tests.servers import serving

PAGES, RULES, REQUESTS = 200_000, 100_000, 300


def _written(path: Path, header: Sequence[str], table: Iterable[Sequence[str]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *table])
    return path


def jobs(data: Path, folder: Path) -> None:
    """Each title is six words of real products, drawn by their frequency."""
    pick = random.Random(0)
    words = [word for row in rows(data, "shops.train") for word in re.findall(r"[^\W\d_]{3,}", row["title"])]
    ours, theirs = ({word: slug(word, scheme=scheme) for word in set(words)} for scheme in ("standard", "visual"))
    titles = [pick.choices(words, k=6) for _ in range(PAGES)]

    def urls(name: str, stem: str, spelled: dict[str, str]) -> Path:
        return _written(
            folder / name, ["url"], ([f"https://example.gr/{stem}{'-'.join(map(spelled.__getitem__, own))}"] for own in titles)
        )

    def queries(name: str, lead: str) -> Path:
        return _written(folder / name, ["query"], ([lead + " ".join(pick.sample(own, 3))] for own in titles[: PAGES // 2]))

    new = urls("new.csv", "p/", ours)
    crawl = ((f"https://example.gr/{'-'.join(map(ours.__getitem__, own))}", " ".join(own)) for own in titles[: PAGES // 2])
    commands = {
        "redirects, 200,000 against 200,000": ("redirects", urls("old.csv", "shop/", theirs), new),
        "match, 100,000 queries against 200,000 pages": ("match", queries("queries.csv", ""), new),
        "the same, when all share two words": (
            "match",
            queries("shared.csv", "γυναικεία παπούτσια "),
            urls("shoes.csv", "gynaikeia-papoutsia/", ours),
        ),
        "audit, 100,000 pages": ("audit", _written(folder / "crawl.csv", ["url", "title"], crawl)),
    }
    costs = ((name, measure_command(*command, "-f", "jsonl", "-o", "/dev/null")) for name, command in commands.items())
    print_table(("one core", "seconds", "peak MB"), ((name, cost.seconds, cost.megabytes) for name, cost in costs))


def large_maps() -> None:
    table = []
    for name, shape in (("paths", "/palio/selida-{}.html"), ("queries", "/index.php?route=product&product_id={}")):
        pairs = [(shape.format(number), f"/nea/{number}") for number in range(RULES)]
        text, start = redirect_map(default_engine(), pairs, ["/"], "nginx", []).text, time.perf_counter()
        with serving("nginx", text) as get:
            loaded = time.perf_counter()
            assert all(get(old) == (301, new) for old, new in random.Random(0).sample(pairs, REQUESTS))
            table.append((name, loaded - start, 1000 * (time.perf_counter() - loaded) / REQUESTS))
    print_table((f"{RULES:,} rules in nginx, on", "seconds to load", "ms a request"), table)


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        jobs(data, Path(folder))
    large_maps()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
