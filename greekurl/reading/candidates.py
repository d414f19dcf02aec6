"""The edges found in one token, priced without context so that hopeless ones can be dropped."""

from typing import Any

import cython
from cython.cimports.greekurl.reading.arrays import Arrays
from cython.cimports.greekurl.reading.structs import (
    ACRONYM,
    ACRONYM_GUESS,
    CUT,
    ENDING_ACRONYM,
    ENDING_FOREIGN,
    ENDING_NUMBER,
    GREEK_GUESS,
    LETTERS,
    NUMBER,
    Edge,
    EdgePointer,
    SpellingPointer,
    WordRecord,
    cell,
    expect_cell,
    pack_spelling,
)
from cython.cimports.libc.math import expf, logf
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcmp
from cython.cimports.libcpp.vector import vector

UNREACHED = cython.declare(cython.float, 1e20)
TWIN_REACH = cython.declare(cython.int, 24)  # edges back


@cython.final
@cython.cclass
class Candidates:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays

    @cython.cfunc
    def reset(self, length: cython.int, join: cython.float, beam: cython.float, veto: Any) -> cython.void:
        self.length, self.join, self.beam, self.veto = length, join, beam, veto
        self.limit = UNREACHED  # no useful reading costs more
        self.edges.clear()
        self.prices.clear()
        self.reach.assign(length + 1, UNREACHED)
        self.reach[0] = 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def entry(self, start: cython.int) -> cython.float:
        """The price of the best reading up to `start`, and of beginning a word there."""
        return self.reach[start] + self.join if start else 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def wants(self, start: cython.int, end: cython.int, price: cython.float) -> cython.bint:
        score: cython.float = self.entry(start) + price
        return score <= self.reach[end] + self.beam and score + (self.join if end < self.length else 0) <= self.limit

    @cython.cfunc
    def add(self, edge: EdgePointer, spelling: SpellingPointer, price: cython.float) -> cython.void:
        if self.veto is not None and self.veto(edge.start, edge.end, edge.word):
            return
        if spelling:
            pack_spelling(edge.spelling, spelling[0], self.arrays.scheme_doubt)
        self.edges.push_back(edge[0])
        self.prices.push_back(price)
        expect_cell(self.arrays.records, 2 * cython.cast(uint32_t, edge.word))
        # A cut word counts only at the end of a long slug, so it must not crowd out the other readings.
        if not edge.marks & CUT:
            self.reach[edge.end] = min(self.reach[edge.end], self.entry(edge.start) + price)
            self.limit = self.reach[self.length] + self.beam

    @cython.cfunc
    @cython.exceptval(check=False)
    def absorb_twin(self, edge: EdgePointer) -> cython.float:
        """One guess may arise letter by letter, from a stem and as a compound. Sum those ways, and give the change in cost."""
        last: cython.int = cython.cast(cython.int, self.edges.size()) - 1
        place: cython.int
        for place in range(last, max(last - TWIN_REACH, -1), -1):
            twin: EdgePointer = cython.address(self.edges[place])
            same_place: cython.bint = twin.kind == edge.kind and twin.start == edge.start and twin.end == edge.end
            if same_place and twin.length == edge.length and memcmp(twin.letters, edge.letters, edge.length) == 0:
                change: cython.float = -logf(1 + expf(edge.cost - twin.cost))
                edge.cost += change
                edge.marks |= twin.marks
                twin.cost = self.prices[place] = UNREACHED
                return change
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def describe(self, edge: EdgePointer) -> cython.void:
        """Fill in what the lattice needs to judge the edge in context."""
        if 0 <= edge.word < self.arrays.word_total:
            record: WordRecord = self.arrays.record(edge.word)
            edge.ending, edge.backoff, edge.traits = record.ending, record.backoff, record.traits
        elif edge.kind == ACRONYM_GUESS:
            edge.ending, edge.traits = ENDING_ACRONYM, ACRONYM
        elif edge.kind == GREEK_GUESS or edge.length:
            last: uint32_t = 0
            place: cython.int
            for place in range(max(0, edge.length - 3), edge.length):
                last = last * LETTERS + edge.letters[place]
            edge.ending = cell(self.arrays.guess_endings, last)
        else:
            edge.ending = ENDING_NUMBER if edge.kind == NUMBER else ENDING_FOREIGN

    @cython.cfunc
    def sort(self) -> cython.void:
        """Order the edges by start, by counting."""
        place: cython.int
        total: cython.int = self.edges.size()
        self.first_at.assign(self.length + 2, 0)
        for place in range(total):
            self.first_at[self.edges[place].start + 1] += 1
        for place in range(self.length):
            self.first_at[place + 1] += self.first_at[place]
        self.order.resize(total)
        for place in range(total):
            start: cython.int = self.edges[place].start
            self.order[self.first_at[start]] = place
            self.first_at[start] += 1

    @cython.cfunc
    def survivors(self) -> bytes:
        """The edges that lie on a reading within the beam of the best, in order of start."""
        self.sort()
        self.remaining.assign(self.length + 1, UNREACHED)
        self.remaining[self.length] = 0
        rank: cython.int
        place: cython.int
        edge: EdgePointer
        for rank in range(cython.cast(cython.int, self.order.size()) - 1, -1, -1):
            place = self.order[rank]
            edge = cython.address(self.edges[place])
            if not edge.marks & CUT:
                onward: cython.float = self.join + self.prices[place] + self.remaining[edge.end]
                self.remaining[edge.start] = min(self.remaining[edge.start], onward)
        kept = cython.declare(vector[Edge])
        for place in self.order:
            edge = cython.address(self.edges[place])
            if self.beam >= UNREACHED or self.entry(edge.start) + self.prices[place] + self.remaining[edge.end] <= self.limit:
                self.describe(edge)
                kept.push_back(edge[0])
        return cython.cast(cython.p_char, kept.data())[: kept.size() * cython.sizeof(Edge)] if kept.size() else b""
