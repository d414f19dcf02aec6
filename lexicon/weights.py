"""Fit the weights of `rules/features.toml` on the training sets: `python -m lexicon.weights DATA`."""

import re
import sys
from pathlib import Path

from greekurl.building.rules import read_rules
from greekurl.model.weights import Weights
from lexicon.builders.sources import PROJECT
from lexicon.fitting.crf import Recipe, fit_weights
from lexicon.fitting.folds import read_folds
from lexicon.manifest import record


def write_weights(weights: Weights) -> None:
    path = PROJECT / "rules" / "features.toml"
    text = re.sub(
        r"(?m)^(\w+) = \{ weights = \[.*?\]", lambda row: f"{row[1]} = {{ weights = {weights[row[1]]}", path.read_text("utf-8")
    )
    path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_weights(fit_weights(read_folds(Path(sys.argv[1])), read_rules(PROJECT / "rules"), Recipe()))
    record("weights", Path(sys.argv[1]))
