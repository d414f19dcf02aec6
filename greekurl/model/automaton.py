"""Pack words into the minimal automaton that the search walks. `layout.pxd` describes a node.

Costs are pushed toward the root, so that what is left below a stem is the same for most words of a paradigm, and is stored once.
"""

from array import array
from collections.abc import Container, Iterable
from os.path import commonprefix
from typing import NamedTuple

from greekurl.model.layout import COUNT_SHIFT, LINK_BITS, STEM_BIT, checked
from greekurl.text.letters import GREEK_LETTERS, LATIN_LETTERS

_LETTER_BITS = {letter: 1 << bit for alphabet in (GREEK_LETTERS, LATIN_LETTERS) for bit, letter in enumerate(alphabet)}
_ADDRESS = (1 << LINK_BITS) - 1
_Node = tuple[int, ...]  # its cells, with the children by their numbers


class KeyedWord(NamedTuple):
    key: str
    ticks: int
    record: bytes


class Automaton(NamedTuple):
    cells: bytes
    records: bytes
    roots: list[int]  # links to the Greek root and to the Latin one


class _Packer:
    def __init__(self, stems: Container[str]) -> None:
        self.stems = stems
        self.numbers: dict[_Node, int] = {}
        self.heat: list[int] = []  # of each node: the cost of the cheapest word through it

    def _number(self, head: int, words: list[tuple[int, int]], children: list[tuple[int, int, int]]) -> tuple[int, int]:
        """The cost of a node's cheapest word, and the node's number."""
        least = min([words[0][0] if words else 255, *[child[1] for child in children]])
        children.sort()
        node = (
            head | sum([child[0] for child in children]) | len(words) << COUNT_SHIFT,
            *[(cost - least) << LINK_BITS | record for cost, record in words],
            *[(cost - least) << LINK_BITS | child for _, cost, child in children],
        )
        number = self.numbers.setdefault(node, len(self.heat))
        if number == len(self.heat):
            self.heat.append(least)
        elif least < self.heat[number]:
            self.heat[number] = least
        return least, number

    def add(self, words: list[tuple[str, int, int]]) -> tuple[int, int]:
        """One alphabet's sorted (key, ticks, record) entries. Each node is closed when the keys have passed it."""
        path: list[tuple[list[tuple[int, int]], list[tuple[int, int, int]]]] = [([], [])]
        key = ""
        for following, cost, record in (*words, ("", 0, 0)):
            for at in range(len(key), len(commonprefix((key, following))), -1):
                closed = self._number((key[:at] in self.stems) << STEM_BIT, *path.pop())
                path[-1][1].append((_LETTER_BITS[key[at - 1]], *closed))
            key = following
            path += [([], []) for _ in range(len(key) + 1 - len(path))]
            if key:
                path[-1][0].append((cost, record))
                checked(len(path[-1][0]), 32 - COUNT_SHIFT, f"words with the letters {key}")
        return self._number(0, *path[0])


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
