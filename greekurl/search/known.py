"""Turn the walk's words into edges. Most lead nowhere, so only those on a reading that could be near the best are priced.

A pass from the token's end gives each position its *hope*: what the rest is expected to cost. A *dive* prices the reading that is
expected to be best, which sets the limit. The sweep then prices each word whose best way in and hope are within the limit.
"""

import cython
from cython.cimports.greekurl.model.layout import (
    GLUED,
    GREEK_WORD,
    LATIN_WORD,
    LINK_BITS,
    LONGEST_WORD,
    SHARED,
    USERS_OWN,
    Cells,
    EdgePointer,
    address_in,
    cell,
    cost_in,
    has_more,
    has_word,
    pattern_in,
)
from cython.cimports.greekurl.model.words import Words
from cython.cimports.greekurl.search.candidates import SHORTEST_PART, Candidates, Partial, PlacePointer
from cython.cimports.greekurl.search.walk import FAR, BranchPointer, StopPointer, Walk, allowance, in_nats, in_points
from cython.cimports.libc.stdint import int64_t, uint32_t
from cython.cimports.libc.string import memcpy, memset

UNREACHED = cython.declare(cython.float, 1e20)
MOST_DIVES = cython.declare(cython.int, 5)
NEAR_ENOUGH = cython.declare(cython.float, 3.0)  # what the last dive's words may cost over what was expected
MOST_STALE = cython.declare(cython.float, 1.0)  # and under it, before the hopes must be worked out again
_ABOVE = cython.declare(int64_t, 1 << 32)


