"""The edges found in one token, priced by the features that need no context, so that hopeless ones can be dropped.

Every edge into a position is added before any edge out of it.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.features import edge_cost, estimates
from cython.cimports.greekurl.model.layout import (
    CUT,
    GLUED,
    JOINED_AFTER,
    JOINED_BEFORE,
    LATIN_GUESS,
    LATIN_WORD,
    NUMBER,
    EdgePointer,
    is_latin_kind,
    word_hash,
)
from cython.cimports.greekurl.search.symbols import SpotPointer, Symbols
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libcpp.algorithm import binary_search

UNREACHED = cython.declare(cython.float, 1e20)
ROUNDING = cython.declare(cython.float, 1e-3)


@cython.final
@cython.cclass
class Candidates:
    def __init__(self, arrays: Arrays, token: Symbols, blocked: list[int]) -> None:
        self.arrays, self.token, self.blocked = arrays, token, sorted(blocked)

    def reset(self, setting: cython.int, exhaustive: cython.bint) -> None:
        self.setting, self.exhaustive = setting, exhaustive
        self.estimates = estimates(self.arrays.weights.data(), setting)
        self.beam = UNREACHED if exhaustive else self.arrays.beams.beam
        self.wide_beam = UNREACHED if exhaustive else self.arrays.beams.walk_beam
        self.limit, self.kept_price = UNREACHED / 2, UNREACHED
        self.places.resize(max(self.places.size(), self.token.spots.size()))
        for at in range(self.token.length + 1):
            self.places[at].front = UNREACHED
        self.forget_after(0)

    def widen(self, thorough: cython.bint) -> None:
        self.walk_beam = self.wide_beam if thorough or self.exhaustive else self.arrays.beams.quick_beam

    def forget_after(self, count: cython.int) -> None:
        """Drop all but the first edges. The bounds that the others set still hold."""
        self.edges.resize(count)
        for at in range(self.token.length + 1):
            place: PlacePointer = cython.address(self.places[at])
            place.reach = place.before[0] = place.before[1] = 0 if self.exhaustive or at == 0 else UNREACHED
            place.last = -1
        for index in range(count):
            self._extend_reach(index)

    def price(self, edge: EdgePointer, spelled: cython.float) -> cython.float:
        """Give an edge its marks and its cost. Its price adds `spelled`, the cost of its spelling in the cheapest scheme."""
        spots: SpotPointer = self.token.spots.data()
        edge.marks |= JOINED_BEFORE * spots[edge.start].follows_letter | JOINED_AFTER * spots[edge.end].is_letter
        edge.cost = edge_cost(self.arrays.weights.data(), self.setting, edge)
        return edge.cost + self.surcharge(edge) + self.estimates.spelling * spelled

    def add(self, edge: EdgePointer, price: cython.float) -> cython.bint:
        """False if the user has blocked it."""
        if not self.blocked.empty() and edge.kind <= LATIN_WORD:
            mark: uint32_t = word_hash(edge.letters, edge.length, edge.word.accent, edge.kind == LATIN_WORD)
            if binary_search(self.blocked.begin(), self.blocked.end(), mark):
                return False
        priced = cython.declare(Priced)
        priced.edge, priced.price = edge[0], price
        self.edges.push_back(priced)
        self._extend_reach(self.edges.size() - 1)
        return True

    def _extend_reach(self, index: cython.int) -> None:
        edge: EdgePointer = cython.address(self.edges[index].edge)
        # A cut word counts only at the end of a long slug, so it must not crowd out the other readings.
        if edge.marks & CUT or self.exhaustive:
            return
        place: PlacePointer = cython.address(self.places[edge.end])
        reach: cython.float = self.up_to(edge) + self.edges[index].price
        place.last = index if reach < place.reach else place.last
        place.reach = min(place.reach, reach)
        for latin in range(2):
            place.before[latin] = min(place.before[latin], reach + self.change(edge.kind, latin))
        self.limit = min(self.limit, self.places[self.token.length].reach + self.beam)

    def offer(self, edge: EdgePointer) -> None:
        """An edge that has no spelling to pay for."""
        price: cython.float = self.price(edge, 0)
        if self.wants(edge, price):
            self.add(edge, price)

    def needs_guesses(self) -> cython.bint:
        """Whether a guess of ordinary letters could come near the best reading, over any run of its words."""
        known = cython.address(self.estimates)
        excess: cython.float = 0  # of the dearest run that begins here, over a guess's letters
        at: cython.int = self.token.length
        while at:
            if self.places[at].last < 0:
                return True
            last: PricedPointer = cython.address(self.edges[self.places[at].last])
            # Among other tokens a split costs much more than it does here.
            if last.edge.kind == LATIN_GUESS or (last.edge.start and self.setting != GLUED):
                return True
            latin: cython.bint = last.edge.kind == LATIN_WORD
            price: cython.float = self.places[at].reach - self.places[last.edge.start].reach
            excess = max(excess, 0) + price - known.letters[latin] * self.arrays.beams.usual_letter * (at - last.edge.start)
            if excess + self.arrays.beams.guess_margin > known.opening[latin]:
                return True
            at = last.edge.start
        return False

    def turn_back(self) -> cython.bint:
        """Begin to find each position's best completion. False if the beams have lost the reading that an earlier sweep found."""
        places: PlacePointer = self.places.data()
        if places[self.token.length].reach > self.kept_price + ROUNDING:
            return False
        self.kept_price, self.unseen = places[self.token.length].reach, self.edges.size()
        for at in range(self.token.length + 1):
            places[at].remaining[0] = places[at].remaining[1] = UNREACHED if at < self.token.length else 0
        return True

    def look_at(self, index: cython.int) -> None:
        priced: PricedPointer = cython.address(self.edges[index])
        priced.onward = priced.price + self.completion(priced.edge.end, priced.edge.kind)
        if not priced.edge.marks & CUT:
            own: cython.p_float = self.places[priced.edge.start].remaining + is_latin_kind(priced.edge.kind)
            own[0] = min(own[0], priced.onward)
            if priced.edge.kind >= NUMBER:
                own[1] = min(own[1], priced.onward)

    def keep_survivors(self) -> None:
        """After `turn_back`, fill `kept` with the edges that lie on a reading within the beam of the best, in order of start."""
        self.look_back(0)
        self.survivors.clear()
        self.ranks.assign(self.token.length + 2, 0)
        for index in range(cython.cast(cython.int, self.edges.size())):
            priced: PricedPointer = cython.address(self.edges[index])
            if self.exhaustive or self.up_to(cython.address(priced.edge)) + priced.onward <= self.limit:
                self.survivors.push_back(index)
                self.ranks[priced.edge.start + 1] += 1
        for at in range(self.token.length):
            self.ranks[at + 1] += self.ranks[at]
        self.kept.resize(self.survivors.size())
        for index in self.survivors:
            start: cython.int = self.edges[index].edge.start
            self.kept[self.ranks[start]] = self.edges[index].edge
            self.ranks[start] += 1
