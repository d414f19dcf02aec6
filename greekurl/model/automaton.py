"""Pack words into the minimal automaton that the search walks. `layout.pxd` describes a node.

Costs are pushed toward the root, so that what is left below a stem is the same for most words of a paradigm, and is stored once.
"""

from array import array
from collections.abc import Container, Iterable
from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.model.layout import COUNT_SHIFT, LINK_BITS, STEM_BIT
from cython.cimports.libc.stdint import uint32_t

from greekurl.model.layout import checked
from greekurl.text.letters import GREEK_LETTERS, LATIN_LETTERS

_LETTER_BITS = {letter: 1 << bit for alphabet in (GREEK_LETTERS, LATIN_LETTERS) for bit, letter in enumerate(alphabet)}
_ADDRESS = (1 << LINK_BITS) - 1


class KeyedWord(NamedTuple):
    key: str
    ticks: int
    record: bytes


class Automaton(NamedTuple):
    cells: bytes
    records: bytes
    roots: list[int]  # links to the Greek root and to the Latin one


@cython.ccall
def shared_length(word: str, other: str) -> cython.int:
    at: cython.int = 0
    while at < len(word) and at < len(other) and word[at] == other[at]:
        at += 1
    return at


@cython.final
@cython.cclass
class _Packer:
    stems = cython.declare(object)
    numbers = cython.declare(dict, visibility="readonly")
    heat = cython.declare(list, visibility="readonly")  # of each node: the cost of the cheapest word through it

    def __init__(self, stems: Any) -> None:
        self.stems, self.numbers, self.heat = stems, {}, []

    @cython.cfunc
    def _number(self, letter: uint32_t, head: uint32_t, words: list[Any], children: list[Any]) -> Any:
        """A node as its parent's child: its letter, the cost of its cheapest word, and its number."""
        least: uint32_t = words[0][0] if words else 255
        cost: uint32_t
        target: uint32_t
        bit: uint32_t
        for bit, cost, _ in children:
            head, least = head | bit, min(least, cost)
        children.sort()
        cells = [head | cython.cast(uint32_t, len(words)) << COUNT_SHIFT]
        for cost, target in words:
            cells.append((cost - least) << LINK_BITS | target)
        for _, cost, target in children:
            cells.append((cost - least) << LINK_BITS | target)
        number = self.numbers.setdefault(tuple(cells), len(self.heat))
        if number == len(self.heat):
            self.heat.append(least)
        elif least < self.heat[number]:
            self.heat[number] = least
        return letter, least, number

    def add(self, words: list[Any]) -> Any:
        """One alphabet's sorted (key, ticks, record) entries. Each node is closed when the keys have passed it."""
        path: list[Any] = [([], [])]
        key: str = ""
        at: cython.int
        for following, cost, record in (*words, ("", 0, 0)):
            for at in range(len(key), shared_length(key, following), -1):
                own, children = path.pop()
                head: uint32_t = 1 << STEM_BIT if key[:at] in self.stems else 0
                path[-1][1].append(self._number(_LETTER_BITS[key[at - 1 : at]], head, own, children))
            key = following
            while len(path) <= len(key):
                path.append(([], []))
            if key:
                path[-1][0].append((cost, record))
                if len(path[-1][0]) > 1:
                    checked(len(path[-1][0]), 32 - COUNT_SHIFT, f"words with the letters {key}")
        return self._number(0, 0, path[0][0], path[0][1])[1:]


def pack_words(words: Iterable[KeyedWord], stems: Container[str] = ()) -> Automaton:
    """Common words' nodes and records go first and together, so that they stay in the processor's cache."""
    by_cost = sorted(words, key=lambda word: word.ticks)
    records = {record: number for number, record in enumerate(dict.fromkeys(word.record for word in by_cost))}
    checked(len(records), LINK_BITS, "word records")
    packer = _Packer(stems)
    entries = sorted((key, cost, records[record]) for key, cost, record in by_cost)
    roots = [packer.add([entry for entry in entries if entry[0].isascii() == latin]) for latin in (False, True)]
    nodes = list(packer.numbers)
    order = sorted(range(len(nodes) - 1, -1, -1), key=packer.heat.__getitem__)
    addresses, size = [0] * len(nodes), 1  # address 0 means "no node"
    for number in order:
        addresses[number], size = size, size + len(nodes[number])
    checked(size, LINK_BITS, "cells of words")
    cells = array("I", [0])
    for number in order:
        node = nodes[number]
        first_child = 1 + (node[0] >> COUNT_SHIFT)
        cells.extend(node[:first_child])
        cells.extend([link & ~_ADDRESS | addresses[link & _ADDRESS] for link in node[first_child:]])
    return Automaton(cells.tobytes(), b"".join(records), [cost << LINK_BITS | addresses[number] for cost, number in roots])
