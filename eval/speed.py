"""Speed beside two English splitters, and how it scales: `python -m eval.speed DATA [PYTHON]`.

PYTHON has another release installed, which is then timed too.
"""

import random
import re
import sys
import tempfile
import time
from collections import deque
from itertools import product
from pathlib import Path

from eval.processes import Cost, measure_command, measure_python
from eval.scoring import rows
from eval.tables import print_table
from greekurl import Extractor

ROUNDS = 9
LONG_ROUNDS = 2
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


def against_peers(sets: dict[str, list[str]], folder: Path) -> None:
    """The peers get a URL's letter runs, without its scheme and suffix. Each figure is the best of several rounds."""
    best = {name: [float("inf")] * len(sets) for name in CONTENDERS}
    for column, urls in enumerate(sets.values()):
        (folder / "urls.txt").write_text("\n".join(urls), encoding="utf-8")
        for _, (name, setup) in product(range(ROUNDS), CONTENDERS.items()):
            seconds = float(measure_python("-c", _FRESH.format(setup), folder / "urls.txt").output[0])
            best[name][column] = min(best[name][column], 1e6 * seconds / len(urls))
    table = (
        (name, *(f"{took:.0f} ({took / peer:.1f}×)" for took, peer in zip(row, best["instant-segment"], strict=True)))
        for name, row in best.items()
    )
    print_table(("µs a URL (× instant-segment)", *(f"{len(urls):,} {name} URLs" for name, urls in sets.items())), table)


def made_urls(pages: list[str], size: int) -> list[str]:
    """Distinct URLs of real tokens. Each host is new, so the memo keeps missing and must stay bounded."""
    pick, tokens = random.Random(0), [token for url in pages for token in re.findall("[a-z]{2,}", url.split("/", 3)[3])]
    return [f"https://{''.join(pick.choices(tokens, k=2))}.gr/{n}/{'-'.join(pick.choices(tokens, k=9))}" for n in range(size)]


def threads(urls: list[str]) -> None:
    best = {1: float("inf"), 2: float("inf")}
    for _, count in product(range(ROUNDS), best):
        start = time.perf_counter()
        deque(Extractor().keywords_many(urls, count), 0)
        best[count] = min(best[count], time.perf_counter() - start)
    print(f"keywords_many, two threads against one: {best[1] / best[2]:.2f}×\n")


def to_json_lines(urls: list[str], folder: Path, pythons: dict[str, str]) -> None:
    (folder / "urls.txt").write_text("\n".join(urls))
    command = ("-P", "-m", "greekurl", "extract", "-i", folder / "urls.txt", "-f", "jsonl", "-o", "/dev/null")
    first = "import greekurl; greekurl.keywords('pamediakopes.gr')"
    starts, runs = ({name: list[Cost]() for name in pythons} for _ in range(2))
    for _, (name, python) in product(range(2 * ROUNDS), pythons.items()):
        starts[name].append(measure_python("-P", "-c", first, python=python))
    for _, (name, python) in product(range(LONG_ROUNDS), pythons.items()):
        runs[name].append(measure_python(*command, python=python))
    table = []
    for name in pythons:
        start, run = min(starts[name]), min(runs[name])
        table.append((name, f"{start.seconds:.3f}", start.megabytes, f"{len(urls) / run.seconds:,.0f}", run.megabytes))
    print_table(("release", "start-up seconds", "its MB", f"URLs a second, of {len(urls):,}", "peak MB"), table)


def on_dask(urls: list[str], folder: Path, files: int = 8) -> None:
    paths = [folder / f"part{number}.txt" for number in range(files)]
    for number, path in enumerate(paths):
        path.write_text("\n".join(urls[number::files]))
    table = []
    for verb in ("extract", "classify"):
        one, two = (
            measure_command(verb, *paths, "--scheduler", "local", "--workers", workers, "-o", folder / f"{verb}{workers}").seconds
            for workers in (1, 2)
        )
        table.append((verb, one, two, f"{one / two:.2f}×"))
    print_table((f"{len(urls):,} URLs on Dask", "seconds, one worker", "two workers", "gain"), table)


def main(data: Path, other: str | None = None) -> None:
    sets = {
        name: sorted({row["url"] for part in ("train", "dev") for row in rows(data, f"{name}.{part}")})
        for name in ("pages", "shops", "glued")
    }
    urls = made_urls(sets["pages"], 1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        against_peers(sets, Path(folder))
        threads(urls[:60_000])
        to_json_lines(urls, Path(folder), {"this": sys.executable, **({"the other": other} if other else {})})
        on_dask(urls[:400_000], Path(folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
