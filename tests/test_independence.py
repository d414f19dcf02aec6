"""A row's record depends on that row alone."""

import json
import random

import pytest

from greekurl import Classifier, Extractor

PIECES = (
    "gala meli 1lt 40ari 46chronos 3imero 250gr A4 500 fylla 2026 9f3a7c21 Kazino DEH nekros THermostatis Larisa 24 x".split()
)
JOBS = ["extract", "keys", "keys --lemmas", *(f"classify --model {name}" for name in ("sites", "content", "pages"))]


def urls(seed, count):
    pick = random.Random(seed)

    def part(joint):
        return joint.join(pick.sample(PIECES, pick.randint(1, 3)))

    return [pick.choice(["", f"{part('')}.gr", "example.gr"]) + f"/{part('-')}" for _ in range(count)]


@pytest.mark.parametrize("job", JOBS)
def test_the_same_record_alone_in_any_order_and_on_workers(run, job):
    def records(rows, *options):
        lines = run(*job.split(), "-f", "jsonl", *options, stdin="\n".join(rows)).stdout.splitlines()
        return dict(zip(rows, map(json.loads, lines), strict=True))

    rows = urls(1, 1200)
    together = records(rows)
    assert together == records(rows[::-1]) == records(random.Random(2).sample(rows, len(rows)), "--workers", 2)
    assert all(records([row])[row] == together[row] for row in rows[:8])


@pytest.mark.parametrize("model", ["sites", "content", "pages"])
def test_the_same_verdict_on_threads(model):
    rows, shared = urls(3, 3000), Classifier(model)
    assert list(shared.classify_many(rows, threads=2))[::-1] == list(Classifier(model).classify_many(rows[::-1]))
    assert list(map(shared.classify, rows[:200])) == list(shared.classify_many(rows))[:200]


def test_the_same_keywords_on_threads():
    rows = urls(4, 3000)
    assert list(Extractor().keywords_many(rows, threads=2))[::-1] == list(Extractor().keywords_many(rows[::-1]))
