"""Walk a token and an automaton of words together, one position at a time.

The branches of all start positions share one beam. An unambiguous letter steps, an ambiguous one branches, and a branch dies when
no word has its prefix or a cheaper one outbids it. A node is sent for a step before it is read, since it is seldom in the cache.
A branch is small: its letters, and its cost under each scheme, are read off its ancestors when it comes to a word.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays, Words
from cython.cimports.greekurl.model.fans import FanPointer, RulePointer
from cython.cimports.greekurl.model.layout import (
    CUT,
    GLUED,
    GREEK_WORD,
    LATIN_WORD,
    LONGEST_WORD,
    SHARED,
    STEM_BIT,
    USERS_OWN,
    Cells,
    Edge,
    EdgePointer,
    Spelling,
    add_spelling,
    address_in,
    blank_edge,
    cell,
    child_link,
    child_place,
    cost_in,
    expect_node,
    is_stem,
    lowest_bit,
    spelling_less,
    word_count,
)
from cython.cimports.greekurl.search.candidates import AHEAD, Candidates, Partial, PartialPointer, PlacePointer
from cython.cimports.greekurl.search.guesses import SHORTEST_PART, Guesses
from cython.cimports.greekurl.search.symbols import SpotPointer, Symbols
from cython.cimports.greekurl.text.keys import LETTERS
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
    def __init__(
        self, arrays: Arrays, words: Words, token: Symbols, found: Candidates, guesses: Guesses, spells_at_once: bool
    ) -> None:
        """A user's lexicon needs `spells_at_once`: it blocks words by their letters, and has a walk of its own."""
        self.spells_at_once = spells_at_once
        self.arrays, self.words, self.token, self.found, self.guesses = arrays, words, token, found, guesses
        for ring in range(AHEAD):
            self.pending[ring] = -1
        self.no_rule.sequels = arrays.fans.none()

    def open(self) -> None:
        """Walk from the token's start. Each later sweep adds the other starts."""
        self.total = self.arrived = 0
        self.is_latin_word = False
        # Greek goes first, so that a rare name is not outbid by the English word that it begins with.
        for latin in range(2):
            self._plant(0, 0, latin, 0)
            self._grow(0, 0)
            for at in range(1, min(self.token.length, LONGEST_WALK + AHEAD) + 1):
                self.arrive(at, False)
            if not latin:
                self.opening_arrived = self.arrived
        self.opening_total = self.total

    def restart(self) -> None:
        self.total, self.arrived, self.next_opening = self.opening_total, self.opening_arrived, 0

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

    def begin(self, start: cython.int, entries: cython.p_float, most: cython.float) -> None:
        """`entries` are the prices of beginning a Greek word here and a Latin one."""
        for latin in range(2):
            if entries[latin] <= most:
                self._plant(start, entries[latin], latin, 0)
        self._grow(start, self.found.limit)

    def begin_shared(self, start: cython.int) -> None:
        """The word before may have lent its last letter to this one: skeftomastellinika."""
        last: cython.int = self.found.places[start].last
        if last < 0 or self.token.length - start < SHORTEST_PART:
            return
        before: EdgePointer = cython.address(self.found.edges[last].edge)
        if before.kind == GREEK_WORD and before.end - before.start >= SHORTEST_PART and not before.marks & SHARED:
            self._plant(start, self.found.entry(start, False) + self.found.estimates.shared, False, SHARED)
            self._grow(start - 1, self.found.limit)
            self._grow(start, self.found.limit)  # that letter ends a finished word, which no new word could outbid

    def arrive(self, at: cython.int, guessing: cython.bint) -> None:
        """Move to the next position, and offer the words that end there."""
        first: cython.int = self.arrived
        if self.pending[at & (AHEAD - 1)] >= 0:
            self._grow(at, min(self.found.limit, self.found.places[at].front + self.found.walk_beam))
            self._harvest(first, at)
        if guessing:
            self._offer_parts(first, at)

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

    def _spell_out(self, index: cython.int, word: PartialPointer) -> None:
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

    def _harvest(self, first: cython.int, at: cython.int) -> None:
        for number in range(first, self.arrived):
            arrival: Arrival = self.arrivals[number]
            branch: BranchPointer = self.branches.data() + arrival.branch
            kind: cython.int = branch.origin.kind
            if branch.origin.marks and at - branch.origin.start < SHORTEST_PART:
                continue
            for rank in range(word_count(arrival.head)):
                link: uint32_t = cell(self.words.cells, branch.node + 1 + rank)
                least: cython.float = (
                    branch.score + self.found.estimates.frequency[kind] * cost_in(link) - self.arrays.beams.discount
                )
                if least > self.found.room(at, kind):
                    break  # the rest are rarer
                self._add_word(arrival.branch, link, at)

    def _add_word(self, index: cython.int, link: uint32_t, end: cython.int) -> None:
        """Few of a host's words will be kept. Until `spell_kept`, their edges hold a branch's number in place of letters."""
        branch: BranchPointer = self.branches.data() + index
        edge = cython.declare(Edge)
        edge.word, edge.frequency, edge.letters_cost = self.words.record(address_in(link)), branch.frequency + cost_in(link), 0
        edge.kind, edge.marks, edge.start, edge.end, edge.length = (
            branch.origin.kind,
            branch.origin.marks,
            branch.origin.start,
            end,
            0,
        )
        is_checked: cython.bint = self.token.has_accents and not edge.word.traits & USERS_OWN
        if is_checked and not self.token.allows_accent(edge.start, end, edge.word.accent):
            return
        memcpy(edge.letters, cython.address(index), cython.sizeof(index))
        spelled: cython.float = (
            branch.spelled + branch.doubt if self.found.setting == GLUED else self._spell_edge(cython.address(edge))
        )
        price: cython.float = self.found.price(cython.address(edge), spelled)
        if self.found.wants(cython.address(edge), price):
            if self.spells_at_once and not edge.length:
                self._spell_edge(cython.address(edge))
            self.is_latin_word |= (edge.kind == LATIN_WORD) & (end - edge.start == self.token.length)
            self.found.add(cython.address(edge), price)

    def _spell_edge(self, edge: EdgePointer) -> cython.float:
        """Gives the cost of its spelling."""
        word = cython.declare(Partial)
        index: cython.int = 0
        memcpy(cython.address(index), edge.letters, cython.sizeof(index))
        self._spell_out(index, cython.address(word))
        self._copy_spelling(cython.address(word), edge)
        return word.spelled

    def _copy_spelling(self, word: PartialPointer, edge: EdgePointer) -> None:
        edge.spelling, edge.length = (
            spelling_less(cython.address(word.spelling), cython.address(self.arrays.scheme_doubt)),
            min(word.length, LONGEST_WORD),
        )
        memcpy(edge.letters, word.letters, LONGEST_WORD)

    def spell_kept(self) -> None:
        """Before the next sweep, which reuses the branches."""
        for index in range(self.found.kept.size()):
            edge: EdgePointer = cython.address(self.found.kept[index])
            if edge.kind <= LATIN_WORD and not edge.length:
                self._spell_edge(edge)

    def _offer_parts(self, first: cython.int, at: cython.int) -> None:
        """Hand the Greek stems and words that end here to the guesses."""
        while self.next_opening < self.opening_arrived and self.arrivals[self.next_opening].end <= at:
            self._offer_part(self.arrivals[self.next_opening])
            self.next_opening += 1
        for number in range(first, self.arrived):
            self._offer_part(self.arrivals[number])

    def _offer_part(self, arrival: Arrival) -> None:
        branch: BranchPointer = self.branches.data() + arrival.branch
        if branch.origin.kind == LATIN_WORD:
            return
        may_grow: cython.bint = is_stem(arrival.head) and self.guesses.greek.has_room(
            arrival.end, self.guesses.stem_score(branch.origin.start, branch.spelled + branch.doubt, branch.frequency)
        )
        if not may_grow and self.guesses.first_parts.empty():
            return
        word = cython.declare(Partial)
        self._spell_out(arrival.branch, cython.address(word))
        if word.marks or word.length > LONGEST_WORD:
            return
        if is_stem(arrival.head):
            self.guesses.from_stem(cython.address(word), arrival.end)
            self.guesses.add_compounds(cython.address(word), arrival.end, False)
        if word_count(arrival.head):
            word.frequency += cost_in(cell(self.words.cells, branch.node + 1))
            self.guesses.add_compounds(cython.address(word), arrival.end, True)

    def add_cut_words(self) -> None:
        """Where the token ran out inside the automaton, offer the commonest word that it could be the start of."""
        for number in range(self.opening_arrived - 1, -1, -1):
            if self.arrivals[number].end < self.token.length:
                return
            self._add_cut(self.arrivals[number])

    def _add_cut(self, arrival: Arrival) -> None:
        branch: BranchPointer = self.branches.data() + arrival.branch
        cells: Cells = self.words.cells
        node, head = branch.node, arrival.head
        room: cython.float = self.found.limit + self.arrays.beams.discount - self.found.estimates.cut - branch.score
        if branch.origin.kind == LATIN_WORD or room < 0:
            return
        word = cython.declare(Partial)
        self._spell_out(arrival.branch, cython.address(word))
        while SHORTEST_PART <= word.length < LONGEST_WORD and room >= 0:
            best: uint32_t = 0
            children: uint32_t = head & ((1 << LETTERS) - 1)
            while children:
                link: uint32_t = child_link(cells, node, head, lowest_bit(children))
                if best == 0 or link < best:
                    best, word.letters[word.length] = link, lowest_bit(children)
                children &= children - 1
            if best == 0:
                return
            node, word.frequency, word.length = address_in(best), word.frequency + cost_in(best), word.length + 1
            room -= self.found.estimates.frequency[GREEK_WORD] * cost_in(best)
            head = cell(cells, node)
            if word_count(head) and cost_in(cell(cells, node + 1)) == 0:
                edge: Edge = blank_edge(GREEK_WORD, 0, arrival.end)
                edge.word, edge.frequency, edge.marks = self.words.record(address_in(cell(cells, node + 1))), word.frequency, CUT
                self._copy_spelling(cython.address(word), cython.address(edge))
                price: cython.float = self.found.price(cython.address(edge), word.spelled)
                if self.found.wants(cython.address(edge), price):
                    self.found.add(cython.address(edge), price)
                return
