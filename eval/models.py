"""Models built without some of the training data, so that they can be measured on it."""

import tomllib
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

from eval.scoring import Row
from greekurl.building.adapting import adapt
from greekurl.building.model_folder import write_model_folder
from greekurl.building.rules import read_rules
from greekurl.extraction.engine import Engine, Options
from greekurl.reading.model import BUILT_IN, MODEL_FILE, Model
from lexicon.rebuild import general_tables

PROJECT = Path(__file__).parent.parent
KEPT = PROJECT / "build" / "eval"
COSTS = PROJECT / "rules" / "costs.toml"
Costs = Mapping[str, Mapping[str, float]]


def partial_model(name: str, data: Path, pages: Sequence[Row], without_bodies: Container[str] = ()) -> Path:
    """Takes three minutes, so it is kept under build/eval. Delete that folder after changing the lexicon."""
    folder = KEPT / name
    if not (folder / MODEL_FILE).exists():
        rules, tables = read_rules(PROJECT / "rules"), general_tables(data, without_bodies)
        adapt(tables, rules, (), [(row["url"], row["title"]) for row in pages])
        write_model_folder(tables, rules, (), folder)
    return folder


def current_costs() -> dict[str, dict[str, float]]:
    return tomllib.loads(COSTS.read_text(encoding="utf-8"))


def engine_with(costs: Costs, folder: Path = BUILT_IN, memo: bool = False) -> Engine:
    return Engine(Model(folder, costs), Options(memo=memo))
