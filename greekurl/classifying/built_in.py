"""The built-in classifier's file: its layers, its places and its flag words."""

from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np

from greekurl.classifying.kernel.weights import Weights
from greekurl.classifying.layers import Labels, Layer
from greekurl.classifying.table import WeightTable, stored_table
from greekurl.engine.words import Reals
from greekurl.model.container import Container
from greekurl.model.model import BUILT_IN

CLASSIFIER_FILE = "classifier.bin"
FLAGS = {"adult": "adult", "gambling": "betting"}  # each with the category that raises it
TOPICS = ("harm", "crime", "terrorism", "weapons", "drugs")
MARKS = (*FLAGS, *TOPICS)


class LayerFacts(msgspec.Struct):
    labels: list[str]
    parents: list[str]
    bias: list[float]
    threshold: float


class Pooling(msgspec.Struct):
    """Pages are not independent witnesses: n of them count as `weight` times n to this `power`."""

    weight: float
    power: float
    prior: list[float]  # of each kind of site


class FlagRule(msgspec.Struct):
    """`rules/flags.toml` explains these."""

    suffixes: frozenset[str]
    parts: list[str]
    sure: frozenset[str]
    help: frozenset[str]


class Facts(msgspec.Struct):
    layers: dict[str, LayerFacts]
    pooling: Pooling
    flags: dict[str, FlagRule] = {}


class BuiltIn:
    def __init__(self, path: Path) -> None:
        self._container = container = Container(path)
        self.facts, self.checksum = msgspec.convert(container.facts, Facts), container.checksum
        self.layers = {
            name: Layer(Labels(own.labels, own.parents), self.table(name), own.bias, own.threshold)
            for name, own in self.facts.layers.items()
        }
        self.place_table = Weights(self.table("places"), [], [])

    def table(self, name: str) -> WeightTable:
        return stored_table(self._container.section, name)

    @cached_property
    def page_fit(self) -> Reals:
        """For each label of `content`, how much likelier than usual such a page is on each kind of site."""
        fit = np.frombuffer(self._container.section("page fit"), np.float32)
        return fit.reshape(len(self.layers["content"].labels.names), -1).astype(float)

    @cached_property
    def places(self) -> list[str]:
        """For each row of the table `places`, a name and its region with a tab between."""
        return str(self._container.section("place names"), "utf-8").split("\n")


@cache
def built_in() -> BuiltIn:
    return BuiltIn(BUILT_IN / CLASSIFIER_FILE)
