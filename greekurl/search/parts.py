"""Where the token has only part of a word: stems and parts of compounds for the guesses, and words that a slug cut short."""

import cython
from cython.cimports.greekurl.model.layout import (
    CUT,
    GREEK_WORD,
    LONGEST_WORD,
    PREFIX,
    PREFIX_BIT,
    STEM_BIT,
    Cells,
    Edge,
    address_in,
    blank_edge,
    cell,
    child_link,
    child_place,
    cost_in,
    has_more,
    has_stem,
    has_word,
    lowest_bit,
    pattern_in,
)
from cython.cimports.greekurl.model.moves import CUT_MOVES
from cython.cimports.greekurl.model.sound_keys import SOUND_COUNT
from cython.cimports.greekurl.model.words import Words
from cython.cimports.greekurl.search.candidates import SHORTEST_PART, Candidates, Partial
from cython.cimports.greekurl.search.guesses import Guesses
from cython.cimports.greekurl.search.walk import BranchPointer, Walk
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.string import memcpy


@cython.final
@cython.cclass
class Parts:
    def __init__(self, walk: Walk, found: Candidates, guesses: Guesses) -> None:
        self.walk, self.found, self.guesses = walk, found, guesses

    def offer(self, at: cython.int) -> None:
        """Hand the Greek stems, prefixes and last parts that end here to the guesses."""
        for pair in range(self.walk.lanes // 2):
            bounds = self.walk.stops[at].firsts + 2 * pair
            wanted: uint32_t = cython.cast(uint32_t, 7 if self.guesses.first_parts.size() else 3) << PREFIX_BIT
            for index in range(bounds[0] + 1, bounds[1]):
                branch: BranchPointer = self.walk.branches.data() + index
                if branch.head & wanted:
                    may_join: cython.bint = at - branch.start >= SHORTEST_PART - 1 and self.guesses.has_first_part(branch.start)
                    if has_stem(branch.head):
                        self._offer_stems(index, 2 * pair, at, may_join)
                    if has_word(branch.head) and (may_join or branch.head & 1 << PREFIX_BIT):
                        self._offer_words(index, 2 * pair, at, may_join)

    def _offer_stems(self, index: cython.int, lane: cython.int, end: cython.int, may_join: cython.bint) -> None:
        branch: BranchPointer = self.walk.branches.data() + index
        known = cython.address(self.found.estimates)
        frequency: cython.float = cost_in(branch.link)
        spelling: cython.float = self.walk.own_score(branch) - known.frequency[GREEK_WORD] * frequency
        place: uint32_t = child_place(address_in(branch.link), branch.head, SOUND_COUNT)
        word = cython.declare(Partial)
        while place and (
            may_join or self.guesses.greek.has_room(end, self.guesses.stem_score(branch.start, spelling, frequency))
        ):
            stem: uint32_t = cell(cython.cast(Words, self.walk.words_in(lane)).cells, place)
            place = (place + 1) * has_more(stem)
            if self.walk.spell_out(index, lane, pattern_in(stem), cython.address(word)) and word.length <= LONGEST_WORD:
                word.frequency += cost_in(stem)
                self.guesses.from_stem(cython.address(word), end)
                if may_join:
                    self.guesses.add_compounds(cython.address(word), end, False)

    def _offer_words(self, index: cython.int, lane: cython.int, end: cython.int, may_join: cython.bint) -> None:
        branch: BranchPointer = self.walk.branches.data() + index
        cells: Cells = cython.cast(Words, self.walk.words_in(lane)).cells
        place: uint32_t = address_in(branch.link) - 1
        before: uint32_t = 1 << STEM_BIT  # no pattern
        word = cython.declare(Partial)
        while place:
            link, pattern = cell(cells, place), cell(cells, place - 1)
            place = (place - 2) * has_more(pattern)
            is_prefix: cython.bint = cython.cast(Words, self.walk.words_in(lane)).record(address_in(link)).traits & PREFIX != 0
            joins: cython.bint = may_join and pattern_in(pattern) != before
            before = pattern_in(pattern)
            if (
                (joins or is_prefix)
                and self.walk.spell_out(index, lane, before, cython.address(word))
                and word.length <= LONGEST_WORD
            ):
                word.frequency += cost_in(link)
                if joins:
                    self.guesses.add_compounds(cython.address(word), end, True)
                if is_prefix:
                    self.guesses.add_prefix(cython.address(word), end)

    def add_cut_words(self) -> None:
        """Where the token ran out inside the automaton, or inside a digraph, offer the commonest word that it could begin."""
        at: cython.int = self.found.token.length
        for pair in range(self.walk.lanes // 2 if at >= SHORTEST_PART else 0):
            bounds = self.walk.stops[at].firsts + 2 * pair
            for index in range(bounds[0] + 1, bounds[1]):
                self._add_cut(index, 2 * pair, True)
            first: cython.int = self.walk.total
            cells: Cells = cython.cast(Words, self.walk.words_in(2 * pair)).cells
            self.walk.extend(at, 2 * pair, CUT_MOVES)
            for index in range(first, self.walk.total):
                self.walk.branches[index].head = cell(cells, address_in(self.walk.branches[index].link))
                self._add_cut(index, 2 * pair, False)

    def _add_cut(self, index: cython.int, lane: cython.int, is_whole: cython.bint) -> None:
        """`is_whole` is whether the token has all of its last sound, so that the word needs another."""
        branch: BranchPointer = self.walk.branches.data() + index
        known = cython.address(self.found.estimates)
        room: cython.float = (
            self.found.limit + self.found.arrays.beams.discount - known.cut - known.word[GREEK_WORD] - self.walk.own_score(branch)
        )
        if branch.start or room < 0:
            return
        cells: Cells = cython.cast(Words, self.walk.words_in(lane)).cells
        sounds = cython.declare(uint8_t[32])
        count: cython.int = 0
        node, head = address_in(branch.link), branch.head
        rarer: cython.float = 0
        while (is_whole and not count) or not has_word(head) or cost_in(cell(cells, node - 1)):
            best: uint32_t = 0
            children: uint32_t = (head & (1 << SOUND_COUNT) - 1) * (count < LONGEST_WORD)
            while children:
                link: uint32_t = child_link(cells, node, head, lowest_bit(children))
                if best == 0 or link < best:
                    best, sounds[count] = link, lowest_bit(children)
                children &= children - 1
            room -= known.frequency[GREEK_WORD] * cost_in(best)
            if best == 0 or room < 0:
                return
            node, rarer, count = address_in(best), rarer + cost_in(best), count + 1
            head = cell(cells, node)
        rest = cython.declare(uint8_t[64])
        pattern: uint32_t = pattern_in(cell(cells, node - 2))
        length: cython.int = cython.cast(Words, self.walk.words_in(lane)).write(sounds, count, cython.address(pattern), rest)
        word = cython.declare(Partial)
        if (
            not self.walk.spell_out(index, lane, pattern, cython.address(word))
            or not SHORTEST_PART <= word.length <= LONGEST_WORD - length
        ):
            return
        memcpy(word.letters + word.length, rest, length)
        word.length += length
        edge: Edge = blank_edge(GREEK_WORD, 0, self.found.token.length)
        edge.word = cython.cast(Words, self.walk.words_in(lane)).record(address_in(cell(cells, node - 1)))
        edge.frequency, edge.marks = word.frequency + rarer, CUT
        self.found.spell(cython.address(word), cython.address(edge))
        price: cython.float = self.found.price(cython.address(edge), word.spelled)
        if self.found.wants(cython.address(edge), price) and not self.found.is_blocked(cython.address(edge)):
            self.found.add(cython.address(edge), price)
