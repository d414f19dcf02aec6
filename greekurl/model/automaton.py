"""Pack words into the minimal automaton that the search walks, which is keyed by sound. `layout.pxd` describes a node.

Costs are pushed toward the root, so that what is left below a stem is the same for most words of a paradigm, and is stored once.
"""

from array import array
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.model.layout import (
    LINK_BITS,
    MORE_BIT,
    PREFIX,
    PREFIX_BIT,
    STEM_BIT,
    WORD_BIT,
    WordRecord,
    count_bits,
)
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcpy

from greekurl.model.layout import checked
from greekurl.model.sound_keys import filed

NO_RECORD = cython.declare(cython.int, -1)  # of a stem


class KeyedWord(NamedTuple):
    key: str
    ticks: int
    record: bytes


class Automaton(NamedTuple):
    cells: bytes
    records: bytes
    patterns: bytes
    roots: list[int]  # links to the Greek root and to the Latin one

    def sections(self) -> dict[str, bytes]:
        return {"words": self.cells, "records": self.records, "patterns": self.patterns}


@cython.ccall
def shared_length(word: str, other: str) -> cython.int:
    at: cython.int = 0
    while at < len(word) and at < len(other) and word[at] == other[at]:
        at += 1
    return at


def _unpacked(packed: bytes) -> tuple[bool, int]:
    """Whether a record is a prefix's, and its cost in hosts."""
    record = cython.declare(WordRecord)
    memcpy(cython.address(record), cython.cast(cython.p_char, packed), cython.sizeof(WordRecord))
    return record.traits & PREFIX != 0, record.in_hosts or 255


@cython.final
@cython.cclass
class _Packer:
    records = cython.declare(list)  # as `_unpacked` gives them
    numbers = cython.declare(dict, visibility="readonly")  # of each node, which is its words' count of cells and then its cells
    heat = cython.declare(list, visibility="readonly")  # of each node: the cost of the cheapest word through it

    def __init__(self, records: list[Any]) -> None:
        self.records, self.numbers, self.heat = records, {}, []

    @cython.cfunc
    def _number(self, sound: uint32_t, own: list[Any], children: list[Any], is_latin: cython.bint) -> Any:
        """A node as its parent's child: its sound, the cost of its cheapest word, and its number."""
        least: uint32_t = own[0][1] if own else 255
        head: uint32_t = 0
        in_hosts: uint32_t = 255
        cost: uint32_t
        target: uint32_t
        record: cython.int
        for target, cost, _ in children:
            head, least = head | cython.cast(uint32_t, 1) << target, min(least, cost)
        cells: list[Any] = [0]
        stems: list[Any] = []
        for _, cost, record, target in reversed(own):
            if record == NO_RECORD:
                stems.insert(0, (cost - least) << LINK_BITS | cython.cast(uint32_t, len(stems) > 0) << MORE_BIT | target)
                head |= 1 << STEM_BIT
                continue
            in_hosts = min(in_hosts, cython.cast(uint32_t, self.records[record][1]))
            if not is_latin:
                cells.append(in_hosts << LINK_BITS | cython.cast(uint32_t, len(cells) > 1) << MORE_BIT | target)
            cells.append((cost - least) << LINK_BITS | record)
            head |= cython.cast(uint32_t, 1) << WORD_BIT | cython.cast(uint32_t, self.records[record][0]) << PREFIX_BIT
        cells[0] = len(cells) - 1
        cells.append(head)
        for _, cost, target in children:
            cells.append((cost - least) << LINK_BITS | target)
        number = self.numbers.setdefault(tuple(cells + stems), len(self.heat))
        if number == len(self.heat):
            self.heat.append(least)
        elif least < self.heat[number]:
            self.heat[number] = least
        return sound, least, number

    def add(self, entries: list[Any], is_latin: cython.bint) -> Any:
        """One alphabet's sorted (sounds, ticks, record, pattern) entries. Each node is closed when the keys have passed it."""
        path: list[Any] = [([], [])]
        key: str = ""
        at: cython.int
        for entry in (*entries, ("",)):
            for at in range(len(key), shared_length(key, entry[0]), -1):
                own, children = path.pop()
                path[-1][1].append(self._number(ord(key[at - 1]), own, children, is_latin))
            key = entry[0]
            while len(path) <= len(key):
                path.append(([], []))
            if key:
                path[-1][0].append(entry)
        return self._number(0, path[0][0], path[0][1], is_latin)[1:]

    def laid_out(self) -> tuple[bytes, list[int]]:
        """The cells, and each node's address."""
        nodes = list(self.numbers)
        order = sorted(range(len(nodes) - 1, -1, -1), key=self.heat.__getitem__)
        addresses, size = [0] * len(nodes), 2  # address 0 means "no node"
        node: tuple[Any, ...]
        for number in order:
            node = nodes[number]
            addresses[number], size = size + node[0], size + len(node) - 1
        checked(size, LINK_BITS, "cells of words")
        cells = array("I", [0, 0])
        link: uint32_t
        for number in order:
            node = nodes[number]
            first: cython.int = node[0] + 2
            end: cython.int = first + count_bits(node[first - 1] & (1 << PREFIX_BIT) - 1)
            cells.extend(node[1:first])
            for link in node[first:end]:
                cells.append(link >> LINK_BITS << LINK_BITS | addresses[link & (1 << LINK_BITS) - 1])
            cells.extend(node[end:])
        return cells.tobytes(), addresses


def pack_words(words: Iterable[KeyedWord], stems: Mapping[str, int] | None = None) -> Automaton:
    """A stem's ticks are those of the commonest word that begins with it.

    Common words' nodes and records go first and together, so that they stay in the processor's cache.
    """
    by_cost = sorted(words, key=lambda word: word.ticks)
    records = {record: number for number, record in enumerate(dict.fromkeys([word.record for word in by_cost]))}
    checked(len(records), LINK_BITS, "word records")
    patterns, places = bytearray(), dict[bytes, int]()
    entries: tuple[list[Any], list[Any]] = ([], [])
    for key, cost, record in (*by_cost, *[(*stem, b"") for stem in sorted((stems or {}).items())]):
        sounds, pattern = filed(key)
        if pattern not in places:
            places[pattern] = checked(len(patterns), MORE_BIT, "bytes of spelling patterns")
            patterns += pattern
        entries[key.isascii()].append((sounds.decode("ascii"), cost, records.get(record, NO_RECORD), places[pattern]))
    packer = _Packer(list(map(_unpacked, records)))
    roots = [packer.add(sorted(entries[is_latin]), is_latin) for is_latin in (False, True)]
    cells, addresses = packer.laid_out()
    links = [cost << LINK_BITS | addresses[number] for cost, number in roots]
    return Automaton(cells, b"".join(records), bytes(patterns + bytes(3)), links)
