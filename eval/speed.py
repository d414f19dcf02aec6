"""Speed beside two English splitters, and how it scales: `python -m eval.speed DATA`."""

import random
import re
import sys
import tempfile
from itertools import product
from pathlib import Path

from eval.processes import Cost, measure_command, measure_python
from eval.scoring import rows
from eval.tables import print_table

ROUNDS, LONG_ROUNDS = 9, 3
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
    "wordninja": "import wordninja; results = map(wordninja.split, runs)",
    "extract_many": "import greekurl; results = greekurl.Extractor().extract_many(urls)",
    "extract_many, memo off": "import greekurl; results = greekurl.Extractor(memo=False).extract_many(urls)",
    "classify_many, sites": "import greekurl; results = greekurl.Classifier('sites').classify_many(urls)",
    "classify_many, pages": "import greekurl; results = greekurl.Classifier('pages').classify_many(urls)",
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


def scaling(pages: list[str], folder: Path) -> None:
    """Distinct URLs of real tokens. Each host is new, so the memo keeps missing and must stay bounded."""
    pick, tokens = random.Random(0), [token for url in pages for token in re.findall("[a-z]{2,}", url.split("/", 3)[3])]
    for size in (100_000, 1_000_000):
        urls = (
            f"https://{''.join(pick.choices(tokens, k=2))}.gr/{n}/{'-'.join(pick.choices(tokens, k=9))}\n" for n in range(size)
        )
        (folder / f"{size}.txt").write_text("".join(urls))
    costs: dict[tuple[int, int], list[Cost]] = {(100_000, 1): [], (1_000_000, 1): [], (1_000_000, 2): []}
    for _, (size, workers) in product(range(LONG_ROUNDS), costs):
        arguments = ("-i", folder / f"{size}.txt", "-f", "jsonl", "-o", "/dev/null", "--workers", workers)
        costs[size, workers].append(measure_command("extract", *arguments))
    best = {run: min(each) for run, each in costs.items()}
    table = [(f"{size:,}", n, cost.seconds, f"{size / cost.seconds:,.0f}", cost.megabytes) for (size, n), cost in best.items()]
    print_table(("URLs to JSON Lines", "workers", "seconds", "URLs a second", "peak MB of a process"), table)


def main(data: Path) -> None:
    start = min(measure_python("-c", "import greekurl; greekurl.keywords('pamediakopes.gr')") for _ in range(ROUNDS))
    print(f"Start Python, import and first result: {start.seconds:.2f} s, {start.megabytes} MB\n")
    sets = {
        name: sorted({row["url"] for part in ("train", "dev") for row in rows(data, f"{name}.{part}")})
        for name in ("pages", "glued")
    }
    with tempfile.TemporaryDirectory() as folder:
        against_peers(sets, Path(folder))
        scaling(sets["pages"], Path(folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
