"""What training needs of a lattice: the loss of a conditional random field, and its gradient."""

from collections.abc import Iterable, Sequence
from typing import Any

import cython
from cython.cimports.greekurl.lattice.lattice import Lattice, NodePointer, TokenPointer
from cython.cimports.greekurl.model.features import (
    Tally,
    tally_arc,
    tally_doubt,
    tally_edge,
    tally_for,
    tally_in_url,
    tally_language,
)
from cython.cimports.greekurl.model.layout import PINNED, EdgePointer
from cython.cimports.libc.math import INFINITY
from cython.cimports.libcpp.vector import vector


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _expect(lattice: Lattice, weights: cython.p_const_float, values: cython.p_double, scale: cython.double) -> cython.void:
    """Add each feature's expected value over the summed paths."""
    for number in range(1, lattice.nodes.size()):
        node: NodePointer = cython.address(lattice.nodes[number])
        token: TokenPointer = cython.address(lattice.tokens[node.token])
        if node.posterior < 1e-7:
            continue
        tally: Tally = tally_for(weights, values, scale * node.posterior, token.setting)
        tally_edge(cython.address(tally), cython.address(node.edge))
        tally_in_url(cython.address(tally), lattice.arrays, cython.address(node.edge), cython.address(token.around))
        for index in range(node.first_arc, node.first_arc + node.arc_count):
            tally.scale = scale * node.posterior * lattice.arcs[index].share
            source: EdgePointer = cython.address(lattice.nodes[lattice.arcs[index].source].edge)
            tally_arc(cython.address(tally), lattice.arrays, source, cython.address(node.edge), cython.address(token.around))


@cython.final
@cython.cclass
class Example:
    """A lattice, and the nodes that disagree with the known words. It takes the lattice over."""

    lattice = cython.declare(Lattice)
    wrong = cython.declare(vector[cython.int])
    weight = cython.declare(cython.double, visibility="readonly")

    def __init__(self, lattice: Lattice, wrong: Iterable[int], weight: float = 1.0) -> None:
        self.lattice, self.wrong, self.weight = lattice, list(wrong), weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _solve(self, weights: cython.p_const_float, only_right: cython.bint) -> cython.bint:
        for number in range(self.lattice.nodes.size()):
            self.lattice.nodes[number].barred = False
        for index in range(self.wrong.size() if only_right else 0):
            self.lattice.nodes[self.wrong[index]].barred = True
        self.lattice.join()
        return self.lattice.find_best(weights, INFINITY)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_loss(self, weights: cython.p_const_float, gradient: cython.p_double) -> cython.double:
        """-ln of the probability of all the paths that agree with the known words; 0 if none does."""
        for number in range(self.lattice.nodes.size()):
            node: NodePointer = cython.address(self.lattice.nodes[number])
            tally: Tally = tally_for(weights, cython.NULL, 0, self.lattice.tokens[node.token].setting)
            tally_edge(cython.address(tally), cython.address(node.edge))
            node.edge.cost = node.edge.cost if node.edge.marks & PINNED else tally.cost
        if self.wrong.empty() or not self._solve(weights, True):
            return 0
        self.lattice.sum_paths()
        right: cython.double = self.lattice.nodes.back().total
        _expect(self.lattice, weights, gradient, self.weight)
        self._solve(weights, False)
        self.lattice.sum_paths()
        _expect(self.lattice, weights, gradient, -self.weight)
        return self.weight * (right - self.lattice.nodes.back().total)


def loss_and_gradient(examples: Sequence[Example], columns: Sequence[float]) -> tuple[float, list[float]]:
    """`columns` are weights as `weights.in_columns` lays them out. Other threads may run meanwhile."""
    weights = cython.declare(vector[cython.float], columns)
    gradient = cython.declare(vector[cython.double])
    gradient.resize(weights.size())
    held = cython.declare(vector[cython.p_void])
    example: Example
    for example in examples:
        held.push_back(cython.cast(cython.p_void, example))
    loss: cython.double = 0
    with cython.nogil:
        for index in range(held.size()):
            loss += cython.cast(Example, held[index]).add_loss(weights.data(), gradient.data())
    return loss, gradient


def language_values(lattice: Lattice) -> Any:
    """The values of the features that weigh a text's language, summed over its tokens, in columns."""
    values = cython.declare(vector[cython.double])
    values.resize(lattice.arrays.weights.size())
    for index in range(lattice.tokens.size()):
        tally: Tally = tally_for(lattice.arrays.weights.data(), values.data(), 1, lattice.tokens[index].setting)
        tally_language(cython.address(tally), cython.address(lattice.tokens[index].evidence))
    return values


def doubt_column(lattice: Lattice, index: int) -> int | None:
    """The column of the feature that discounts a word's confidence."""
    values = cython.declare(vector[cython.double])
    values.resize(lattice.arrays.weights.size())
    node: NodePointer = cython.address(lattice.nodes.at(index))
    tally: Tally = tally_for(lattice.arrays.weights.data(), values.data(), 1, lattice.tokens[node.token].setting)
    tally_doubt(cython.address(tally), cython.address(node.edge))
    columns: list[float] = values
    return columns.index(1) if 1 in columns else None
