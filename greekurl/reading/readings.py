"""Look further into the lattice that a reader last solved: its next-best readings and all its candidates."""

import heapq
import math
from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.reading.lattice import Lattice
from cython.cimports.greekurl.reading.reader import Reader
from cython.cimports.greekurl.reading.structs import BOUNDARY, SCHEMES, NodePointer
from cython.cimports.greekurl.reading.vocabulary import Naming

from greekurl.reading.results import Alternative, Word

PATHS_PER_READING = 8  # several paths may spell one reading; give up after this many for each one wanted


class Candidate(NamedTuple):
    word: Word
    token: int  # its place among the reader's keys
    letters: str  # the stretch of the token that it reads
    word_cost: float
    spelling_cost: float
    chosen: bool


def alternatives(reader: Reader, wanted: int) -> tuple[Alternative, ...]:
    """The best readings, best first: a search back from the end, ordered by the cost lost to detours."""
    lattice: Lattice = reader.lattice
    last: cython.int = lattice.nodes.size() - 1
    best_share = math.exp(min(0.0, lattice.nodes[last].total - lattice.nodes[last].best))
    heap: list[Any] = [(0.0, 0, last, None)]
    found: dict[tuple[Any, ...], list[Any]] = {}
    pushed = 0
    place: cython.int
    index: cython.int
    for _ in range(wanted * PATHS_PER_READING):
        if not heap or len(found) == wanted:
            break
        lost, _, place, trail = heapq.heappop(heap)
        while place > 0:
            node: NodePointer = cython.address(lattice.nodes[place])
            if node.edge.kind != BOUNDARY:
                trail = (place, trail)
            for index in range(node.first_arc, node.first_arc + node.arc_count):
                source: cython.int = lattice.arcs[index].source
                if source != node.previous:
                    pushed += 1
                    heap.append((lost + lattice.nodes[source].best + lattice.arcs[index].cost - node.best, pushed, source, trail))
            place = node.previous
        heap = heapq.nsmallest(wanted * PATHS_PER_READING, heap)
        words = []
        while trail is not None:
            place, trail = trail
            words.append(reader.word(place, lattice.confidence(place)))
        found.setdefault(tuple([(word.text, word.start) for word in words]), [tuple(words), best_share * math.exp(-lost)])
    return tuple([Alternative(words, round(share, 4)) for words, share in found.values()])


def candidates(reader: Reader) -> list[Candidate]:
    """Every distinct word of the lattice, in order of position, with its confidence."""
    lattice: Lattice = reader.lattice
    chosen = set(lattice.path)
    found: dict[tuple[str, int, int], Candidate] = {}
    place: cython.int
    for place in range(lattice.nodes.size()):
        node: NodePointer = cython.address(lattice.nodes[place])
        if node.edge.kind != BOUNDARY and node.arc_count:
            word = reader.word(place, lattice.confidence(place))
            key = (word.text, word.start, word.end)
            if key not in found or place in chosen:
                letters = reader.keys[node.token][node.edge.start : node.edge.end]
                found[key] = Candidate(word, node.token, letters, node.edge.cost, node.spelling, place in chosen)
    return list(found.values())


def stored_words(reader: Reader, token: str, edges: bytes) -> list[str]:
    """The words among a memo entry's edges, likeliest first."""
    reader.read_edges(token, edges)
    return [item.word.text for item in sorted(candidates(reader), key=lambda item: -item.word.confidence)]


def scheme_costs(reader: Reader) -> list[float]:
    """How much the URL speaks against each spelling scheme."""
    return [reader.lattice.schemes[lane] for lane in range(SCHEMES)]


def likely_words(reader: Reader, least_share: cython.double, longest_section: cython.int) -> list[Any]:
    """((text, lemma, kind, part), share of the readings) for each likely word.

    The kind of a guess is "guess", and the part of a short path segment is "section".
    """
    lattice: Lattice = reader.lattice
    found = []
    place: cython.int
    for place in range(lattice.nodes.size()):
        node: NodePointer = cython.address(lattice.nodes[place])
        if node.posterior >= least_share and node.edge.kind != BOUNDARY:
            naming: Naming = reader.naming(place)
            phrase = reader.phrases[node.token]
            part = "section" if phrase.part == "path" and len(phrase.text) <= longest_section else phrase.part
            found.append(((naming.text, naming.lemma, "guess" if naming.guessed else naming.kind, part), node.posterior))
    return found
