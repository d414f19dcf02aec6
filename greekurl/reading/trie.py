"""Pack words into the flat trie that the search walks. `structs.pxd` describes a node."""

from array import array
from collections.abc import Container, Iterable, Iterator, Sequence
from os.path import commonprefix

from greekurl.reading.layout import TICKS_PER_NAT
from greekurl.reading.letters import GREEK_LETTERS, LATIN_LETTERS

MOST_WORDS_AT_NODE = 31
BUSY_DEPTH, BUSY_TICKS = 4, 14 * TICKS_PER_NAT
STEM_BIT = 1 << 26
_LETTER_BITS = {letter: 1 << place for alphabet in (GREEK_LETTERS, LATIN_LETTERS) for place, letter in enumerate(alphabet)}


class _Node:
    __slots__ = ("address", "cheapest", "children", "head", "words")

    def __init__(self) -> None:
        self.head = self.address = 0
        self.cheapest = 255  # of the words at or below it
        self.words: list[int] = []
        self.children: list[tuple[int, _Node]] = []  # by the letter's bit

    def write(self, cells: "array[int]") -> None:
        self.address, held = len(cells), self.words[:MOST_WORDS_AT_NODE]
        cells.append(self.head | len(held) << 27)
        cells.extend(held)
        cells.extend([child.cheapest << 24 | self.address - child.address for _, child in sorted(self.children)])
        self.children.clear()


def new_trie() -> "array[int]":
    return array("I", [0])  # address 0 means "no node"


def pack_words(cells: "array[int]", words: Iterable[tuple[str, int, int]], stems: Container[str] = ()) -> int:
    """Append one alphabet's (key, cost in ticks, place) entries, children before parents. Returns the root.

    The busy nodes, which most walks visit, go last and together, so that they stay in the processor's cache.
    """
    path, key = [_Node()], ""
    busy: list[_Node] = []

    def climb(depth: int) -> None:
        for at in range(len(key), depth, -1):
            node, bit = path.pop(), _LETTER_BITS[key[at - 1]]
            if key[:at] in stems:
                node.head |= STEM_BIT
            path[-1].head |= bit
            path[-1].children.append((bit, node))
            path[-1].cheapest = min(path[-1].cheapest, node.cheapest)
            if at <= BUSY_DEPTH or node.cheapest <= BUSY_TICKS:
                busy.append(node)
            else:
                node.write(cells)

    for following, cost, place in sorted(words):
        climb(len(commonprefix((key, following))))
        key = following
        path.extend(_Node() for _ in range(len(key) + 1 - len(path)))
        path[-1].words.append(cost << 24 | place)
        path[-1].cheapest = min(path[-1].cheapest, cost)
    climb(0)
    for node in (*busy, path[0]):
        node.write(cells)
    return path[0].address


def held_words(cells: Sequence[int]) -> Iterator[tuple[int, int]]:
    """(cost in ticks, place) of every word in a packed trie."""
    node = 1
    while node < len(cells):
        words, children = cells[node] >> 27, (cells[node] & STEM_BIT - 1).bit_count()
        yield from ((held >> 24, held & 0xFFFFFF) for held in cells[node + 1 : node + 1 + words])
        node += 1 + words + children
