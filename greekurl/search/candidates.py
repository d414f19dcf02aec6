"""The edges found in one token, priced by the features that need no context, so that hopeless ones can be dropped."""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.features import Tally, estimates, tally_edge, tally_for
from cython.cimports.greekurl.model.layout import (
    CUT,
    JOINED_AFTER,
    JOINED_BEFORE,
    LATIN_GUESS,
    LATIN_WORD,
    EdgePointer,
    SpellingPointer,
    is_latin_kind,
    least_spelling,
    spelling_less,
    word_hash,
)
from cython.cimports.greekurl.search.symbols import Symbols
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libcpp.algorithm import binary_search

GREEK_SHARE = cython.declare(cython.float, 0.7)
UNREACHED = cython.declare(cython.float, 1e20)


@cython.final
@cython.cclass
class Candidates:
    def __init__(self, arrays: Arrays, token: Symbols, blocked: list[int]) -> None:
        self.arrays, self.token, self.blocked = arrays, token, sorted(blocked)

    def reset(self, setting: cython.int, exhaustive: cython.bint) -> None:
        self.setting, self.exhaustive = setting, exhaustive
        self.estimates = estimates(self.arrays.weights.data(), setting)
        self.beam = UNREACHED if exhaustive else self.arrays.beams.beam
        self.walk_beam = UNREACHED if exhaustive else self.arrays.beams.walk_beam
        self.limit = UNREACHED / 2
        self.edges.clear()
        self.prices.clear()
        self.reach.assign(self.token.length + 1, 0 if exhaustive else UNREACHED)
        self.front.assign(self.token.length + 1, UNREACHED)
        self.reach[0] = 0

    def entry(self, start: cython.int) -> cython.float:
        """The price of the best reading up to `start`, and of beginning a word there."""
        return self.reach[start] + (self.estimates.join if self.token.is_letter(start - 1) else 0)

    def room(self, end: cython.int) -> cython.float:
        """The most that a reading up to `end` may cost. Past it, the next word would be outbid as soon as it began."""
        most: cython.float = min(self.reach[end] + self.beam, self.limit)
        if self.token.is_letter(end) and self.token.is_letter(end - 1):
            return min(
                most, min(self.limit, self.front[end] + self.walk_beam) - self.estimates.join - self.arrays.beams.next_word
            )
        return most

    def surcharge(self, edge: EdgePointer) -> cython.float:
        """Part of what Latin letters will cost if the URL is Greek, so that they do not crowd out the Greek readings."""
        cost: cython.float = self.estimates.open_latin if is_latin_kind(edge.kind) and edge.start == 0 else 0
        if edge.kind == LATIN_GUESS:
            cost += self.estimates.unknown + self.estimates.unknown_size * (edge.end - edge.start)
        return GREEK_SHARE * cost

    def price(self, edge: EdgePointer, spelling: SpellingPointer) -> cython.float:
        """Give an edge its marks and its cost. Its price adds the spelling, which still owes the doubt of its scheme."""
        edge.marks |= JOINED_BEFORE * self.token.is_letter(edge.start - 1) | JOINED_AFTER * self.token.is_letter(edge.end)
        tally: Tally = tally_for(self.arrays.weights.data(), cython.NULL, 0, self.setting)
        tally_edge(cython.address(tally), edge)
        edge.cost = tally.cost
        if not spelling:
            return edge.cost + self.surcharge(edge)
        edge.spelling = spelling_less(spelling[0], self.arrays.scheme_doubt)
        return edge.cost + self.surcharge(edge) + self.estimates.spelling * least_spelling(spelling)

    def wants(self, edge: EdgePointer, price: cython.float) -> cython.bint:
        return self.exhaustive or self.reach[edge.start] + price <= self.room(edge.end)

    def add(self, edge: EdgePointer, price: cython.float) -> None:
        if edge.kind <= LATIN_WORD and not self.blocked.empty():
            mark: uint32_t = word_hash(edge.letters, edge.length, edge.word.accent, edge.kind == LATIN_WORD)
            if binary_search(self.blocked.begin(), self.blocked.end(), mark):
                return
        self.edges.push_back(edge[0])
        self.prices.push_back(price)
        # A cut word counts only at the end of a long slug, so it must not crowd out the other readings.
        if not edge.marks & CUT and not self.exhaustive:
            self.reach[edge.end] = min(self.reach[edge.end], self.reach[edge.start] + price)
            self.limit = min(self.limit, self.reach[self.token.length] + self.beam)

    def offer(self, edge: EdgePointer) -> None:
        """An edge that has no spelling to pay for."""
        price: cython.float = self.price(edge, cython.NULL)
        if self.wants(edge, price):
            self.add(edge, price)

    def _sort(self) -> None:
        """Order the edges by start, by counting."""
        total: cython.int = self.edges.size()
        self.first_at.assign(self.token.length + 2, 0)
        for index in range(total):
            self.first_at[self.edges[index].start + 1] += 1
        for at in range(self.token.length):
            self.first_at[at + 1] += self.first_at[at]
        self.order.resize(total)
        for index in range(total):
            start: cython.int = self.edges[index].start
            self.order[self.first_at[start]] = index
            self.first_at[start] += 1

    def keep_survivors(self) -> None:
        """Fill `kept` with the edges that lie on a reading within the beam of the best, in order of start."""
        edge: EdgePointer
        self._sort()
        self.remaining.assign(self.token.length + 1, UNREACHED)
        self.remaining[self.token.length] = 0
        for rank in range(cython.cast(cython.int, self.order.size()) - 1, -1, -1):
            index: cython.int = self.order[rank]
            edge = cython.address(self.edges[index])
            if not edge.marks & CUT:
                self.remaining[edge.start] = min(self.remaining[edge.start], self.prices[index] + self.remaining[edge.end])
        self.kept.clear()
        for index in self.order:
            edge = cython.address(self.edges[index])
            if self.exhaustive or self.reach[edge.start] + self.prices[index] + self.remaining[edge.end] <= self.limit:
                self.kept.push_back(edge[0])