@cython.final
@cython.cclass
class KnownWords:
    def __init__(self, walk: Walk, found: Candidates) -> None:
        self.arrays, self.token, self.found, self.walk = found.arrays, found.token, found, walk

    def look_ahead(self, guessing: cython.bint) -> None:
        """Give each place its hope, and each stop the branch that the hope rests on."""
        places: PlacePointer = self.found.places.data()
        stops: StopPointer = self.walk.stops
        branches: BranchPointer = self.walk.branches.data()
        length: cython.int = self.token.length
        join, shared = in_points(self.found.estimates.join), in_points(self.found.estimates.shared)
        hope: cython.int = 0
        for at in range(length):
            stops[at].onward = cython.cast(int64_t, FAR) << 32
        for at in range(length, 0, -1):
            if at < length:
                hope = (stops[at].onward >> 32) - stops[at].entry
                if self.found.setting == GLUED:
                    hope = min(hope, cython.cast(cython.int, stops[at - 1].onward >> 32) - stops[at - 1].entry + shared)
                places[at].hope = in_nats(hope + join)
                if guessing:
                    self.found.hope_for_guess(at)
                hope = in_points(places[at].hope)
            for index in range(stops[at].firsts[0], stops[at].firsts[self.walk.lanes]):
                onward: cython.pointer[int64_t] = cython.address(stops[branches[index].start].onward)
                onward[0] = min(onward[0], (cython.cast(int64_t, branches[index].least + hope) << 32) + index)
            if at == length:  # a word that is the whole token pays for no split
                stops[0].onward -= cython.cast(int64_t, in_points(self.found.estimates.split)) * _ABOVE
        places[0].hope = places[0].inside = 0

    def dive(self) -> None:
        """Leave a good reading of known words in `found`, if there is one."""
        for _ in range(MOST_DIVES):
            self.look_ahead(False)
            self.found.forget()
            if self._dive_once():
                break
        if self.stale > MOST_STALE:
            self.look_ahead(False)

    def _dive_once(self) -> cython.bint:
        """Each word that it prices gets that as its `least`, so another dive may do better. False if one might."""
        stops: StopPointer = self.walk.stops
        known = cython.address(self.found.estimates)
        surprise: cython.float = 0
        self.stale = 0
        at: cython.int = 0
        while at < self.token.length and stops[at].onward >> 32 < FAR * 3 // 4:
            index: cython.int = cython.cast(uint32_t, stops[at].onward)
            branch: BranchPointer = self.walk.branches.data() + index
            while stops[at].firsts[self.walk.lanes] <= index:
                at += 1
            lane: cython.int = 0
            while stops[at].firsts[lane + 1] <= index:
                lane += 1
            joint: cython.float = known.join if branch.start else known.split * (at < self.token.length)
            price: cython.float = self._add(index, lane, at, 0, UNREACHED)
            least: cython.int = min(in_points(price - joint) + stops[branch.start].entry, FAR)
            self.stale += in_nats(max(branch.least - least, 0))
            surprise, branch.least = surprise + in_nats(least - branch.least), least
            if price >= UNREACHED:
                return False
        return surprise <= NEAR_ENOUGH

    def add_up_to(self, at: cython.int) -> None:
        """Sweep on, to the words that end here."""
        stops: StopPointer = self.walk.stops
        places: PlacePointer = self.found.places.data()
        branches: BranchPointer = self.walk.branches.data()
        known = cython.address(self.found.estimates)
        lent: cython.int = FAR
        # The word before may have lent its last letter to the next: skeftomastellinika, odontiatreionline.
        if self.found.setting == GLUED and self.token.length - at >= SHORTEST_PART - 1 and self.found.may_lend(at - 1):
            lent = in_points(places[at - 1].reach + known.shared + known.join) - stops[at - 2].entry
        for latin in range(2):
            joint: cython.float = known.join if at > 1 else known.split
            stops[at - 1].offsets[latin] = in_points(places[at - 1].before[latin] + joint) - stops[at - 1].entry
            if at == self.token.length:
                stops[0].offsets[latin] = 0
            if lent < FAR:
                stops[at - 2].offsets[latin] = min(stops[at - 2].offsets[latin], lent)
        for lane in range(self.walk.lanes):
            most: cython.int = min(in_points(self.found.room(at, lane & 1)), FAR // 2)
            for index in range(stops[at].firsts[lane] + 1, stops[at].firsts[lane + 1]):
                start: cython.int = branches[index].start
                if branches[index].least + stops[start].offsets[lane & 1] > most:
                    continue
                joint = known.join if start else known.split * (at < self.token.length)
                least: cython.float = in_nats(branches[index].least - stops[start].entry)
                room: cython.float = self.found.room(at, lane & 1) - joint
                if least <= room - places[start].before[lane & 1]:
                    self._add(index, lane, at, 0, room - places[start].before[lane & 1])
                room -= places[start + 1].before[lane & 1] + known.shared
                if (
                    at - start > SHORTEST_PART
                    and least <= room
                    and self.found.setting == GLUED
                    and self.found.may_lend(start + 1)
                ):
                    self._add(index, lane, at, SHARED, room)

    def _add(self, index: cython.int, lane: cython.int, end: cython.int, marks: cython.int, most: cython.float) -> cython.float:
        """A branch's words, but for those expected to cost over `most`. Gives the least price.

        A dive gives `UNREACHED`, and gets only the cheapest.
        """
        cells: Cells = cython.cast(Words, self.walk.words_in(lane)).cells
        branch: BranchPointer = self.walk.branches.data() + index
        place: uint32_t = (address_in(branch.link) - 1) * has_word(branch.head)
        kind: cython.int = lane & 1
        of_frequency: cython.float = self.found.estimates.frequency[kind]
        expected: cython.float = self.walk.own_score(branch) + self.found.estimates.word[kind] - self.arrays.beams.discount
        prices = cython.address(self.walk.prices[self.walk.trail.setting])
        is_dive: cython.bint = most == UNREACHED
        least: cython.float = UNREACHED
        word = cython.declare(Partial)
        while place:
            link, pattern = cell(cells, place), 0 if kind else cell(cells, place - 1)
            place = (place - 2) * has_more(pattern)
            less: cython.int = 0 if kind else allowance(prices, (branch.link >> LINK_BITS) + (link >> LINK_BITS), pattern)
            if expected + of_frequency * cost_in(link) + in_nats(less) > most:
                break  # the rest are rarer
            edge: EdgePointer = self.found.draft()
            edge.word = cython.cast(Words, self.walk.words_in(lane)).record(address_in(link))
            if kind != GREEK_WORD:
                word.spelled, word.frequency = 0, cost_in(branch.link)
                edge.length = min(end - branch.start, LONGEST_WORD)
                memset(edge.letters, 0, LONGEST_WORD)
                memcpy(edge.letters, self.token.plain.data() + branch.start, edge.length)
                memset(cython.address(edge.spelling), 0, cython.sizeof(edge.spelling))
            elif not self.walk.spell_out(index, lane, pattern_in(pattern), cython.address(word)) or (
                self.token.has_accents
                and not (edge.word.traits & USERS_OWN or self.token.allows_accent(branch.start, end, edge.word.accent))
            ):
                continue
            else:
                self.found.spell(cython.address(word), edge)
            edge.kind, edge.marks, edge.start, edge.end = kind, marks, branch.start + (marks == SHARED), end
            edge.frequency, edge.letters_cost = word.frequency + cost_in(link), 0
            if self.found.is_blocked(edge):
                continue
            price: cython.float = self.found.price(edge, word.spelled)
            if price < least if is_dive else self.found.wants(edge, price):
                self.found.admit(price)
            least = min(least, price)
            most = min(most, least + self.found.beam)
        return least

    def is_latin_word(self) -> cython.bint:
        """Whether the whole token is one of the model's."""
        stop: StopPointer = self.walk.stops + self.token.length
        last: BranchPointer = self.walk.branches.data() + stop.firsts[LATIN_WORD + 1] - 1  # the longest
        return last.start == 0 and has_word(last.head)
