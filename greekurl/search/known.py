"""What a walk comes to: edges for its words, stems and parts for the guesses, and words that a slug cut short."""

import cython
from cython.cimports.greekurl.model.arrays import Words
from cython.cimports.greekurl.model.layout import (
    CUT,
    GLUED,
    GREEK_WORD,
    LATIN_WORD,
    LONGEST_WORD,
    PREFIX,
    USERS_OWN,
    Cells,
    Edge,
    EdgePointer,
    address_in,
    blank_edge,
    cell,
    child_link,
    cost_in,
    is_stem,
    lowest_bit,
    word_count,
)
from cython.cimports.greekurl.search.candidates import AHEAD, SHORTEST_PART, Candidates, Partial
from cython.cimports.greekurl.search.guesses import Guesses
from cython.cimports.greekurl.search.walk import LONGEST_WALK, Arrival, BranchPointer, Walk
from cython.cimports.greekurl.text.keys import LETTERS
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcpy


@cython.final
@cython.cclass
class KnownWords:
    """Of the model, or of the user. With a user's lexicon both need `spells_at_once`: it blocks words by their letters."""

    def __init__(self, words: Words, found: Candidates, guesses: Guesses, spells_at_once: bool) -> None:
        self.arrays, self.words, self.token, self.found, self.guesses = found.arrays, words, found.token, found, guesses
        self.walk, self.spells_at_once = Walk(found.arrays, words, found.token, found), spells_at_once
        self.may_wait = words is found.arrays.words

    def open(self) -> None:
        """Walk from the token's start, and offer the words that fill it. Each later sweep adds the rest, and the other starts."""
        self.walk.total = self.walk.arrived = 0
        self.is_latin_word = False
        self.walk.seek(True)
        # Greek goes first, so that a rare name is not outbid by the English word that it begins with.
        for latin in range(2):
            ends: cython.p_int = self.opening_ends[latin]
            ends[0], self.opening_reach[latin] = self.walk.arrived, 0
            self.walk.open(latin)
            for at in range(1, min(self.token.length, LONGEST_WALK + AHEAD) + 1):
                if self.walk.is_awaited(at):
                    self.walk.advance(at)
                    self.opening_reach[latin] = at
                ends[at] = self.walk.arrived
            if self.opening_reach[latin] == self.token.length > 0:
                self._add_words(ends[self.token.length - 1], self.walk.arrived, self.token.length, False)
        self.opening_total, self.opening_arrived = self.walk.total, self.walk.arrived

    def restart(self, guessing: cython.bint) -> None:
        self.walk.total, self.walk.arrived = self.opening_total, self.opening_arrived
        self.walk.seek(guessing)
        self.waiting.clear()

    def arrive(self, at: cython.int, guessing: cython.bint) -> None:
        """Move to the next position, and offer the words that end there."""
        first: cython.int = self.walk.arrived
        if self.walk.is_awaited(at):
            self.walk.advance(at)
        for latin in range(2):
            if at <= self.opening_reach[latin] and at < self.token.length:
                self._add_words(self.opening_ends[latin][at - 1], self.opening_ends[latin][at], at, guessing)
        if first < self.walk.arrived:
            self._add_words(first, self.walk.arrived, at, guessing)
        if guessing:
            if at <= self.opening_reach[0]:
                for number in range(self.opening_ends[0][at - 1], self.opening_ends[0][at]):
                    self._offer_part(self.walk.arrivals[number])
            for number in range(first, self.walk.arrived):
                self._offer_part(self.walk.arrivals[number])

    def _add_words(self, first: cython.int, end: cython.int, at: cython.int, guessing: cython.bint) -> None:
        """Of some arrivals. Most words lead nowhere, so those that can wait are left for `add_waiting`."""
        word = cython.declare(Waiting)
        for number in range(first, end):
            arrival: Arrival = self.walk.arrivals[number]
            branch: BranchPointer = self.walk.branches.data() + arrival.branch
            kind: cython.int = branch.origin.kind
            if not word_count(arrival.head) or (branch.origin.marks and at - branch.origin.start < SHORTEST_PART):
                continue
            room: cython.float = self.found.room_for_word(branch.origin.start, at, kind)
            for rank in range(word_count(arrival.head)):
                word.branch, word.end, word.link = arrival.branch, at, cell(self.words.cells, branch.node + 1 + rank)
                word.least = branch.score + self.found.estimates.frequency[kind] * cost_in(word.link) - self.arrays.beams.discount
                if word.least > room:
                    break  # the rest are rarer
                if self.may_wait and self.found.can_wait(word.least, at, kind, guessing):
                    word.edges_before = self.found.edges.size()
                    self.waiting.push_back(word)
                else:
                    self._add_word(word.branch, word.link, at)

    def add_waiting(self) -> None:
        """Going back from the token's end, price each word that its best completion could bring within the beam."""
        while not self.waiting.empty():
            word: Waiting = self.waiting.back()
            self.waiting.pop_back()
            self.found.look_back(word.edges_before)
            after: cython.float = self.found.completion(word.end, self.walk.branches[word.branch].origin.kind)
            if word.least + after <= self.found.limit and self._add_word(word.branch, word.link, word.end):
                self.found.look_at(self.found.edges.size() - 1)

    def _add_word(self, index: cython.int, link: uint32_t, end: cython.int) -> cython.bint:
        """Whether it was worth an edge. Until `spell_kept`, a host's edges hold a branch's number in place of letters."""
        branch: BranchPointer = self.walk.branches.data() + index
        edge = cython.declare(Edge)
        edge.word, edge.frequency, edge.letters_cost = self.words.record(address_in(link)), branch.frequency + cost_in(link), 0
        edge.kind, edge.marks, edge.start = branch.origin.kind, branch.origin.marks, branch.origin.start
        edge.end, edge.length = end, 0
        is_checked: cython.bint = self.token.has_accents and not edge.word.traits & USERS_OWN
        if is_checked and not self.token.allows_accent(edge.start, end, edge.word.accent):
            return False
        memcpy(edge.letters, cython.address(index), cython.sizeof(index))
        spelled: cython.float = (
            branch.spelled + branch.doubt if self.found.setting == GLUED else self._spell_edge(cython.address(edge))
        )
        price: cython.float = self.found.price(cython.address(edge), spelled)
        if self.found.up_to(cython.address(edge)) + price > self.found.room_for_word(edge.start, end, edge.kind):
            return False
        if self.spells_at_once and not edge.length:
            self._spell_edge(cython.address(edge))
        self.is_latin_word |= (edge.kind == LATIN_WORD) & (end - edge.start == self.token.length)
        return self.found.add(cython.address(edge), price)

    def _spell_edge(self, edge: EdgePointer) -> cython.float:
        """Gives the cost of its spelling."""
        word = cython.declare(Partial)
        index: cython.int = 0
        memcpy(cython.address(index), edge.letters, cython.sizeof(index))
        self.walk.spell_out(index, cython.address(word))
        self.found.spell(cython.address(word), edge)
        return word.spelled

    def spell_kept(self) -> None:
        """Before the next sweep, which reuses the branches."""
        for index in range(self.found.kept.size()):
            edge: EdgePointer = cython.address(self.found.kept[index])
            if edge.kind <= LATIN_WORD and not edge.length:
                self._spell_edge(edge)

    def _offer_part(self, arrival: Arrival) -> None:
        """Hand a Greek stem or word to the guesses."""
        branch: BranchPointer = self.walk.branches.data() + arrival.branch
        if branch.origin.kind == LATIN_WORD:
            return
        may_grow: cython.bint = is_stem(arrival.head) and self.guesses.greek.has_room(
            arrival.end, self.guesses.stem_score(branch.origin.start, branch.spelled + branch.doubt, branch.frequency)
        )
        is_prefix: cython.bint = (
            word_count(arrival.head) != 0
            and self.words.record(address_in(cell(self.words.cells, branch.node + 1))).traits & PREFIX != 0
        )
        if not may_grow and not is_prefix and self.guesses.first_parts.empty():
            return
        word = cython.declare(Partial)
        self.walk.spell_out(arrival.branch, cython.address(word))
        if word.marks or word.length > LONGEST_WORD:
            return
        if is_stem(arrival.head):
            self.guesses.from_stem(cython.address(word), arrival.end)
            self.guesses.add_compounds(cython.address(word), arrival.end, False)
        if word_count(arrival.head):
            word.frequency += cost_in(cell(self.words.cells, branch.node + 1))
            self.guesses.add_compounds(cython.address(word), arrival.end, True)
        if is_prefix:
            self.guesses.add_prefix(cython.address(word), arrival.end)

    def add_cut_words(self) -> None:
        """Where the token ran out inside the automaton, offer the commonest word that it could be the start of."""
        for number in range(self.opening_ends[1][0] - 1, -1, -1):
            if self.walk.arrivals[number].end < self.token.length:
                return
            self._add_cut(self.walk.arrivals[number])

    def _add_cut(self, arrival: Arrival) -> None:
        branch: BranchPointer = self.walk.branches.data() + arrival.branch
        cells: Cells = self.words.cells
        node, head = branch.node, arrival.head
        room: cython.float = self.found.limit + self.arrays.beams.discount - self.found.estimates.cut - branch.score
        if branch.origin.kind == LATIN_WORD or room < 0:
            return
        word = cython.declare(Partial)
        self.walk.spell_out(arrival.branch, cython.address(word))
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
                self.found.spell(cython.address(word), cython.address(edge))
                price: cython.float = self.found.price(cython.address(edge), word.spelled)
                if self.found.wants(cython.address(edge), price):
                    self.found.add(cython.address(edge), price)
                return
