"""A solved text, as a value: its best reading, its next best, and every candidate word."""

import math
from typing import Any, NamedTuple

import cython
import msgspec
from cython.cimports.greekurl.lattice.lattice import NodePointer
from cython.cimports.greekurl.model.layout import BOUNDARY
from cython.cimports.greekurl.reading.naming import Naming
from cython.cimports.greekurl.reading.picks import Pick, Stretch, naming_of, pick_of, probability_of, word_of
from cython.cimports.greekurl.reading.tokens import LETTERS_PIECE

from greekurl.lattice.paths import Feature, best_paths, node_features
from greekurl.reading.results import Alternative, Word

PATHS_PER_READING = 8  # several paths may spell one reading; give up after this many for each one wanted


class Candidate(NamedTuple):
    word: Word
    node: int
    token: int
    letters: str  # the stretch of the token that it reads
    probability: float  # of this one node; the word's confidence adds its twins'
    chosen: bool


class SearchedToken(NamedTuple):
    number: int
    text: str
    setting: int
    part: str


class ReadToken(msgspec.Struct, gc=False):
    text: str
    phrase: Any
    words: list[Word]


@cython.final
@cython.cclass
class Solution:
    @property
    def greek_probability(self) -> float:
        return probability_of(self.lattice.greek)

    def raw_lattice(self) -> Any:
        """For training."""
        return self.lattice

    def memo_use(self) -> tuple[int, int]:
        """How many tokens the memo answered, and how many were searched."""
        return self.memo_hits, self.searches

    def _source(self, token: cython.int, start: cython.int, end: cython.int) -> str:
        stretch: Stretch = self.stretches[token]
        return self.sheet.source(stretch.phrase, stretch.start + start, stretch.start + end)

    def naming(self, index: cython.int) -> Naming:
        pick: Pick = pick_of(self.lattice, self.stretches.data(), index, False)
        return naming_of(self.vocabulary, self.sheet, cython.address(pick))

    def span(self, token: cython.int, start: cython.int, end: cython.int) -> tuple[cython.int, cython.int]:
        """Where a stretch of a token lies in the original text."""
        stretch: Stretch = self.stretches[token]
        return self.sheet.span(stretch.phrase, stretch.start + start, stretch.start + end)

    def word(self, index: cython.int) -> Any:
        pick: Pick = pick_of(self.lattice, self.stretches.data(), index, True)
        return word_of(self.vocabulary, self.sheet, cython.address(pick))

    def words(self) -> tuple[Word, ...]:
        """The best reading."""
        words = []
        for step in range(cython.cast(cython.int, self.lattice.path.size()) - 1, -1, -1):
            index: cython.int = self.lattice.path[step]
            if self.lattice.nodes[index].edge.kind != BOUNDARY:
                words.append(self.word(index))
        return tuple(words)

    def token_words(self) -> list[ReadToken]:
        """The best reading, token by token."""
        found: list[ReadToken] = []
        last: cython.int = -1
        for step in range(cython.cast(cython.int, self.lattice.path.size()) - 1, -1, -1):
            index: cython.int = self.lattice.path[step]
            token: cython.int = self.lattice.nodes[index].token
            stretch: Stretch = self.stretches[token]
            if stretch.phrase >= 0:
                if token != last:
                    found.append(ReadToken(self._source(token, 0, stretch.end - stretch.start), self.phrases[stretch.phrase], []))
                found[-1].words.append(self.word(index))
                last = token
        return found

    def alternatives(self, wanted: int) -> tuple[Alternative, ...]:
        """The best readings, best first."""
        count: cython.Py_ssize_t = self.lattice.nodes.size()
        words: list[Any] = [None] * count
        spellings: list[Any] = [None] * count
        numbers: dict[tuple[str, int], int] = {}
        found: dict[tuple[int, ...], Alternative] = {}
        index: cython.int
        for nodes, probability in best_paths(self.lattice, wanted * PATHS_PER_READING):
            for index in nodes:
                if words[index] is None:
                    word = words[index] = self.word(index)
                    spellings[index] = numbers.setdefault((word.text, word.start), len(numbers))
            reading = tuple([spellings[index] for index in nodes])
            if reading not in found:
                found[reading] = Alternative(tuple([words[index] for index in nodes]), round(probability, 4))
            if len(found) == wanted:
                break
        return tuple(found.values())

    def nodes(self) -> list[Candidate]:
        """Every word of the lattice, in order of position. One word may come by several routes."""
        chosen = set(self.lattice.path)
        found = []
        for index in range(self.lattice.nodes.size()):
            node: NodePointer = cython.address(self.lattice.nodes[index])
            if node.edge.kind != BOUNDARY and node.arc_count:
                letters = self._source(node.token, node.edge.start, node.edge.end).lower()
                found.append(Candidate(self.word(index), index, node.token, letters, node.posterior, index in chosen))
        return found

    def candidates(self) -> list[Candidate]:
        """The same, with each word once."""
        found: dict[tuple[str, int, int], Candidate] = {}
        for item in self.nodes():
            key = (item.word.text, item.word.start, item.word.end)
            if key not in found or (item.chosen, item.probability) > (found[key].chosen, found[key].probability):
                found[key] = item
        return list(found.values())

    def features(self, candidate: Candidate) -> list[Feature]:
        return node_features(self.lattice, candidate.node)

    def tokens(self) -> list[SearchedToken]:
        found = []
        for number in range(self.stretches.size()):
            stretch: Stretch = self.stretches[number]
            if stretch.kind == LETTERS_PIECE:
                text = self._source(number, 0, stretch.end - stretch.start).lower()
                found.append(SearchedToken(number, text, self.lattice.tokens[number].setting, self.phrases[stretch.phrase].part))
        return found

    def scheme_shares(self) -> list[float]:
        costs: list[float] = self.lattice.whole.schemes
        odds = [math.exp(min(costs) - cost) for cost in costs]
        return [each / sum(odds) for each in odds]

    def subject_shares(self) -> list[float]:
        odds: list[float] = self.lattice.whole.subjects
        return [each / sum(odds) for each in odds]
