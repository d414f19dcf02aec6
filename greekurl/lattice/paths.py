"""A solved lattice's readings in order, and the features behind a word's cost."""

import heapq
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.lattice.lattice import Lattice, NodePointer, TokenPointer
from cython.cimports.greekurl.model.features import Tally, tally_arc, tally_edge, tally_for, tally_in_url
from cython.cimports.greekurl.model.layout import BOUNDARY
from cython.cimports.libcpp.vector import vector

from greekurl.model.features import NAMES


class Path(NamedTuple):
    nodes: list[int]  # without the boundaries
    probability: float


class Feature(NamedTuple):
    name: str
    value: float
    weight: float


def best_paths(lattice: Lattice, most: int) -> Iterator[Path]:
    """A search back from the end, ordered by the cost lost to detours. Each path takes time in proportion to the lattice."""
    at: cython.int = lattice.nodes.size() - 1
    best_share = math.exp(min(0.0, lattice.nodes[at].total - lattice.nodes[at].best))
    # The cost lost, a tie-break, the node to go on from, and the path that it leaves with how much of that to keep.
    heap: list[Any] = [(0.0, 0, at, [], 0)]
    bound: cython.double = math.inf  # a dearer detour is not among the best
    lost: cython.double
    pushed = 0
    for left in range(most, 0, -1):
        if not heap:
            return
        lost, _, at, parent, kept = heapq.heappop(heap)
        backward: list[int] = parent[:kept]
        while at > 0:
            node: NodePointer = cython.address(lattice.nodes[at])
            if node.edge.kind != BOUNDARY:
                backward.append(at)
            for index in range(node.first_arc, node.first_arc + node.arc_count):
                source: cython.int = lattice.arcs[index].source
                detour: cython.double = lost + lattice.nodes[source].best + lattice.arcs[index].cost - node.best
                if source != node.previous and detour < bound:
                    pushed += 1
                    heap.append((detour, pushed, source, backward, len(backward)))
            at = node.previous
        heap = heapq.nsmallest(left, heap)
        bound = heap[-1][0] if len(heap) == left else bound
        yield Path(backward[::-1], best_share * math.exp(-lost))


def node_features(lattice: Lattice, index: int) -> list[Feature]:
    """A word's own features, and those of the best way into it."""
    values = cython.declare(vector[cython.double])
    values.resize(lattice.arrays.weights.size())
    node: NodePointer = cython.address(lattice.nodes.at(index))
    token: TokenPointer = cython.address(lattice.tokens[node.token])
    tally: Tally = tally_for(lattice.arrays.weights.data(), values.data(), 1, token.setting)
    tally_edge(cython.address(tally), cython.address(node.edge))
    tally_in_url(cython.address(tally), lattice.arrays, cython.address(node.edge), cython.address(token.around))
    if node.previous >= 0:
        tally_arc(
            cython.address(tally),
            lattice.arrays,
            cython.address(lattice.nodes[node.previous].edge),
            cython.address(node.edge),
            cython.address(token.around),
        )
    column: cython.int
    found = []
    for column, name in enumerate(NAMES):
        if tally.values[column]:
            found.append(Feature(name, tally.values[column], tally.weights[column]))
    return found
