"""Walk a token and an automaton of words together, one position at a time.

The branches of all start positions share one beam. An unambiguous letter steps, an ambiguous one branches, and a branch dies when
no word has its prefix or a cheaper one outbids it. A node is sent for a step before it is read, since it is seldom in the cache.
A branch is small: its letters, and its cost under each scheme, are read off its ancestors when it comes to a word.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays, Words
from cython.cimports.greekurl.model.fans import FanPointer, RulePointer
from cython.cimports.greekurl.model.layout import (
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
    word_count,
)
from cython.cimports.greekurl.search.candidates import AHEAD, SHORTEST_PART, Candidates, PartialPointer, PlacePointer
from cython.cimports.greekurl.search.symbols import SpotPointer, Symbols
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.libc.string import memcpy, memset


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _sprout(
    walk: Walk, index: cython.int, head: uint32_t, letter: uint32_t, fan: FanPointer, at: cython.Py_ssize_t
) -> cython.void:
    """Make a branch to one child for each rule that leads there and is not outbid already, and send for its node."""
    if walk.total + fan.count > walk.capacity:
        walk._widen(fan.count)
    parent: BranchPointer = walk.branches.data() + index
    known = cython.address(walk.found.estimates)
    link: uint32_t = cell(walk.words.cells, child_place(parent.node, head, letter))
    frequency: cython.float = parent.frequency + cost_in(link)
    unspelled: cython.float = parent.origin.entry + known.frequency[parent.origin.kind] * frequency
    rule: RulePointer = fan.rules + fan.firsts[letter]
    last: RulePointer = fan.rules + fan.firsts[letter + 1]
    while rule < last:
        onward: cython.Py_ssize_t = at + rule.symbol_count
        if rule.symbol_count <= 2 or walk.token.spots[at].ahead & rule.symbol_bits == rule.symbols:
            place: PlacePointer = cython.address(walk.found.places[onward])
            spelled: cython.float = parent.spelled + rule.least
            doubt: cython.float = max(parent.doubt, rule.doubt)
            score: cython.float = unspelled + known.spelling * (spelled + doubt)
            if score > place.front + walk.found.walk_beam and onward > parent.origin.start:
                walk.counts.outbid += 1
            else:
                child: BranchPointer = walk.branches.data() + walk.total
                child.rule, child.origin, child.parent, child.node = rule, parent.origin, index, address_in(link)
                child.score, child.frequency, child.spelled, child.doubt = score, frequency, spelled, doubt
                child.next, walk.pending[onward & (AHEAD - 1)] = walk.pending[onward & (AHEAD - 1)], walk.total
                walk.total += 1
                place.front = min(place.front, score if rule.letter_count == 1 else place.front)
                expect_node(walk.words.cells, address_in(link))
        rule += 1


@cython.final
@cython.cclass
class Walk:
    def __init__(self, arrays: Arrays, words: Words, token: Symbols, found: Candidates) -> None:
        self.arrays, self.words, self.token, self.found = arrays, words, token, found
        for ring in range(AHEAD):
            self.pending[ring] = -1
        self.no_rule.sequels = arrays.fans.none()

    def _widen(self, count: cython.int) -> None:
        self.capacity = 2 * (self.total + count)
        self.branches.resize(self.capacity)
        self.arrivals.resize(self.capacity)

    def _plant(self, start: cython.int, entry: cython.float, latin: cython.bint, marks: cython.int) -> None:
        if self.total == self.capacity:
            self._widen(1)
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
        is_last: cython.bint = at == self.token.length
        worst: cython.float = self.arrays.beams.worst_spelling
        while pending[0] >= 0:
            index: int32_t = pending[0]
            branch: BranchPointer = self.branches.data() + index
            rule: RulePointer = branch.rule
            pending[0] = branch.next
            if rule.letter_count > 1 and branch.score <= most and not self._finish_rule(branch, at):
                continue
            if (branch.score > most) | (branch.spelled > worst):
                self.counts.outbid += 1
                continue
            head: uint32_t = cell(cells, branch.node)
            arrival: cython.pointer[Arrival] = self.arrivals.data() + self.arrived
            arrival.branch, arrival.end, arrival.head = index, at, head
            self.arrived += (head >> STEM_BIT != 0) | is_last
            self.words.expect_record(address_in(cell(cells, branch.node + 1)) * (word_count(head) != 0))
            fan: FanPointer = spot.fans[branch.origin.kind]
            self.counts.followed += 1
            self.counts.tried += fan.count + rule.sequels.count
            open_letters: uint32_t = head & ~rule.forbids & fan.letters * (at - branch.origin.start < LONGEST_WALK)
            sequel_letters: uint32_t = head & rule.sequels.letters
            # One call, which the compiler then puts in line.
            while open_letters | sequel_letters:
                if not open_letters:
                    fan, open_letters, sequel_letters = rule.sequels, sequel_letters, 0
                _sprout(self, index, head, lowest_bit(open_letters), fan, at)
                open_letters &= open_letters - 1

    def _finish_rule(self, branch: BranchPointer, at: cython.int) -> cython.bint:
        """Follow the rest of its rule's letters. False if no word has them."""
        cells: Cells = self.words.cells
        for later in range(1, branch.rule.letter_count):
            link: uint32_t = child_link(cells, branch.node, cell(cells, branch.node), branch.rule.letters[later])
            if not link:
                return False
            branch.node, branch.frequency = address_in(link), branch.frequency + cost_in(link)
            branch.score += self.found.estimates.frequency[branch.origin.kind] * cost_in(link)
        self.found.places[at].front = min(self.found.places[at].front, branch.score)
        return True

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
