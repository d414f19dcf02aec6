"""The lattice's mathematics, on small random lattices, against plain enumeration and finite differences."""

import itertools
import math
import random

import pytest

from greekurl.lattice.learning import Example, loss_and_gradient
from greekurl.lattice.paths import best_paths
from greekurl.model.features import NAMES
from greekurl.model.model import BUILT_IN, Model
from greekurl.model.weights import in_columns
from greekurl.reading.reader import Reader
from greekurl.text.phrase import Phrase

PIECES = "to ta i oi mila nea kalo gata 3 5gr net top tis ori pame".split()
MOST_PATHS = 3000


def paths_through(nodes, start, text):
    start += text.startswith(" ", start)
    if start == len(text):
        return [[]]
    onward = (node for node in nodes if node.word.end - len(node.letters) == start)
    return [[node, *rest] for node in onward for rest in paths_through(nodes, node.word.end, text)]


@pytest.fixture(params=range(25))
def solved(request):
    """A random text under random weights: its solution, its weights in columns, and all its paths."""
    pick, usual = random.Random(request.param), Model(BUILT_IN).weights
    weights = {name: [weight + pick.gauss(0, 0.1) for weight in usual[name]] for name in NAMES}
    reader = Reader(Model(BUILT_IN, weights, {"beams": {"arc_beam": math.inf}}))
    while True:
        text = " ".join("".join(pick.sample(PIECES, pick.choice((1, 2)))) for _ in range(pick.choice((1, 2, 3))))
        solution = reader.solve([Phrase(pick.choice(("host", "path", "text")), text, 0)], 2.0, False)
        if len(solution.nodes()) < 30 and 3 <= len(paths := paths_through(solution.nodes(), 0, text)) <= MOST_PATHS:
            return solution, in_columns(weights), paths


def probability(solution, columns, path):
    """With every other node ruled out, the loss is -ln of the one path's probability."""
    others = {node.node for node in solution.nodes()} - {node.node for node in path}
    return math.exp(-loss_and_gradient([Example(solution.raw_lattice(), others)], columns)[0])


def test_paths_come_in_order_with_their_probabilities(solved):
    solution, columns, paths = solved
    best, posteriors = (
        [node.node for node in solution.nodes() if node.chosen],
        {node.node: node.probability for node in solution.nodes()},
    )
    ranked = list(best_paths(solution.raw_lattice(), MOST_PATHS))
    first_five = list(best_paths(solution.raw_lattice(), 5))
    shares = {tuple(node.node for node in path): probability(solution, columns, path) for path in paths}
    assert sum(shares.values()) == pytest.approx(1, abs=1e-3)
    assert {tuple(path.nodes): path.probability for path in ranked} == pytest.approx(shares, abs=1e-3)
    assert ranked[0].nodes == best and first_five == ranked[:5]
    assert all(first.probability >= second.probability for first, second in itertools.pairwise(ranked))
    assert posteriors == pytest.approx(
        {node: sum(shares[path] for path in shares if node in path) for node in posteriors}, abs=1e-3
    )


def test_the_gradient_agrees_with_finite_differences(solved):
    solution, columns, paths = solved
    kept = {node.node for path in random.Random(0).sample(paths, 2) for node in path}
    examples = [Example(solution.raw_lattice(), {node.node for node in solution.nodes()} - kept, 2.0)]
    gradient, step = loss_and_gradient(examples, columns)[1], 0.003
    for column, slope in enumerate(gradient):
        higher, lower = (
            loss_and_gradient(examples, [*columns[:column], columns[column] + by, *columns[column + 1 :]])[0]
            for by in (step, -step)
        )
        assert (higher - lower) / (2 * step) == pytest.approx(slope, abs=0.02, rel=0.01), NAMES[column % len(NAMES)]
