"""Pack words into the flat trie that the search walks. `structs.pxd` describes a node."""

from array import array
from collections.abc import Container, Iterable, Iterator, Sequence
from os.path import commonprefix

from greekurl.reading.letters import GREEK_LETTERS, LATIN_LETTERS

MOST_WORDS_AT_NODE = 31
STEM_BIT = 1 << 26
_LETTER_BITS = {letter: 1 << place for alphabet in (GREEK_LETTERS, LATIN_LETTERS) for place, letter in enumerate(alphabet)}


class _Open:
    """A node whose children are still arriving."""

    __slots__ = ("children", "head", "words")

    def __init__(self) -> None:
        self.head = 0
        self.words: list[int] = []
        self.children: list[tuple[int, int, int]] = []  # letter bit, cheapest word below, address


def new_trie() -> "array[int]":
    return array("I", [0])  # address 0 means "no node"


def pack_words(cells: "array[int]", words: Iterable[tuple[str, int, int]], stems: Container[str] = ()) -> int:
    """Append one alphabet's (key, cost in ticks, place) entries, children before parents. Returns the root."""
    path, key = [_Open()], ""

    def close(node: _Open) -> tuple[int, int]:
        address, held = len(cells), node.words[:MOST_WORDS_AT_NODE]
        cheapest = held[0] >> 24 if held else 255
        cells.append(node.head | len(held) << 27)
        cells.extend(held)
        for _, below, child in sorted(node.children):
            cells.append(below << 24 | address - child)
            cheapest = min(cheapest, below)
        return cheapest, address

    def climb(depth: int) -> None:
        for at in range(len(key), depth, -1):
            node, bit = path.pop(), _LETTER_BITS[key[at - 1]]
            if key[:at] in stems:
                node.head |= STEM_BIT
            path[-1].head |= bit
            path[-1].children.append((bit, *close(node)))

    for following, cost, place in sorted(words):
        climb(len(commonprefix((key, following))))
        key = following
        path.extend(_Open() for _ in range(len(key) + 1 - len(path)))
        path[-1].words.append(cost << 24 | place)
    climb(0)
    return close(path[0])[1]


def held_words(cells: Sequence[int]) -> Iterator[tuple[int, int]]:
    """(cost in ticks, place) of every word in a packed trie."""
    node = 1
    while node < len(cells):
        words, children = cells[node] >> 27, (cells[node] & STEM_BIT - 1).bit_count()
        yield from ((held >> 24, held & 0xFFFFFF) for held in cells[node + 1 : node + 1 + words])
        node += 1 + words + children
