"""Walk a token and an automaton of words together.

Unambiguous letters step, ambiguous ones branch, and a branch dies when no word has its prefix or a cheaper one outbids it.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays, Words
from cython.cimports.greekurl.model.layout import (
    CUT,
    GREEK_WORD,
    LATIN_WORD,
    LONGEST_WORD,
    SHARED,
    SLUG,
    USERS_OWN,
    Cells,
    Edge,
    RulePointer,
    Spelling,
    SpellingPointer,
    add_spelling,
    address_in,
    blank_edge,
    cell,
    child_link,
    cost_in,
    is_stem,
    word_count,
)
from cython.cimports.greekurl.search.candidates import Candidates
from cython.cimports.greekurl.search.guesses import SHORTEST_PART, Guesses, Reached
from cython.cimports.greekurl.search.symbols import Symbols
from cython.cimports.greekurl.text.keys import LETTERS
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcpy

MOST_DISCOUNT = cython.declare(cython.float, 3.0)  # that a word's other features may take off its frequency and spelling


@cython.final
@cython.cclass
class Walk:
    def __init__(self, arrays: Arrays, words: Words, token: Symbols, found: Candidates, guesses: Guesses) -> None:
        self.arrays, self.words, self.token, self.found, self.guesses = arrays, words, token, found, guesses

    def reset(self) -> None:
        self.branches.tried = self.branches.followed = self.branches.outbid = 0
        self.ends_word.assign(self.token.length + 1, False)

    def words_from(self, start: cython.int, entry: cython.float, latin: cython.bint) -> None:
        self.start, self.entry, self.latin = start, entry, latin
        self.frequency_weight = self.found.estimates.frequency[latin]
        self.growing = not (latin or self.sharing or self.found.exhaustive)
        root: uint32_t = self.words.roots[latin]
        self._descend(address_in(root), cost_in(root), start - self.sharing, 0, cython.address(self.arrays.scheme_doubt), 0, 0)

    def shared_words_from(self, start: cython.int) -> None:
        """The word before may have lent its last letter to this one: skeftomastellinika."""
        if self.ends_word[start] and self.token.length - start >= SHORTEST_PART:
            self.sharing = True
            self.words_from(start, self.found.entry(start) + self.found.estimates.shared, False)
            self.sharing = False

    def _descend(
        self,
        node: uint32_t,
        below: cython.float,
        at: cython.int,
        depth: cython.int,
        spelling: SpellingPointer,
        spelling_cost: cython.float,
        forbids: uint32_t,
    ) -> None:
        """`below` is the frequency cost of the node's commonest word, and `spelling_cost` the weighted cost of its spelling."""
        cells: Cells = self.words.cells
        head: uint32_t = cell(cells, node)
        for index in range(word_count(head) if depth else 0):
            self._reach_word(cell(cells, node + 1 + index), below, at, depth, spelling, spelling_cost)
        if at == self.token.length:
            if self.growing and self.found.setting == SLUG and self.start == 0 and depth >= SHORTEST_PART:
                self._add_cut(node, below, depth, spelling)
            return
        if at - self.start >= LONGEST_WALK - 4:
            return
        longer = cython.declare(Spelling)
        stem = cython.declare(Reached)
        open_letters: uint32_t = head & ~forbids
        weight: cython.float = self.found.estimates.spelling
        first: cython.int = self.token.first_rule[2 * at + self.latin]
        last: cython.int = self.token.first_rule[2 * at + self.latin + 1]
        self.branches.tried += last - first
        for number in range(first, last):
            rule: RulePointer = self.token.rules[number]
            if not (open_letters >> rule.letters[0]) & 1:
                continue
            onward: cython.int = at + rule.symbol_count
            room: cython.float = self.found.limit - self.entry
            if onward > self.start:  # a shared letter is also the last of a finished word, which no new word could outbid
                room = min(room, self.found.front[onward] + self.found.walk_beam - self.entry)
            link: uint32_t = child_link(cells, node, head, rule.letters[0])
            frequency: cython.float = below + cost_in(link)
            # The bound spares a visit to the child, which is seldom in the processor's cache.
            if spelling_cost + weight * rule.least + self.frequency_weight * frequency > room:
                self.branches.outbid += 1
                continue
            for later in range(1, rule.letter_count):
                link = child_link(cells, address_in(link), cell(cells, address_in(link)), rule.letters[later])
                frequency += cost_in(link)
            if link == 0:
                continue
            cost: cython.float = add_spelling(cython.address(longer), spelling, cython.address(rule.spelling))
            score: cython.float = weight * cost + self.frequency_weight * frequency
            if cost > self.arrays.beams.worst_spelling or score > room:
                self.branches.outbid += 1
                continue
            self.branches.followed += 1
            self.found.front[onward] = min(self.found.front[onward], self.entry + score)
            memcpy(self.letters + depth, rule.letters, 3)
            if self.growing and is_stem(cell(cells, address_in(link))):
                stem.letters, stem.spelling, stem.frequency, stem.forbids = (
                    self.letters,
                    cython.address(longer),
                    frequency,
                    rule.forbids,
                )
                stem.start, stem.end, stem.length = self.start, onward, depth + rule.letter_count
                self.guesses.from_stem(cython.address(stem))
            self._descend(
                address_in(link),
                frequency,
                onward,
                depth + rule.letter_count,
                cython.address(longer),
                weight * cost,
                rule.forbids,
            )

    def _edge(self, link: uint32_t, below: cython.float, end: cython.int, depth: cython.int) -> Edge:
        edge: Edge = blank_edge(LATIN_WORD if self.latin else GREEK_WORD, self.start, end)
        edge.word, edge.frequency = self.words.record(address_in(link)), below + cost_in(link)
        edge.length = min(depth, LONGEST_WORD)
        memcpy(edge.letters, self.letters, edge.length)
        return edge

    def _reach_word(
        self,
        link: uint32_t,
        below: cython.float,
        at: cython.int,
        depth: cython.int,
        spelling: SpellingPointer,
        spelling_cost: cython.float,
    ) -> None:
        if self.sharing and at - self.start < SHORTEST_PART:
            return
        if self.growing and not self.guesses.first_parts.empty():
            part = cython.declare(Reached)
            part.letters, part.spelling, part.frequency, part.forbids = self.letters, spelling, below + cost_in(link), 0
            part.start, part.end, part.length = self.start, at, depth
            self.guesses.add_compounds(cython.address(part), True)
        least: cython.float = self.entry + spelling_cost + self.frequency_weight * (below + cost_in(link)) - MOST_DISCOUNT
        if not self.found.exhaustive and least > self.found.room(at):
            return
        edge: Edge = self._edge(link, below, at, depth)
        edge.marks = SHARED * self.sharing
        if not edge.word.traits & USERS_OWN and not self.token.allows_accent(self.start, at, edge.word.accent):
            return
        price: cython.float = self.found.price(cython.address(edge), spelling)
        if self.found.wants(cython.address(edge), price):
            if self.growing and depth >= SHORTEST_PART and self.found.reach[self.start] + price <= self.found.reach[at]:
                self.ends_word[at] = True
            self.found.add(cython.address(edge), price)

    def _add_cut(self, node: uint32_t, below: cython.float, depth: cython.int, spelling: SpellingPointer) -> None:
        """The token ran out inside the automaton: offer the commonest word that it could be the start of."""
        cells: Cells = self.words.cells
        for length in range(depth, LONGEST_WORD + 1):
            head: uint32_t = cell(cells, node)
            if length > depth and word_count(head) and cost_in(cell(cells, node + 1)) == 0:
                edge: Edge = self._edge(cell(cells, node + 1), below, self.token.length, length)
                edge.marks = CUT
                price: cython.float = self.found.price(cython.address(edge), spelling)
                if self.found.wants(cython.address(edge), price):
                    self.found.add(cython.address(edge), price)
                return
            best: uint32_t = 0
            for letter in range(LETTERS):
                link: uint32_t = child_link(cells, node, head, letter)
                if link and (best == 0 or link < best):
                    best, self.letters[length] = link, letter
            if best == 0:
                return
            node, below = address_in(best), below + cost_in(best)
