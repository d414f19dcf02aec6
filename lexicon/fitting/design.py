"""Training rows as a sparse matrix whose columns are features' codes, and fitted weights as a stored layer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from scipy import sparse

from greekurl.building.categories import STEPS_PER_NAT
from greekurl.classifying.features import Features, codes_of
from greekurl.classifying.fitting import batches
from greekurl.classifying.layers import Labels
from greekurl.classifying.models import Featured
from greekurl.engine.engine import Engine

Array = Any
FOLDS = 4
USE_OF_LEMMA, USE_OF_OTHER = 1.0, 0.15  # beyond the training rows
ALWAYS = -1  # the fold of a row that is never held out


class Sample(NamedTuple):
    url: str
    labels: Sequence[str]  # any of them is right
    weight: float
    kind: str  # its source
    fold: int = ALWAYS


def fold_of(text: str) -> int:
    return crc32(text.encode()) % FOLDS


class Prior(NamedTuple):
    """What is known of each lemma apart from the training rows. Its columns' weights are folded into the lemmas'."""

    codes: Array
    values: Any


def prior_of(lemmas: Sequence[str], *blocks: Any) -> Prior:
    return Prior(codes_of("=" + lemma for lemma in lemmas), sparse.hstack(list(map(sparse.csr_matrix, blocks))).tocsr())


class Design:
    """`matrix` has a column for each feature that two rows or the prior have, then the prior's columns, then one of ones."""

    def __init__(
        self, engine: Engine, samples: Sequence[Sample], features_of: Callable[[Featured], Features], prior: Prior
    ) -> None:
        parts, size = [], 0
        for batch in batches(engine, (sample.url for sample in samples)):
            features = features_of(batch)
            parts.append((features.columns["row"] + size, features.columns["code"], features.columns["value"]))
            size += features.size
        rows, codes, values = map(np.concatenate, zip(*parts, strict=True))
        seen, counts = np.unique(codes, return_counts=True)
        self.codes = np.union1d(seen[counts > 1], prior.codes)
        columns = np.minimum(np.searchsorted(self.codes, codes), len(self.codes) - 1)
        held = self.codes[columns] == codes
        own = sparse.csr_matrix((values[held], (rows[held], columns[held])), (size, len(self.codes)), np.float32)
        places = (np.searchsorted(self.codes, prior.codes), np.arange(len(prior.codes)))
        self.spread = sparse.csr_matrix((np.ones(len(prior.codes)), places), (len(self.codes), len(prior.codes))) @ prior.values
        self.own, self.matrix = own, sparse.hstack([own, own @ self.spread, np.ones((size, 1))], "csr", np.float32)
        self.fold, self.kind, self.weight = (
            np.array([getattr(each, name) for each in samples]) for name in ("fold", "kind", "weight")
        )

    def pruned(self, weights: Array, least: Array | float) -> Array:
        """Without the weights that matter least: a small one is kept only for a feature that is often used."""
        use = np.asarray(self.own.power(2).T @ self.weight) + np.where(np.diff(self.spread.indptr), USE_OF_LEMMA, USE_OF_OTHER)
        return np.where(abs(weights) * np.sqrt(use, dtype=np.float32)[:, None] >= least, weights, 0)

    def folded(self, weights: Array) -> tuple[Array, Array]:
        """A row for each code, and the bias."""
        return weights[: len(self.codes)] + self.spread.astype(np.float32) @ weights[len(self.codes) : -1], weights[-1]


def label_matrix(rows: Iterable[Sequence[str]], names: Sequence[str]) -> Any:
    """Each row's labels share 1."""
    columns, listed = {name: at for at, name in enumerate(names)}, list(rows)
    cells = [(1 / len(own), row, columns[label]) for row, own in enumerate(listed) for label in own]
    values, at, column = zip(*cells, strict=True)
    return sparse.csr_matrix((values, (at, column)), (len(listed), len(names)))


def parent_matrix(labels: Labels) -> Any:
    return sparse.csr_matrix((np.ones(len(labels.names)), (np.arange(len(labels.names)), labels.parent)))


def stored(name: str, codes: Array, weights: Array) -> Mapping[str, Array]:
    steps = sparse.csr_matrix(np.rint(weights * STEPS_PER_NAT).astype(np.int16))
    sizes = np.diff(steps.indptr)
    arrays = (codes[sizes > 0], sizes[sizes > 0].astype(np.uint8), steps.indices.astype(np.uint8), steps.data)
    return {f"{name} {part}": array for part, array in zip(("codes", "sizes", "columns", "weights"), arrays, strict=True)}
