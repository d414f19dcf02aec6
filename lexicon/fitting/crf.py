"""Fit the feature table: the lattice's weights as a conditional random field, then those of language and of confidence."""

from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from greekurl.building.rules import Rules
from greekurl.lattice.learning import Example, doubt_column, language_values, loss_and_gradient
from greekurl.model.features import NAMES
from greekurl.model.layout import SETTINGS
from greekurl.model.model import Model, Settings
from greekurl.model.weights import Weights, by_name, in_columns
from lexicon.fitting.cases import Case, Solver, is_right, solved, wrong_nodes
from lexicon.fitting.folds import Fold

# What a case counts for, by its set. The others count 1.
CASE_WEIGHTS = {"english": 0.4, "made slugs": 0.3, "glued": 0.6}
WIDER = 2.0  # than the search's beams, so that fitting sees the readings that it might come to prefer
THREADS = 2
DOUBT_PRIOR = 20  # words
Array = Any


class Recipe(NamedTuple):
    shared_pull: float = 6.0  # toward its default, of a feature's mean weight
    own_pull: float = 2.0  # toward that mean, of each setting's
    rounds: int = 3  # each searches again with the weights so far
    steps: int = 100
    left_out: Collection[str] = ()  # features held at 0


def solver_for(fold: Fold, weights: Weights, settings: Settings) -> Solver:
    return Solver(Model(fold.folder, weights, settings))


def _minimised(
    loss: Callable[[Array], tuple[float, Array]], start: Array, defaults: Array, scale: Array, recipe: Recipe
) -> Array:
    """`scale` makes the features alike in size for the optimiser. A column with scale 0 stays as it starts."""

    def objective(step: Array) -> tuple[float, Array]:
        columns = start + scale * step
        value, gradient = loss(columns)
        moved = (columns - defaults).reshape(SETTINGS, -1)
        mean = moved.mean(axis=0)
        pull = recipe.shared_pull * mean / SETTINGS + recipe.own_pull * (moved - mean)
        return value + float((pull * moved).sum()) / 2, scale * (gradient + pull.ravel())

    return (
        start
        + scale
        * minimize(
            objective, np.zeros(len(start)), jac=True, method="L-BFGS-B", options={"maxiter": recipe.steps, "maxcor": 40}
        ).x
    )


def _fit_lattice(folds: Sequence[Fold], solvers: Sequence[Solver], start: Array, defaults: Array, recipe: Recipe) -> Array:
    examples = []
    for fold, solver in zip(folds, solvers, strict=True):
        for case in fold.cases:
            solution = solved(solver, case)
            examples.append(
                Example(solution.raw_lattice(), wrong_nodes(solution.nodes(), case), CASE_WEIGHTS.get(case.kind, 1.0))
            )
    # The sum of squares of small batches' gradients estimates the curvature.
    curvature = sum(np.square(loss_and_gradient(examples[at : at + 20], start)[1]) for at in range(0, len(examples), 20))
    is_free = (np.reshape(curvature, (SETTINGS, -1)).sum(axis=0) > 0) & ~np.isin(NAMES, list(recipe.left_out))
    with ThreadPoolExecutor(THREADS) as pool:

        def loss(columns: Array) -> tuple[float, Array]:
            parts = list(pool.map(lambda at: loss_and_gradient(examples[at::THREADS], columns.tolist()), range(THREADS)))
            return sum(value for value, _ in parts), np.sum([gradient for _, gradient in parts], axis=0)

        return _minimised(loss, start, defaults, np.tile(is_free, SETTINGS) / np.sqrt(curvature + recipe.own_pull), recipe)


def _fit_language(folds: Sequence[Fold], solvers: Sequence[Solver], start: Array, defaults: Array, recipe: Recipe) -> Array:
    """A logistic regression over whole URLs, in which Greek and foreign ones weigh the same."""
    rows, signs = [], []
    for fold, solver in zip(folds, solvers, strict=True):
        greek = [case.text for case in fold.cases if case.kind in ("greek hosts", "glued", "made slugs") and _has_greek(case)]
        for urls, sign in ((greek, 1), (fold.foreign, -1)):
            texts = ("/" + url.partition("/")[2] if "/" in url else url for url in urls)
            rows += [language_values(solved(solver, Case("", text, ())).raw_lattice()) for text in texts]
            signs += [sign] * len(urls)
    values, sides = np.array(rows), np.array(signs)
    is_host = values[:, : len(NAMES)].any(axis=1)
    groups = 2 * is_host + (sides > 0)
    counts = 1500 / np.bincount(groups)[groups]

    def loss(columns: Array) -> tuple[float, Array]:
        margins = -sides * (values @ columns)
        return float(-counts @ log_expit(margins)), (counts * sides * expit(-margins)) @ values

    is_free = np.tile(values.any(axis=0).reshape(SETTINGS, -1).any(axis=0), SETTINGS)
    return _minimised(loss, start, defaults, is_free / np.sqrt(counts @ values**2 + recipe.own_pull), recipe._replace(steps=300))


def _has_greek(case: Case) -> bool:
    """A name or an acronym alone says too little of a language."""
    return any(not word.isascii() and word.islower() and len(word) > 3 for _, _, word in case.gold)


def _fit_doubt(folds: Sequence[Fold], solvers: Sequence[Solver], columns: Array, defaults: Array) -> Array:
    """For each kind of chosen word, how often it is right, against how often the lattice says so."""
    right, claimed = np.zeros(len(columns)), np.zeros(len(columns))
    for fold, solver in zip(folds, solvers, strict=True):
        for case in fold.cases:
            solution = solved(solver, case)
            nodes = solution.nodes()
            for chosen in (node for node in nodes if node.chosen):
                known = [each for each in case.gold if each[0] <= chosen.word.start < each[1]]
                if known and (column := doubt_column(solution.raw_lattice(), chosen.node)) is not None:
                    right[column] += is_right(chosen, *known[0])
                    claimed[column] += sum(
                        node.probability for node in nodes if is_right(node, chosen.word.start, chosen.word.end, chosen.word.text)
                    )
    doubts = -np.log((right + DOUBT_PRIOR * np.exp(-np.maximum(defaults, 0))) / (claimed + DOUBT_PRIOR))
    return np.where(claimed > 0, np.maximum(doubts, 0.001), columns)


def fit_weights(folds: Sequence[Fold], rules: Rules, recipe: Recipe, settings: Settings | None = None) -> dict[str, list[float]]:
    usual: Mapping[str, Mapping[str, float]] = {
        table: {**own, **(settings or {}).get(table, {})} for table, own in rules.settings.items()
    }
    wide = {
        **usual,
        "beams": {
            **usual["beams"],
            **{name: usual["beams"][name] + WIDER for name in ("beam", "walk_beam", "guess_margin")},
        },
    }
    columns = defaults = np.array(
        in_columns({name: [row["default"] * (name not in recipe.left_out)] * SETTINGS for name, row in rules.features.items()})
    )

    def solvers(chosen: Settings) -> list[Solver]:
        return [solver_for(fold, by_name(list(columns)), chosen) for fold in folds]

    for _ in range(recipe.rounds):
        columns = _fit_lattice(folds, solvers(wide), columns, defaults, recipe)
        columns = _fit_language(folds, solvers(usual), columns, defaults, recipe)
    return by_name(_fit_doubt(folds, solvers(usual), columns, defaults).round(3) + 0.0)
