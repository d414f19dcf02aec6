"""The feature table as a model holds it: three weights for each feature's name."""

from collections.abc import Mapping, Sequence

from greekurl.model.features import NAMES
from greekurl.model.layout import SETTINGS

Weights = Mapping[str, Sequence[float]]


def in_columns(weights: Weights) -> list[float]:
    """As the compiled code reads them: one setting after another."""
    return [weights[name][setting] for setting in range(SETTINGS) for name in NAMES]


def by_name(columns: Sequence[float]) -> dict[str, list[float]]:
    return {name: [float(value) for value in columns[at :: len(NAMES)]] for at, name in enumerate(NAMES)}
