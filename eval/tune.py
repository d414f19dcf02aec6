"""Fit `rules/costs.toml` on training data, one number at a time: `python -m eval.tune DATA`.

The model used has seen only a quarter of `pages.train`, and the costs are fitted on the rest.
The loss is the log loss of each answer's confidence, so accuracy and calibration improve together.
The beams, which trade accuracy for speed, and the `text` setting, which has no training set, are left alone.
"""

import math
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from eval.models import COSTS, current_costs, engine_with, partial_model
from eval.scoring import Row, is_reading, rows, same_word
from eval.synthetic import synthetic_hosts
from greekurl.extraction.engine import Engine
from greekurl.reading.model import Model

STEPS = (1.5, 1.0, 0.5, 0.5)
LEAST_GAIN = 1.0  # a smaller one is noise
SLUG_WEIGHT = 0.5
GLUED_WEIGHT = 3  # its words really stood together, unlike most of the made-up hosts'
WEIGHTS = {"spelling", "frequency", "pairs", "endings", "edges", "temperature", "guess_letters", "unknown_letters"}
WEIGHTS |= {"stem_weight", "part_weight"}
FIXED = {
    "beam",
    "walk_beam",
    "next_word",
    "guess_lag",
    "guess_beam",
    "worst_spelling",
    "glued_join",
    "spaced_join",
    "number",
    "frequency",
}
FIXED |= {"lone_digit", "diminutive", "no_suffix", "other_suffix", "english_share"}


def _loss(right: bool, confidence: float) -> float:
    return -math.log(0.02 + (confidence if right else 0.4 * (1 - confidence)))


def host_loss(engine: Engine, hosts: Sequence[Row]) -> float:
    loss = 0.0
    for row in hosts:
        words = engine.extract(row["url"]).words
        loss += _loss(is_reading(row["reading"], [word.text for word in words]), min(word.confidence for word in words))
    return loss


def slug_loss(engine: Engine, pages: Sequence[Row]) -> float:
    loss = 0.0
    for row in pages:
        found = {(word.start, word.end): word for word in engine.extract(row["url"]).words}
        for start, end, wanted in row["gold"]:
            word = found.get((start, end))
            loss += _loss(same_word(wanted, word.text), word.confidence) if word else _loss(False, 0.8)
    return SLUG_WEIGHT * loss


def save(table: str, name: str, value: float) -> None:
    pattern = re.compile(rf"(^\[{table}\]\n(?:.*\n)*?{name} = )(\S+ *)", re.MULTILINE)
    text = COSTS.read_text(encoding="utf-8")
    COSTS.write_text(
        pattern.sub(lambda m: m[1] + (f"{value} ".ljust(len(m[2])) if " " in m[2] else str(value)), text, 1), "utf-8"
    )


def main(data: Path) -> None:
    pages = rows(data, "pages.train")
    folder = partial_model("quarter", data, pages[::4])
    seen = {row["title"] for row in pages[::4]}
    pages = [row for row in pages if row["title"] not in seen]
    unseen = {row["url"] for row in pages}
    costs = current_costs()
    hosts = [row for row in rows(data, "glued.train") if row["from"] in unseen] * GLUED_WEIGHT
    hosts += synthetic_hosts(data, pages, Model(folder, costs))

    def loss(table: str) -> float:
        engine = engine_with(costs, folder, memo=True)
        return (host_loss(engine, hosts) if table != "slug" else 0) + (slug_loss(engine, pages) if table != "glued" else 0)

    for step in STEPS:
        for table in ("glued", "slug", "search", "language", "reliability"):
            best = loss(table)
            for name in (name for name in costs[table] if name not in FIXED):
                for direction in (1, -1):
                    while True:
                        old = costs[table][name]
                        if table == "reliability":
                            new = round(1 / (1 + (1 / old - 1) * math.exp(-direction * step / 2)), 3)
                        else:
                            new = round(old + direction * step * (0.1 if name in WEIGHTS else 1), 2)
                        costs[table][name] = new
                        if (
                            (name in WEIGHTS and new < 0)
                            or (table == "reliability" and new >= 1)
                            or (tried := loss(table)) > best - LEAST_GAIN
                        ):
                            costs[table][name] = old
                            break
                        best = tried
                        save(table, name, new)
            print(f"step {step}, {table}: loss {best:.0f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
