"""A model's tables as C arrays, for the compiled search and lattice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import cython
from cython.cimports.greekurl.model.fans import Fans
from cython.cimports.greekurl.model.layout import (
    SCHEMES,
    SIGNED_OFFSET,
    SUBJECTS,
    Cells,
    address_in,
    cell,
    child_link,
    cost_in,
    nats,
    word_count,
)
from cython.cimports.greekurl.text.keys import LETTERS, LONGEST_KEY, BytePointer
from cython.cimports.libc.math import INFINITY, expf
from cython.cimports.libc.stdint import uint32_t

from greekurl.model.container import Container
from greekurl.model.layout import ticks
from greekurl.text.keys import key_numbers
from greekurl.text.letters import GREEK_LETTERS, LATIN_LETTERS
from greekurl.text.spelling import SpellingTable

# The search starts each word owing at most this for a rare scheme; the lattice charges the rest once a URL.
MOST_SCHEME_DOUBT = 2.0
SPARE_PRIOR = 1000.0  # of a scheme or subject that the model does not use


def mapped(buffer: Any, keeper: list[Any]) -> Cells:
    """`keeper` keeps the buffer alive."""
    cells = cython.declare(Cells)
    content = cython.declare(cython.const[cython.uchar][::1], buffer)
    keeper.append(buffer)
    cells.size = content.shape[0] // 4
    cells.at = cython.cast(cython.pointer[uint32_t], cython.address(content[0])) if cells.size else cython.NULL
    return cells


@cython.final
@cython.cclass
class Words:
    """An automaton with its records: the model's, or the user's."""

    def __init__(self, cells: Any, records: Any, roots: Sequence[int]) -> None:
        self.buffers = []
        self.cells, self.records = mapped(cells, self.buffers), mapped(records, self.buffers)
        self.roots = roots

    def follow(self, latin: cython.bint, letters: BytePointer, length: cython.int) -> tuple[uint32_t, cython.float]:
        """The node that some letters lead to, or 0, and the cost of the cheapest word that begins with them."""
        link: uint32_t = self.roots[latin]
        cost: cython.float = cost_in(link)
        for at in range(length):
            link = child_link(self.cells, address_in(link), cell(self.cells, address_in(link)), letters[at] % LETTERS)
            cost += cost_in(link)
            if link == 0:
                break
        return address_in(link), cost

    def has_key(self, latin: cython.bint, letters: BytePointer, length: cython.int) -> cython.bint:
        return word_count(cell(self.cells, self.follow(latin, letters, length)[0])) > 0

    def with_key(self, key: str) -> list[tuple[float, dict[str, int]]]:
        """The cost and record of each word that is filed under a trie key, commonest first."""
        numbers: bytes = key_numbers(key)
        node, cost = self.follow(key.isascii(), numbers, len(numbers))
        found = []
        for at in range(word_count(cell(self.cells, node))):
            link = cell(self.cells, node + 1 + at)
            found.append((cost + cost_in(link), self.record(address_in(link))))
        return found

    def least_cost(self, key: str, wanted: cython.int) -> float:
        """Of the commonest word under a trie key that has one of the `wanted` traits, or infinity."""
        numbers: bytes = key_numbers(key)
        node, cost = self.follow(key.isascii(), numbers, len(numbers))
        for at in range(word_count(cell(self.cells, node))):
            link = cell(self.cells, node + 1 + at)
            if self.record(address_in(link)).traits & wanted:
                return cost + cost_in(link)
        return INFINITY

    def keys(self) -> Iterator[str]:
        node: uint32_t
        letter: uint32_t
        for latin, alphabet in enumerate((GREEK_LETTERS, LATIN_LETTERS)):
            pending = [("", address_in(self.roots[latin]))]
            while pending:
                key, node = pending.pop()
                head = cell(self.cells, node)
                if word_count(head):
                    yield key
                for letter in range(LETTERS if len(key) < LONGEST_KEY else 0):
                    link = child_link(self.cells, node, head, letter)
                    if link:
                        pending.append((key + alphabet[letter], address_in(link)))


@cython.final
@cython.cclass
class Arrays:
    """`weights` are the feature table's, one setting after another."""

    def __init__(
        self, container: Container, spelling: SpellingTable, settings: Mapping[str, Any], weights: Sequence[float]
    ) -> None:
        facts = container.facts
        self.buffers = []
        self.words = Words(container.section("words"), container.section("records"), facts["roots"])
        self.characters = mapped(container.section("characters"), self.buffers)
        self.pairs = mapped(container.section("pairs"), self.buffers)
        self.agreement = mapped(container.section("agreement"), self.buffers)
        self.guess_endings = mapped(container.section("guess endings"), self.buffers)
        self.subjects = mapped(container.section("subjects"), self.buffers)
        if self.subjects.size < SUBJECTS // 4:
            raise container.damaged("its section subjects is cut short")
        self.ending_total = len(facts["endings"])
        self.first_states = facts["first states"][:3]
        if "neighbours" in container:  # from format 3 on
            self.neighbours = mapped(container.section("neighbours"), self.buffers)
            self.name_state, self.word_state = facts["first states"][3:]
        priors = [prior for _, prior in facts["subjects"]] or [0.0]
        self.subject_priors = priors + [SPARE_PRIOR] * (SUBJECTS - len(priors))
        self.beams, self.inference, self.weights = settings["beams"], settings["inference"], weights
        for stored in range(256):
            self.subject_odds[stored] = expf(self.inference.subject_weight * nats(stored))
        self.subject_rows = self.subjects.size // (SUBJECTS // 4)
        self.subject_ratios.resize(self.subject_rows * SUBJECTS)
        for at in range(self.subject_ratios.size()):
            self.subject_ratios[at] = expf(SIGNED_OFFSET - nats(cython.cast(BytePointer, self.subjects.at)[at]))
        spare = SCHEMES - len(spelling.schemes)
        self.scheme_priors = spelling.priors + [SPARE_PRIOR] * spare
        doubts = [ticks(min(cost - min(spelling.priors), MOST_SCHEME_DOUBT)) for cost in spelling.priors]
        doubts += [255] * spare
        self.scheme_doubt.ticks, self.fans = doubts, Fans(spelling, doubts)

    def guessed_ending(self, letters: BytePointer, length: cython.int) -> uint32_t:
        """The ending class of a Greek word outside the lexicon, by its last three letters."""
        last: uint32_t = 0
        for at in range(max(0, length - 3), length):
            last = last * LETTERS + letters[at]
        return cell(self.guess_endings, last)

    def ending_like(self, key: str) -> int:
        numbers: bytes = key_numbers(key)
        return self.guessed_ending(numbers, len(numbers))
