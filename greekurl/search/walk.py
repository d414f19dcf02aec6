"""Walk tokens and the automata of words together, to find each stretch of them that sounds like a word.

The branches of all start positions move one position at a time, under one beam. Nothing is spelled or priced here, so a branch is
judged by the commonest word that it may become. Whether a branch lives cannot be predicted, so the inner loop does not ask: it
writes each one, and then counts it or not. A node is seldom in the processor's cache, so several tokens take turns, and what one
will read next is fetched while the others move.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.features import Estimates, estimates
from cython.cimports.greekurl.model.layout import (
    GREEK_GUESS,
    LATIN_GUESS,
    LINK_BITS,
    LONGEST_WORD,
    SETTINGS,
    TICKS_PER_NAT,
    Cells,
    Spelling,
    WordRecord,
    add_spelling,
    address_in,
    cell,
    child_place,
    cost_in,
    expect_cell,
    has_word,
)
from cython.cimports.greekurl.model.moves import MovePointer, Sheaf, WayPointer
from cython.cimports.greekurl.model.sound_keys import VARIANTS
from cython.cimports.greekurl.model.words import Words, next_choice
from cython.cimports.greekurl.search.candidates import PartialPointer
from cython.cimports.greekurl.search.symbols import plain_symbol
from cython.cimports.greekurl.text.keys import LETTERS, SYMBOL_COUNT, BytePointer
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.string import memcpy, memset

from greekurl.model.arrays import MOST_SCHEME_DOUBT

ORDINARY = 3.0  # the most that some scheme asks for an ordinary spelling of a word
_FREE = cython.declare(Spelling)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _for_a_tick(weight: cython.float) -> cython.int:
    """Even, so as to leave a score's lowest bit alone."""
    return (in_points(min(max(weight, 0), 4) / TICKS_PER_NAT) + 1) & ~1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow(cells: Cells, link: uint32_t, move: MovePointer) -> uint32_t:
    """From the link of a move's first sound to one that costs all its sounds, or 0."""
    for later in range(1, move.sound_count):
        head: uint32_t = cell(cells, address_in(link))
        if not head >> move.sounds[later] & 1:
            return 0
        link = cell(cells, child_place(address_in(link), head, move.sounds[later])) + (link >> LINK_BITS << LINK_BITS)
    return link


