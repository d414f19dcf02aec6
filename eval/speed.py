"""Speed beside an English splitter, and how it scales: `python -m eval.speed DATA`."""

import random
import re
import sys
import tempfile
import time
from collections import deque
from itertools import product
from pathlib import Path

from eval import interfaces, jobs_speed
from eval.jobs_speed import hosts
from eval.processes import measure_command, measure_python
from eval.scoring import rows
from eval.tables import print_table
from greekurl import Classifier, Extractor

ROUNDS = 7
# Each contender gets a fresh process and one pass. Loading is start-up, which is measured apart.
_FRESH = """
import re, sys, time
urls = open(sys.argv[1], encoding="utf-8").read().splitlines()
runs = [run for url in urls for run in re.findall("[a-z]+", re.sub(r"^https?://(www\\.)?|\\.gr\\b", "", url.lower()))]
{}
start = time.perf_counter()
for _ in results: pass
print(time.perf_counter() - start)
"""
CONTENDERS = {
    "instant-segment": "from eval.baselines import instant_segmenter; results = map(instant_segmenter(), runs)",
    "keywords_many": "import greekurl; results = greekurl.Extractor().keywords_many(urls)",
    "extract_arrow": "import greekurl, pyarrow; read = greekurl.Extractor().extract_arrow; read(pyarrow.array(['a']));"
    " results = map(read, [pyarrow.array(urls)])",
    "extract_many": "import greekurl; results = greekurl.Extractor().extract_many(urls)",
    "classify_many": "import greekurl; results = greekurl.Classifier().classify_many(urls)",
}
SITES = 1_000_000
KINDS = {"with a Greek word": True, "with none": False}


def microseconds(setup: str, urls: list[str], folder: Path) -> float:
    (folder / "urls.txt").write_text("\n".join(urls), encoding="utf-8")
    return 1e6 * float(measure_python("-c", _FRESH.format(setup), folder / "urls.txt").output[0]) / len(urls)


def against_peers(sets: dict[str, list[str]], folder: Path) -> None:
    """The peers get a URL's letter runs, without its scheme and suffix. Each figure is the best of several rounds."""
    best = {name: [float("inf")] * len(sets) for name in CONTENDERS}
    for column, urls in enumerate(sets.values()):
        for _, (name, setup) in product(range(ROUNDS), CONTENDERS.items()):
            best[name][column] = min(best[name][column], microseconds(setup, urls, folder))
    table = (
        (name, *(f"{took:.1f} ({took / peer:.2f}×)" for took, peer in zip(row, best["instant-segment"], strict=True)))
        for name, row in best.items()
    )
    ratios = [f"{ours / plain:.1f}" for ours, plain in zip(best["classify_many"], best["extract_many"], strict=True)]
    heads = ("µs a URL (× instant-segment)", *(f"{len(urls):,} {name} URLs" for name, urls in sets.items()))
    print_table(heads, [*table, ("classify_many ÷ extract_many", *ratios)])


def made_urls(pages: list[str], size: int) -> list[str]:
    """Distinct URLs of real tokens. Each host is new, so the memo keeps missing and must stay bounded."""
    pick, tokens = random.Random(0), [token for url in pages for token in re.findall("[a-z]{2,}", url.split("/", 3)[3])]
    return [f"https://{''.join(pick.choices(tokens, k=2))}.gr/{n}/{'-'.join(pick.choices(tokens, k=9))}" for n in range(size)]


def log_like(urls: list[str], size: int) -> list[str]:
    """Requests by Zipf's law."""
    return random.Random(0).choices(urls, [1 / rank for rank in range(1, len(urls) + 1)], k=size)


def by_language(urls: list[str], folder: Path) -> None:
    results = Extractor().extract_many(urls)
    has_greek = [any(word.lang == "el" for word in result.words) for result in results]
    sets = {name: [url for url, own in zip(urls, has_greek, strict=True) if own == wanted] for name, wanted in KINDS.items()}
    times = {
        name: [
            min(microseconds(CONTENDERS[each], own, folder) for _ in range(ROUNDS))
            for each in ("keywords_many", "instant-segment")
        ]
        for name, own in sets.items()
    }
    print_table(
        ("hosts", "how many", "keywords_many, µs", "instant-segment, µs"),
        ((name, f"{len(sets[name]):,}", *times[name]) for name in sets),
    )


