"""The edges found in one token, priced by the features that need no context, so that hopeless ones can be dropped.

Every edge into a position is added before any edge out of it.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.features import edge_cost, estimates
from cython.cimports.greekurl.model.layout import (
    CUT,
    GLUED,
    GREEK_WORD,
    JOINED_AFTER,
    JOINED_BEFORE,
    LATIN_GUESS,
    LATIN_WORD,
    NUMBER,
    PREFIX,
    EdgePointer,
    is_latin_kind,
)
from cython.cimports.greekurl.search.symbols import SpotPointer, Symbols
from cython.cimports.libc.stdint import uint8_t

from greekurl.text.keys import key_numbers

UNREACHED = cython.declare(cython.float, 1e20)
_O_SOUNDS = cython.declare(uint8_t[2], list(key_numbers("οω")))


@cython.final
@cython.cclass
class Candidates:
    def __init__(self, arrays: Arrays, token: Symbols, blocked: list[int]) -> None:
        self.arrays, self.token, self.blocked = arrays, token, sorted(blocked)

    def reset(self, setting: cython.int, exhaustive: cython.bint) -> None:
        self.setting, self.exhaustive = setting, exhaustive
        self.estimates = estimates(self.arrays.weights.data(), setting)
        self.beam = UNREACHED if exhaustive else self.arrays.beams.beam
        self.limit = UNREACHED / 2
        self.places.resize(max(self.places.size(), self.token.spots.size()))
        self.places[self.token.length].hope = self.places[self.token.length].inside = 0

    def forget(self) -> None:
        """Drop the edges. The limit that they set still holds."""
        places: PlacePointer = self.places.data()
        far: cython.float = 0 if self.exhaustive else UNREACHED
        self.count = 0
        for at in range(self.token.length + 1):
            places[at].reach = places[at].before[0] = places[at].before[1] = far
            places[at].remaining[0] = places[at].remaining[1] = UNREACHED
            places[at].last = -1
        places[0].reach = places[0].before[0] = places[0].before[1] = 0

    def hope_for_anything(self) -> None:
        for at in range(self.token.length):
            self.places[at].hope = self.places[at].inside = 0

    def price(self, edge: EdgePointer, spelled: cython.float) -> cython.float:
        """Give an edge its marks and its cost. Its price adds `spelled`, the cost of its spelling in the cheapest scheme."""
        spots: SpotPointer = self.token.spots.data()
        edge.marks |= JOINED_BEFORE * spots[edge.start].follows_letter | JOINED_AFTER * spots[edge.end].is_letter
        edge.cost = edge_cost(self.arrays.weights.data(), self.setting, edge)
        return edge.cost + self.surcharge(edge) + self.estimates.spelling * spelled

    def admit(self, price: cython.float) -> None:
        edge: EdgePointer = cython.address(self.edges[self.count].edge)
        self.edges[self.count].price, self.count = price, self.count + 1
        # A cut word counts only at the end of a long slug, so it must not crowd out the other readings.
        if edge.marks & CUT or self.exhaustive:
            return
        place: PlacePointer = cython.address(self.places[edge.end])
        reach: cython.float = self.up_to(edge) + price
        place.last = self.count - 1 if reach < place.reach else place.last
        place.reach = min(place.reach, reach)
        for latin in range(2):
            place.before[latin] = min(place.before[latin], reach + self.change(edge.kind, latin))
        self.limit = min(self.limit, self.places[self.token.length].reach + self.beam)

    def offer(self, edge: EdgePointer) -> None:
        """An edge that has no spelling to pay for."""
        price: cython.float = self.price(edge, 0)
        if self.wants(edge, price):
            self.add(edge, price)

    def _may_be_one_word(self, second: EdgePointer) -> cython.bint:
        """Whether it could end a compound, with the word before it. That costs far less than ordinary letters do."""
        before: cython.int = self.places[second.start].last
        if before < 0 or second.kind != GREEK_WORD or second.length < SHORTEST_PART:
            return False
        first: EdgePointer = cython.address(self.edges[before].edge)
        if first.kind != GREEK_WORD or first.length < SHORTEST_PART:
            return False
        ending: uint8_t = first.letters[first.length - 1]
        is_linked: cython.bint = ending == _O_SOUNDS[0] or ending == _O_SOUNDS[1]
        return (is_linked and first.frequency > COMMONEST_PART) or first.word.traits & PREFIX != 0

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
            if last.edge.start and self._may_be_one_word(cython.address(last.edge)):
                return True
            latin: cython.bint = last.edge.kind == LATIN_WORD
            price: cython.float = self.places[at].reach - self.places[last.edge.start].reach
            excess = (
                max(excess, 0)
                + price
                - (known.letters[latin] * self.arrays.beams.usual_letter + max(known.size[latin], 0)) * (at - last.edge.start)
            )
            if excess + self.arrays.beams.guess_margin > known.opening[latin]:
                return True
            at = last.edge.start
        return False

    def keep_survivors(self) -> None:
        """Fill `kept` with the edges that lie on a reading within the beam of the best, in order of start."""
        places: PlacePointer = self.places.data()
        places[self.token.length].remaining[0] = places[self.token.length].remaining[1] = 0
        self.survivors.clear()
        self.ranks.assign(self.token.length + 2, 0)
        for index in range(self.count - 1, -1, -1):
            edge: EdgePointer = cython.address(self.edges[index].edge)
            after: cython.p_float = places[edge.end].remaining
            onward: cython.float = self.edges[index].price + min(
                after[0] + self.change(edge.kind, False), after[1] + self.change(edge.kind, True)
            )
            if not edge.marks & CUT:
                own: cython.p_float = places[edge.start].remaining + is_latin_kind(edge.kind)
                own[0] = min(own[0], onward)
                if edge.kind >= NUMBER:
                    own[1] = min(own[1], onward)
            if self.exhaustive or self.up_to(edge) + onward <= self.limit:
                self.survivors.push_back(index)
                self.ranks[edge.start + 1] += 1
        for at in range(self.token.length):
            self.ranks[at + 1] += self.ranks[at]
        self.kept.resize(self.survivors.size())
        for later in range(cython.cast(cython.int, self.survivors.size()) - 1, -1, -1):
            index = self.survivors[later]
            start: cython.int = self.edges[index].edge.start
            self.kept[self.ranks[start]] = self.edges[index].edge
            self.ranks[start] += 1
