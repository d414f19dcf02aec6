"""Walk a token and an automaton of words together, one position at a time.

The branches of all start positions share one beam. An unambiguous letter steps, an ambiguous one branches, and a branch dies when
no word has its prefix or a cheaper one outbids it. A node is prefetched a step before it is read, as it is seldom in the cache.
A branch is small: its letters, and its cost under each scheme, are read off its ancestors when it comes to a word.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays, Words
from cython.cimports.greekurl.model.fans import WIDEST_FAN, FanPointer, RulePointer
from cython.cimports.greekurl.model.layout import (
    COUNT_SHIFT,
    GREEK_WORD,
    LATIN_WORD,
    LONGEST_WORD,
    SHARED,
    STEM_BIT,
    Cells,
    EdgePointer,
    Spelling,
    add_spelling,
    address_in,
    cell,
    child_link,
    child_place,
    cost_in,
    expect_node,
    lowest_bit,
)
from cython.cimports.greekurl.search.candidates import AHEAD, SHORTEST_PART, Candidates, PartialPointer, PlacePointer
from cython.cimports.greekurl.search.symbols import SpotPointer, Symbols
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.libc.string import memcpy, memset

EVERY_NODE = cython.declare(uint32_t, 0xFFFFFFFF)


@cython.final
@cython.cclass
class Walk:
    def __init__(self, arrays: Arrays, words: Words, token: Symbols, found: Candidates) -> None:
        self.arrays, self.words, self.token, self.found = arrays, words, token, found
        for ring in range(AHEAD):
            self.pending[ring] = -1
        self.no_rule.sequels = arrays.fans.none()

    def seek(self, stems: cython.bint) -> None:
        """Whether a branch is to arrive at a stem too. It always does at a word, and at the token's end."""
        self.wanted = EVERY_NODE << (STEM_BIT if stems else COUNT_SHIFT)

    def _widen(self) -> None:
        self.capacity = 2 * (self.total + WIDEST_FAN)
        self.branches.resize(self.capacity)
        self.arrivals.resize(self.capacity)

    def _plant(self, start: cython.int, entry: cython.float, latin: cython.bint, marks: cython.int) -> None:
        if self.total == self.capacity:
            self._widen()
        root: BranchPointer = self.branches.data() + self.total
        link: uint32_t = self.words.roots[latin]
        ring: cython.int = (start - (marks == SHARED)) & (AHEAD - 1)
        root.origin.entry, root.origin.start, root.origin.kind = entry, start, LATIN_WORD if latin else GREEK_WORD
        root.rule, root.origin.marks, root.node = cython.address(self.no_rule), marks, address_in(link)
        root.score, root.frequency, root.spelled, root.doubt = 0, cost_in(link), 0, 0
        root.next, self.pending[ring] = self.pending[ring], self.total
        self.total += 1
        self.counts.followed -= 1

    def open(self, latin: cython.bint) -> None:
        """Begin the words of one alphabet at the token's start."""
        self._plant(0, 0, latin, 0)
        self._grow(0, 0)

    def begin(self, start: cython.int, entries: cython.p_float, most: cython.float) -> None:
        """`entries` are the prices of beginning a Greek word here and a Latin one."""
        for latin in range(2):
            if entries[latin] <= most:
                self._plant(start, entries[latin], latin, 0)
        self._grow(start, self.found.limit)

    def begin_shared(self, start: cython.int, with_greek: cython.bint) -> None:
        """The word before may have lent its last letter to this one: skeftomastellinika, odontiatreionline."""
        last: cython.int = self.found.places[start].last
        if last < 0 or self.token.length - start < SHORTEST_PART:
            return
        before: EdgePointer = cython.address(self.found.edges[last].edge)
        if before.kind == GREEK_WORD and before.end - before.start >= SHORTEST_PART and not before.marks & SHARED:
            for latin in range(0 if with_greek else 1, 2):
                self._plant(start, self.found.entry(start, latin) + self.found.estimates.shared, latin, SHARED)
            self._grow(start - 1, self.found.limit)
            self._grow(start, self.found.limit)  # that letter ends a finished word, which no new word could outbid

    def advance(self, at: cython.int) -> None:
        """Move to the next position. The branches that come to a word, a stem or the token's end there join `arrivals`."""
        self._grow(at, min(self.found.limit, self.found.places[at].front + self.found.walk_beam))

    def _grow(self, at: cython.Py_ssize_t, most: cython.float) -> None:
        """Read the nodes of the branches that end here and score no more than `most`, and let them sprout."""
        cells: Cells = self.words.cells
        spot: SpotPointer = cython.address(self.token.spots[at])
        pending: cython.pointer[int32_t] = cython.address(self.pending[at & (AHEAD - 1)])
        wanted: uint32_t = EVERY_NODE if at == self.token.length else self.wanted
        worst: cython.float = self.arrays.beams.worst_spelling
        while pending[0] >= 0:
            if self.total + 2 * WIDEST_FAN > self.capacity:
                self._widen()
            index: int32_t = pending[0]
            branch: BranchPointer = self.branches.data() + index
            rule: RulePointer = branch.rule
            pending[0] = branch.next
            if (branch.score > most) | (branch.spelled > worst):
                self.counts.outbid += 1
                continue
            if rule.letter_count > 1 and not self._finish_rule(branch, at, most):
                continue
            head: uint32_t = cell(cells, branch.node)
            if head & wanted:
                arrival: cython.pointer[Arrival] = self.arrivals.data() + self.arrived
                arrival.branch, arrival.end, arrival.head = index, at, head
                self.arrived += 1
                self.words.expect_record(address_in(cell(cells, branch.node + 1)))
            fan: FanPointer = spot.fans[branch.origin.kind]
            self.counts.followed += 1
            self.counts.tried += fan.count + rule.sequels.count
            if (letters := head & fan.letters & ~rule.forbids) and at - branch.origin.start < LONGEST_WALK:
                self._sprout(index, head, letters, fan, at)
            if letters := head & rule.sequels.letters:
                self._sprout(index, head, letters, rule.sequels, at)

    def _sprout(self, index: cython.int, head: uint32_t, letters: uint32_t, fan: FanPointer, at: cython.Py_ssize_t) -> None:
        """Make a branch to each of these children for each rule that leads there and is not outbid already."""
        cells: Cells = self.words.cells
        places: PlacePointer = self.found.places.data() + at
        parent: Branch = self.branches[index]
        child: BranchPointer = self.branches.data() + self.total
        total: cython.int = self.total
        of_frequency: cython.float = self.found.estimates.frequency[parent.origin.kind]
        of_spelling: cython.float = self.found.estimates.spelling
        beam: cython.float = self.found.walk_beam
        while letters:
            letter: uint32_t = lowest_bit(letters)
            letters &= letters - 1
            link: uint32_t = cell(cells, child_place(parent.node, head, letter))
            frequency: cython.float = parent.frequency + cost_in(link)
            unspelled: cython.float = parent.origin.entry + of_frequency * frequency
            rule: RulePointer = fan.rules + fan.firsts[letter]
            while True:
                spelled: cython.float = parent.spelled + rule.least
                doubt: cython.float = max(parent.doubt, rule.doubt)
                score: cython.float = unspelled + of_spelling * (spelled + doubt)
                place: PlacePointer = places + rule.symbol_count
                if rule.symbol_count > 2 and self.token.spots[at].ahead & rule.symbol_bits != rule.symbols:
                    pass
                elif score > place.front + beam and at + rule.symbol_count > parent.origin.start:
                    self.counts.outbid += 1
                else:
                    ring: cython.Py_ssize_t = (at + rule.symbol_count) & (AHEAD - 1)
                    child.rule, child.origin, child.parent, child.node = rule, parent.origin, index, address_in(link)
                    child.score, child.frequency, child.spelled, child.doubt = score, frequency, spelled, doubt
                    child.next, self.pending[ring] = self.pending[ring], total
                    child, total = child + 1, total + 1
                    place.front = min(place.front, score if rule.letter_count == 1 else place.front)
                    expect_node(cells, address_in(link))
                if rule.is_last:
                    break
                rule += 1
        self.total = total

    def _finish_rule(self, branch: BranchPointer, at: cython.int, most: cython.float) -> cython.bint:
        """Follow the rest of its rule's letters. False if no word has them, or they take its score past `most`."""
        cells: Cells = self.words.cells
        for later in range(1, branch.rule.letter_count):
            link: uint32_t = child_link(cells, branch.node, cell(cells, branch.node), branch.rule.letters[later])
            if not link:
                return False
            branch.node, branch.frequency = address_in(link), branch.frequency + cost_in(link)
            branch.score += self.found.estimates.frequency[branch.origin.kind] * cost_in(link)
        self.found.places[at].front = min(self.found.places[at].front, branch.score)
        self.counts.outbid += branch.score > most
        return branch.score <= most

    def spell_out(self, index: cython.int, word: PartialPointer) -> None:
        branches: BranchPointer = self.branches.data()
        branch: BranchPointer = branches + index
        word.start, word.frequency, word.forbids = branch.origin.start, branch.frequency, branch.rule.forbids
        backward = cython.declare(RulePointer[112])  # a rule and its sequel for each symbol of the longest walk
        count: cython.int = 0
        while branch.rule.letter_count:
            backward[count], count = branch.rule, count + 1
            branch = branches + branch.parent
        spelling: Spelling = self.arrays.scheme_doubt
        spelled: cython.float = 0
        length: cython.int = 0
        memset(word.letters, 0, cython.sizeof(word.letters))
        while count:
            count -= 1
            spelled = add_spelling(cython.address(spelling), cython.address(spelling), cython.address(backward[count].spelling))
            memcpy(word.letters + min(length, LONGEST_WORD), backward[count].letters, 4)
            length += backward[count].letter_count
        word.spelling, word.spelled, word.length, word.marks = spelling, spelled, length, branch.origin.marks
