"""Fit a linear layer on a sparse matrix by AdaGrad, as the built-in models and a user's are fitted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from greekurl.classifying.features import Features, Urls, codes_of
from greekurl.classifying.kernel.weights import softmax
from greekurl.classifying.layers import Labels
from greekurl.classifying.models import Featured, knowledge_names, own_features
from greekurl.engine.engine import Engine
from greekurl.engine.words import Reals
from greekurl.reading.batch import LIKELY

ROWS_OF_STEP, FEWEST_STEPS = 128, 150
_SHARPNESSES = np.geomspace(0.25, 4, 33)


class Schedule(NamedTuple):
    epochs: int = 5
    rate: float = 0.5
    damping: float = 0.3  # a feature's first gradients are divided by at least its root, so that a rare one stays small


def batches(engine: Engine, urls: Iterable[Any]) -> Iterator[Featured]:
    with_hosts = engine.options.parts is None or "host" in engine.options.parts
    return (Featured(Urls(readings, with_hosts)) for readings in engine.batches(urls, LIKELY))


def by_name(batch: Featured, features_of: Callable[[Featured], Features] = own_features) -> list[dict[str, float]]:
    """Each URL's features. A refused URL or a missing value has none."""
    names = list({*batch.urls.feature_names(), *knowledge_names("sites")[0], *knowledge_names("content")[0]})
    name_of, features = dict(zip(codes_of(names).tolist(), names, strict=True)), features_of(batch)
    rows = [defaultdict[str, float](float) for _ in range(features.size)]
    for row, code, value in features.columns[["row", "code", "value"]].tolist():
        rows[row][name_of[code]] += value
    return list(rows)


def fit_weights(matrix: Any, targets: Any, labels: Labels, schedule: Schedule, offset: Reals | None = None) -> Reals:
    """A row for each column of `matrix`. Each row of `targets` has its labels' shares, and its sum is what it counts for.

    One step size serves a feature's whole row, so a label that it never bears on keeps a weight near 0.
    """
    from scipy.sparse import csr_matrix

    matrix, size = matrix.astype(np.float32).tocsr(), matrix.shape[0]
    weights, squares = (
        np.zeros((matrix.shape[1], labels.width), np.float32),
        np.full(matrix.shape[1], schedule.damping, np.float32),
    )
    pick, step = np.random.default_rng(0), min(ROWS_OF_STEP, max(size // 8, 1))
    for _ in range(max(schedule.epochs, min(-(-FEWEST_STEPS * step // size), 4 * schedule.epochs))):
        order = pick.permutation(size)
        shuffled, wanted = matrix[order], targets[order]
        for start in range(0, size, step):
            rows = shuffled[start : start + step]
            used, columns = np.unique(rows.indices, return_inverse=True)
            rows, own = csr_matrix((rows.data, columns, rows.indptr), (rows.shape[0], len(used))), weights[used]
            odds = labels.odds(rows @ own) + (0 if offset is None else offset[order[start : start + step]])
            target = wanted[start : start + step].toarray()
            errors = (softmax(odds) * target.sum(axis=1, keepdims=True) - target).astype(np.float32)
            if labels.is_nested:
                errors = np.hstack([errors, np.add.reduceat(errors, labels.firsts, axis=1)])
            gradient = rows.T @ errors
            squares[used] += np.einsum("ij,ij->i", gradient, gradient)
            gradient *= (-schedule.rate / np.sqrt(squares[used]))[:, None]
            weights[used] = np.add(own, gradient, out=own)
    return weights


def best_sharpness(odds: Reals, is_right: Any, offset: Reals | float = 0) -> float:
    """The factor on held-out odds that makes their probabilities most truthful. `is_right` is a mask of labels."""
    return float(min(_SHARPNESSES, key=lambda by: -np.log((softmax(by * odds + offset) * is_right).sum(axis=1) + 1e-3).sum()))