@cython.final
@cython.cclass
class Walk:
    """`added` are the user's words, or None."""

    def __init__(self, arrays: Arrays, added: Words | None) -> None:
        self.arrays, self.moves = arrays, arrays.moves
        self.words, self.added, self.lanes = arrays.words, added, 2 if added is None else LANES
        for setting in range(SETTINGS):
            known: Estimates = estimates(arrays.weights.data(), setting)
            prices = cython.address(self.prices[setting])
            prices.spelling, prices.any_start = _for_a_tick(known.spelling), in_points(arrays.beams.any_start)
            prices.beam = prices.slack = in_points(arrays.beams.walk_beam)
            prices.in_hosts, prices.seen_in_hosts = _for_a_tick(known.in_hosts), in_points(known.seen_in_hosts)
            prices.rarity, prices.rare = _for_a_tick(-known.rarity), int(known.rare * TICKS_PER_NAT)
            for latin in range(2):
                prices.frequency[latin] = _for_a_tick(known.frequency[latin])
                prices.word[latin] = in_points(known.word[latin] - arrays.beams.discount)
        self.prices[EVERY_WORD].spelling, self.prices[EVERY_WORD].beam = _for_a_tick(1), in_points(ORDINARY + MOST_SCHEME_DOUBT)
        for lane in range(self.lanes):
            link: uint32_t = cython.cast(Words, self.words_in(lane)).roots[lane & 1]
            self.roots[lane].link, self.roots[lane].least = link, FAR
            self.roots[lane].head = cell(cython.cast(Words, self.words_in(lane)).cells, address_in(link))

    def clear(self) -> None:
        self.trails.clear()
        self.total = self.stop_total = 0

    def add(self, symbols: BytePointer, length: cython.int, setting: cython.int) -> None:
        """The symbols must stay where they are. After `run`, `take` each token by its number."""
        trail = cython.declare(Trail)
        trail.symbols, trail.length, trail.setting, trail.first_stop = symbols, length, setting, self.stop_total
        trail.behind, trail.letters_cost = SYMBOL_COUNT * 0x01010101, 0
        trail.state = self.arrays.first_states[LATIN_GUESS - GREEK_GUESS]
        self.trails.push_back(trail)
        self.stop_total += length + 1

    def run(self) -> None:
        longest: cython.int = 0
        if cython.cast(cython.int, self.all_stops.size()) < self.stop_total:
            self.all_stops.resize(self.stop_total)
        for trail in self.trails:
            longest = max(longest, trail.length)
        for at in range(longest + 2):
            for number in range(self.trails.size()):
                if at <= self.trails[number].length + 1:
                    self.take(number)
                    if at > 1:
                        self._arrive(at - 1)
                    if at <= self.trail.length:
                        self._step(at)

    def _widen(self, more: cython.int) -> None:
        self.capacity = 2 * (self.total + more + LANES)
        self.branches.resize(self.capacity)

    def _arrive(self, at: cython.int) -> None:
        """Read the nodes of a position's new branches."""
        prices = cython.address(self.prices[self.trail.setting])
        for lane in range(self.lanes):
            cells: Cells = cython.cast(Words, self.words_in(lane)).cells
            records: Cells = cython.cast(Words, self.words_in(lane)).records
            of_frequency, of_word = prices.frequency[lane & 1], prices.word[lane & 1]
            branch: BranchPointer = self.branches.data() + self.stops[at].firsts[lane] + 1
            end: BranchPointer = self.branches.data() + self.stops[at].firsts[lane + 1]
            while branch < end:
                node: uint32_t = address_in(branch.link)
                head, word = cell(cells, node), cell(cells, node - 1)
                branch.head = head
                least: cython.int = branch.score + of_word
                if not lane & 1:
                    least += allowance(prices, (branch.link >> LINK_BITS) + (word >> LINK_BITS), cell(cells, node - 2))
                branch.least = min(
                    least + cython.cast(cython.int, of_frequency * (word >> LINK_BITS) + (has_word(head) - 1 & FAR)),
                    FAR,
                )
                expect_cell(records, (address_in(word) & -has_word(head)) * (cython.sizeof(WordRecord) // 4) + 2)
                branch += 1

    def _step(self, at: cython.int) -> None:
        trail, stop, prices = self.trail, self.stops + at, cython.address(self.prices[self.trail.setting])
        if at:
            symbol: cython.int = plain_symbol(trail.symbols[at - 1])
            trail.behind = trail.behind << 8 | symbol
            if symbol < LETTERS:
                step: uint32_t = self.arrays.after_letter(trail.state, symbol)
                trail.state, trail.letters_cost = address_in(step), trail.letters_cost + cost_in(step)
            self.arrays.expect_letter(trail.state, min(trail.symbols[at], LETTERS) if at < trail.length else LETTERS)
        front: cython.int = FAR if at else 0
        if self.total + LANES > self.capacity:
            self._widen(LANES)
        for lane in range(self.lanes):
            stop.firsts[lane], self.total = self.total, self.total + 1
            if at:
                front = min(front, self.extend(at, lane, lane & 1))
        # A word may begin anywhere: after a guess, in a compound, or with the last letter of the word before.
        front = 0 if trail.setting == EVERY_WORD else front if front < FAR else self.stops[at - 1].entry
        stop.entry = min(front + prices.any_start, FAR // 2) & ~1 if at else 0
        stop.firsts[self.lanes], stop.most = self.total, front + prices.beam
        for lane in range(self.lanes):
            root: BranchPointer = self.branches.data() + stop.firsts[lane]
            root[0] = self.roots[lane]
            root.score, root.start = stop.entry + prices.frequency[lane & 1] * (self.roots[lane].link >> LINK_BITS), at

    def extend(self, at: cython.int, lane: cython.int, kind: cython.int) -> cython.int:
        """Make the branches that come to the token's latest position by one kind of move. Gives their best score."""
        behind, prices = self.trail.behind, cython.address(self.prices[self.trail.setting])
        sheaf: Sheaf = self.moves.sheaves[behind & 0xFF][behind >> 8 & 0xFF][kind]
        cells: Cells = cython.cast(Words, self.words_in(lane)).cells
        of_frequency: cython.int = prices.frequency[lane & 1]
        costs = cython.declare(cython.int[2])
        mosts = cython.declare(cython.int[2])
        front: cython.int = FAR
        last: cython.int = self.total + MOST_BRANCHES
        for number in range(sheaf.first, sheaf.end):
            move: MovePointer = self.moves.moves.data() + number
            if behind & move.symbol_bits != move.symbols or self.total > last:
                continue
            before: StopPointer = self.stops + at - move.symbol_count
            first, end = before.firsts[lane], before.firsts[lane + 1]
            if self.total + end - first + LANES > self.capacity:
                self._widen(end - first)
            parent: BranchPointer = self.branches.data() + first
            child: BranchPointer = self.branches.data() + self.total
            sound: uint32_t = move.sounds[0]
            is_long: cython.bint = move.sound_count > 1
            costs[0], costs[1] = prices.spelling * move.ticks[0] + move.is_doubted, prices.spelling * move.ticks[1]
            # A root has more room. So has a token's first word, for a rare name to outlast the English word that it begins with.
            mosts[0], mosts[1] = before.most, before.most + prices.slack
            for index in range(first, end):
                score: cython.int = parent.score + costs[parent.score & 1]
                is_there: cython.int = parent.head >> sound & (score <= mosts[(parent.start == 0) | (index == first)])
                link: uint32_t = cell(cells, child_place(address_in(parent.link), parent.head, sound) & -is_there)
                if is_long:
                    link = _follow(cells, link, move)
                    is_there = link != 0
                score += of_frequency * (link >> LINK_BITS)
                expect_cell(cells, address_in(link) - 2)
                expect_cell(cells, address_in(link) + 4)
                child.link, child.score = link + (parent.link >> LINK_BITS << LINK_BITS), score
                child.parent, child.start, child.move = index, parent.start, number
                front = min(front, score | is_there - 1 & FAR)
                parent, child = parent + 1, child + is_there
            self.tried += end - first
            self.total = child - self.branches.data()
        return front

    def spell_out(self, index: cython.int, lane: cython.int, pattern: uint32_t, word: PartialPointer) -> cython.bint:
        """A Greek branch's letters by one pattern, with their cost in each scheme. False if the token cannot be so read."""
        letters = cython.declare(uint8_t[256])
        end: cython.int = 200  # they are written backward from here
        at: cython.int = end
        branches: BranchPointer = self.branches.data()
        branch: BranchPointer = branches + index
        moves, ways, choices = self.moves.moves.data(), self.moves.ways.data(), self.moves.choices.data()
        patterns: Cells = cython.cast(Words, self.words_in(lane)).patterns
        spelling: Spelling = self.arrays.scheme_doubt
        following: uint32_t = 0
        clashes: uint32_t = 0
        memset(letters + end, 0, LONGEST_WORD + 7)
        word.start, word.marks, word.frequency = branch.start, 0, cost_in(branch.link)
        while branch.move:
            move: MovePointer = moves + branch.move
            code: cython.int = next_choice(patterns, cython.address(pattern), move.varied_count != 0)
            if move.varied_count > 1:
                for _ in range(1, move.varied_count):
                    code = code * VARIANTS + next_choice(patterns, cython.address(pattern), True)
            number: cython.int = choices[move.first_way + code]
            if not number or at < 8:
                return False
            way: WayPointer = ways + number
            add_spelling(cython.address(spelling), cython.address(spelling), cython.address(way.spelling))
            memcpy(letters + at - 4, way.letters, 4)
            word.forbids = way.forbids if at == end else word.forbids
            at, clashes, following = at - way.letter_count, clashes | way.forbids & following, way.opening
            branch = branches + branch.parent
        word.spelled = add_spelling(cython.address(word.spelling), cython.address(spelling), cython.address(_FREE))
        word.length = end - at
        memcpy(word.letters, letters + at, LONGEST_WORD + 7)
        return not clashes and word.spelled <= self.arrays.beams.worst_spelling