def threads(urls: list[str]) -> None:
    """Each pass starts with an empty memo."""
    readers = {
        "keywords_many": lambda: Extractor().keywords_many,
        "classify_many": lambda: Classifier(extractor=Extractor()).classify_many,
    }
    for name, fresh in readers.items():
        best = {1: float("inf"), 2: float("inf")}
        for _, count in product(range(ROUNDS), best):
            read, start = fresh(), time.perf_counter()
            deque(read(urls, count), 0)
            best[count] = min(best[count], time.perf_counter() - start)
        print(f"{name}, two threads against one: {best[1] / best[2]:.2f}×\n")


def to_files(urls: list[str], folder: Path) -> None:
    (path := folder / "urls.txt").write_text("\n".join(urls))
    start = min(measure_python("-P", "-c", "import greekurl; greekurl.keywords('pamediakopes.gr')") for _ in range(3 * ROUNDS))
    print(f"Start-up: {start.seconds:.3f} s, {start.megabytes} MB\n")
    alone = float(measure_python("-c", _FRESH.replace("runs = ", "# ").format(CONTENDERS["extract_many"]), path).output[0])
    runs = (("extract", "jsonl"), ("extract", "csv"), ("classify", "jsonl"))
    costs = {f"{verb} to {format}": measure_command(verb, "-i", path, "-f", format, "-o", "/dev/null") for verb, format in runs}
    table = [
        (name, f"{len(urls) / cost.seconds:,.0f}", f"{cost.seconds / alone:.2f}", cost.megabytes) for name, cost in costs.items()
    ]
    print_table(("command", f"URLs a second, of {len(urls):,}", "÷ extract_many", "peak MB"), table)


def by_site(urls: list[str], folder: Path) -> None:
    table = []
    for verb, size in product(("summary", "classify"), (SITES // 10, SITES)):
        own = (re.sub(r"\.gr/.*/([^-]*-[^-]*).*", rf"{number}.gr/\1", url) for number, url in enumerate(urls[:size]))
        (folder / "urls.txt").write_text("\n".join(own))
        cost = measure_command(verb, "--by-site", "-i", folder / "urls.txt", "-f", "csv", "-o", "/dev/null")
        table.append((verb, f"{size:,}", cost.seconds, cost.megabytes))
    print_table(("--by-site", "sites of one URL", "seconds", "peak MB"), table)


def on_dask(urls: list[str], folder: Path, files: int = 8) -> None:
    """A run over a few URLs stands for the start-up."""

    def seconds(verb: str, workers: int, size: int) -> float:
        paths = [folder / f"part{number}.txt" for number in range(files)]
        for number, path in enumerate(paths):
            path.write_text("\n".join(urls[number:size:files]))
        return measure_command(verb, *paths, "--scheduler", "local", "--workers", workers, "-o", folder / verb).seconds

    table = []
    for verb in ("extract", "classify"):
        one, two = (seconds(verb, workers, len(urls)) - seconds(verb, workers, files) for workers in (1, 2))
        table.append((verb, one, two, f"{one / two:.2f}×"))
    print_table((f"{len(urls):,} URLs on Dask", "seconds, one worker", "two workers", "gain"), table)


def main(data: Path) -> None:
    sets = {
        name: sorted({row["url"] for part in ("train", "dev") for row in rows(data, f"{name}.{part}")})
        for name in ("pages", "shops", "books")
    }
    sets["hosts"] = hosts(data)
    sets["log-like"] = log_like(sets["pages"] + sets["shops"], 100_000)
    urls = made_urls(sets["pages"], SITES)
    with tempfile.TemporaryDirectory() as folder:
        against_peers(sets, Path(folder))
        by_language(sets["hosts"], Path(folder))
        threads(urls[:60_000])
        to_files(urls, Path(folder))
        by_site(urls, Path(folder))
        on_dask(urls[:200_000], Path(folder))
    jobs_speed.main(data)
    interfaces.main(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
