"""The one search: walk a token and the trie together, and collect every plausible word as an edge.

Unambiguous letters step, ambiguous ones branch, and a branch dies when no word has its prefix.
Nothing here looks outside the token, which is what lets the memo keep the result.
"""

from typing import Any

import cython
from cython.cimports.greekurl.reading.arrays import Arrays
from cython.cimports.greekurl.reading.candidates import Candidates
from cython.cimports.greekurl.reading.guessing import Guesses
from cython.cimports.greekurl.reading.structs import (
    ACRONYM_GUESS,
    COMPOUND,
    CUT,
    DIMINUTIVE,
    ENGLISH_WORD,
    FIRST_DIGIT,
    FIRST_GREEK,
    GREEK_GUESS,
    GREEK_WORD,
    LATIN_GUESS,
    LETTERS,
    LONGEST_GUESS,
    LONGEST_WALK,
    NUMBER,
    RING,
    SCHEMES,
    SHARED,
    STEM,
    SYMBOL_COUNT,
    Cells,
    Edge,
    Guess,
    GuessPointer,
    RulePointer,
    Spelling,
    SpellingPointer,
    add_spelling,
    cell,
    child_link,
    high_cost,
    is_stem,
    least_spelling,
    low_bits,
    word_count,
)
from cython.cimports.libc.stdint import int32_t, uint8_t, uint32_t
from cython.cimports.libc.string import memcmp, memcpy, memset

from greekurl.reading.layout import SYMBOLS
from greekurl.reading.letters import ACCENTED, GREEK_LETTERS, fold

SHORTEST_GUESS = cython.declare(cython.int, 3)
SHORTEST_PART = cython.declare(cython.int, 4)  # of a compound, of a word that shares a letter, of a cut word
USUAL_GUESS = cython.declare(cython.int, 10)
LONGEST_ACRONYM = cython.declare(cython.int, 7)
CHEAPEST_WORD = cython.declare(cython.float, 3.0)  # a bound for pruning: no word costs less
COMMONEST_PART = cython.declare(cython.float, 10.0)  # function words are commoner, and make no compounds
LINKING_VOWEL = cython.declare(uint8_t, GREEK_LETTERS.index("ο"))
_DIMINUTIVE = cython.declare(bytes, bytes(map(GREEK_LETTERS.index, "ακι")))
ENDLESS = cython.declare(cython.float, 1e25)

# Code point -> symbol, with this bit set for an accented vowel. Other scripts get NO_SYMBOL.
ACCENT_BIT = cython.declare(uint8_t, 128)
NO_SYMBOL = cython.declare(uint8_t, 127)
_SYMBOL_OF = cython.declare(bytes)
_SYMBOL_OF = bytes(
    [
        SYMBOLS.index(fold(char)) | (ACCENT_BIT if char in ACCENTED else 0) if fold(char) in set(SYMBOLS) else NO_SYMBOL
        for char in map(chr, range(ord("ώ") + 1))
    ]
)


@cython.cfunc
@cython.exceptval(check=False)
def _blank_edge(kind: cython.int, start: cython.int, end: cython.int, cost: cython.float) -> Edge:
    edge = cython.declare(Edge)
    memset(cython.address(edge), 0, cython.sizeof(Edge))
    edge.word, edge.kind, edge.start, edge.end, edge.cost = -1, kind, start, end, cost
    return edge


@cython.final
@cython.cclass
class Search:
    """Holds scratch space, so each thread needs its own. `user` is a `UserWords`, or None."""

    def __init__(self, arrays: Arrays, user: Any = None) -> None:
        self.arrays = arrays
        self.found = Candidates(arrays)
        self.greek = Guesses(arrays, 0, arrays.search.guess_letters)
        self.latin = Guesses(arrays, 1, arrays.search.unknown_letters)
        self.acronyms = Guesses(arrays, 2, 1.0)
        self.user = user
        if user is not None:
            self.user_trie = arrays.mapped(user.trie)
            self.user_roots = user.roots

    @cython.ccall
    def edges(self, token: str, spaced: cython.bint, exhaustive: cython.bint = False) -> bytes:
        """A lower-case token's candidate edges, packed. `spaced` says that its writer separates words.

        `exhaustive` gives every known word at every position instead, with no beam and no guess.
        """
        costs = cython.address(self.arrays.search)
        self.spaced, self.exhaustive = spaced, exhaustive
        self.tried = self.stepped = self.outbid = 0
        self.walk_beam = ENDLESS if exhaustive else costs.walk_beam
        veto, pins = (None, ()) if self.user is None else self.user.constraints(token)
        self.found.reset(
            len(token), costs.spaced_join if spaced else costs.glued_join, ENDLESS if exhaustive else costs.beam, veto
        )
        readable: cython.bint = self._take(token)
        at: cython.int
        if token.isdigit():
            self._add_plain(NUMBER, 0, self.length, costs.number)
            return self.found.survivors()
        if not exhaustive:
            self._add_plain(LATIN_GUESS, 0, self.length, costs.unknown + costs.noise_letter * self.length)
        for at in range(self.length + 1 if readable else 0):
            self._close_guesses(self.greek, GREEK_GUESS, at)
            self._close_guesses(self.latin, LATIN_GUESS, at)
            self._close_guesses(self.acronyms, ACRONYM_GUESS, at)
            if at == self.length:
                break
            if pins:
                self._add_pins(pins.get(at, ()), at)
            self._walk_from(at)
            self._extend_guesses(self.greek, 0, at)
            self._extend_guesses(self.latin, 1, at)
            self._extend_guesses(self.acronyms, 0, at)
        return self.found.survivors()

    @property
    def pruned(self) -> int:
        """The branches of the last search that no word had."""
        return self.tried - self.stepped - self.outbid

    def _add_pins(self, pins: Any, start: int) -> None:
        for end, word, greek, cost in pins:
            edge: Edge = _blank_edge(GREEK_WORD if greek else ENGLISH_WORD, start, end, cost)
            edge.word = word
            self.found.add(cython.address(edge), cython.NULL, cost)

    @cython.cfunc
    def _take(self, token: str) -> cython.bint:
        """Turn a token into symbols. False if it is in a script that has no rules."""
        table: cython.p_uchar = _SYMBOL_OF
        table_size: cython.uint = len(_SYMBOL_OF)
        char: cython.Py_UCS4
        self.length, self.has_accents = len(token), False
        self.symbols.clear()
        self.accented.clear()
        for char in token:
            code: cython.uint = char
            symbol: uint8_t = table[code] if code < table_size else NO_SYMBOL
            if symbol == NO_SYMBOL:
                return False
            self.symbols.push_back(symbol & ~ACCENT_BIT)
            self.accented.push_back(symbol >= ACCENT_BIT)
            self.has_accents |= symbol >= ACCENT_BIT
        self._match_rules()
        self.front.assign(self.length + 1, ENDLESS)
        self.ends_word.assign(self.length + 1, False)
        self.greek.reset(self.length)
        self.latin.reset(self.length)
        self.acronyms.reset(self.length)
        return True

    @cython.cfunc
    def _match_rules(self) -> cython.void:
        """List the rules that fit at each position, for Greek and then for English."""
        at: cython.int
        language: cython.int
        index: cython.int
        self.matches.clear()
        self.first_match.clear()
        for at in range(self.length):
            for language in range(2):
                self.first_match.push_back(self.matches.size())
                filed: cython.int = language * SYMBOL_COUNT + self.symbols[at]
                for index in range(self.arrays.first_rule[filed], self.arrays.first_rule[filed + 1]):
                    rule: RulePointer = cython.address(self.arrays.rules[index])
                    same: cython.int = 1
                    while same < rule.symbol_count and at + same < self.length and self.symbols[at + same] == rule.symbols[same]:
                        same += 1
                    if same == rule.symbol_count:
                        self.matches.push_back(rule)
        self.first_match.push_back(self.matches.size())

    @cython.cfunc
    def _walk_from(self, start: cython.int) -> cython.void:
        """Begin every kind of word at one position."""
        costs = cython.address(self.arrays.search)
        self.start = start
        self.entry = 0 if self.exhaustive else self.found.entry(start)
        self._find_first_parts(start)
        if not self.first_parts.empty():
            self.entry = min(self.entry, self.first_parts[0].score)
        if not self.exhaustive and self.entry > min(self.found.limit - CHEAPEST_WORD, self.front[start] + costs.walk_beam):
            return
        end: cython.int = start
        if start == 0 or not FIRST_DIGIT <= self.symbols[start - 1] < FIRST_GREEK:
            while end < self.length and FIRST_DIGIT <= self.symbols[end] < FIRST_GREEK:
                end += 1
        if end > start:
            # Digits part words as a separator does, so the joins on either side are refunded.
            self._add_plain(NUMBER, start, end, costs.number)
        language: cython.int
        for language in range(2):
            self.language, self.trie = language, self.arrays.trie
            self._walk(self.arrays.roots[language], start, 0, cython.address(self.arrays.scheme_doubt), 0, 0)
            if self.user is not None:
                self.trie = self.user_trie
                self._walk(self.user_roots[language], start, 0, cython.address(self.arrays.scheme_doubt), 0, 0)
        if not self.exhaustive and self.length - start >= 2:
            self.entry = self.found.entry(start)
            self.greek.begin(start, self.entry, costs.guess)
            self.latin.begin(start, self.entry, costs.unknown)
            if start == 0 or self.length - start <= LONGEST_ACRONYM:
                self.acronyms.begin(start, self.entry, costs.acronym)
        if self.ends_word[start] and not self.spaced and self.length - start >= SHORTEST_PART:
            # The word before may have lent its last letter to this one: skeftomastellinika.
            self.language, self.trie, self.sharing = 0, self.arrays.trie, True
            self.entry += costs.shared
            self._walk(self.arrays.roots[0], start - 1, 0, cython.address(self.arrays.scheme_doubt), 0, 0)
            self.sharing = False

    @cython.cfunc
    def _walk(
        self,
        node: uint32_t,
        at: cython.int,
        depth: cython.int,
        spelling: SpellingPointer,
        spelled: cython.float,
        forbids: uint32_t,
    ) -> cython.void:
        head: uint32_t = cell(self.trie, node)
        place: uint32_t
        for place in range(word_count(head) if depth else 0):
            self._reach_word(cell(self.trie, node + 1 + place), at, depth, spelling, spelled)
        if at == self.length:
            if self.spaced and self.start == 0 and self.language == 0 and depth >= SHORTEST_PART and not self.exhaustive:
                self._add_cut(node, spelling, spelled)
            return
        if at - self.start >= LONGEST_WALK - 4:
            return
        longer = cython.declare(Spelling)
        index: cython.int
        trie: Cells = self.trie
        open_letters: uint32_t = head & ~forbids
        first: cython.int = self.first_match[2 * at + self.language]
        last: cython.int = self.first_match[2 * at + self.language + 1]
        rules: cython.pointer[RulePointer] = self.matches.data()
        self.tried += last - first
        for index in range(first, last):
            rule: RulePointer = rules[index]
            if not (open_letters >> rule.letters[0]) & 1:
                continue
            onward: cython.int = at + rule.symbol_count
            # A shared letter is also the last of a finished word, which no new word could outbid.
            rival: cython.float = ENDLESS if onward <= self.start else self.front[onward] + self.walk_beam
            room: cython.float = min(self.found.limit, rival) - self.entry
            link: uint32_t = child_link(trie, node, head, rule.letters[0])
            child: uint32_t = node - low_bits(link)
            # The bound spares a visit to the child, which is seldom in the processor's cache.
            if spelled + rule.least + high_cost(link) > room:
                self.outbid += 1
                continue
            if rule.letter_count == 2:
                link = child_link(trie, child, cell(trie, child), rule.letters[1])
                child -= low_bits(link)
            if link == 0:
                continue
            cost: cython.float = add_spelling(cython.address(longer), spelling, rule)
            if cost > self.arrays.search.worst_spelling or cost + high_cost(link) > room:
                self.outbid += 1
                continue
            score: cython.float = self.entry + cost + high_cost(link)
            self.stepped += 1
            self.front[onward] = min(self.front[onward], score)
            self.letters[depth], self.letters[depth + 1] = rule.letters[0], rule.letters[1]
            if is_stem(cell(self.trie, child)) and not self.sharing:
                self._seed_stem(onward, depth + rule.letter_count, cython.address(longer), cost, rule.forbids, high_cost(link))
                if not self.first_parts.empty() and depth + rule.letter_count >= SHORTEST_PART:
                    self._add_compounds(
                        high_cost(link), onward, depth + rule.letter_count, cython.address(longer), rule.forbids, False
                    )
            self._walk(child, onward, depth + rule.letter_count, cython.address(longer), cost, rule.forbids)

    @cython.cfunc
    def _reach_word(
        self, held: uint32_t, at: cython.int, depth: cython.int, spelling: SpellingPointer, spelled: cython.float
    ) -> cython.void:
        costs = cython.address(self.arrays.search)
        if self.has_accents and not self._accents_agree(low_bits(held), at):
            return
        edge: Edge = _blank_edge(ENGLISH_WORD if self.language else GREEK_WORD, self.start, at, high_cost(held))
        edge.word = low_bits(held)
        if self.sharing:
            if at - self.start < SHORTEST_PART:
                return
            edge.marks, edge.cost = SHARED, edge.cost + costs.shared
        price: cython.float = edge.cost + spelled + (costs.english if self.language else 0)
        if self.exhaustive or self._wants(self.start, at, price):
            if depth <= LONGEST_GUESS and edge.word < self.arrays.word_total:
                edge.length = depth
                memcpy(edge.letters, self.letters, depth)
            self.found.add(cython.address(edge), spelling, price)
        if self.exhaustive or self.sharing or self.language or depth < SHORTEST_PART:
            return
        if self.found.entry(self.start) + price <= self.found.reach[at]:
            self.ends_word[at] = True
        if not self.first_parts.empty():
            self._add_compounds(edge.cost, at, depth, spelling, 0, True)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _wants(self, start: cython.int, end: cython.int, price: cython.float) -> cython.bint:
        """An edge is of no use if the next word would be outbid as soon as it began."""
        if (
            end < self.length
            and self.found.entry(start) + price + self.found.join + self.arrays.search.next_word
            > self.front[end] + self.walk_beam
        ):
            return False
        return self.found.wants(start, end, price)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _accents_agree(self, word: int32_t, end: cython.int) -> cython.bint:
        """An accent written in Greek script rules out words stressed elsewhere."""
        if word >= self.arrays.word_total:
            return True
        at: cython.int
        for at in range(self.start, end):
            if self.accented[at]:
                return at - self.start + 1 == cython.cast(cython.int, self.arrays.record(word).lemma >> 24)
        return True

    @cython.cfunc
    def _add_compounds(
        self,
        cost: cython.float,
        at: cython.int,
        depth: cython.int,
        spelling: SpellingPointer,
        forbids: uint32_t,
        whole_word: cython.bint,
    ) -> cython.void:
        """Join the word or stem just reached to each known stem that ends before it in the linking vowel."""
        costs = cython.address(self.arrays.search)
        cost = costs.part_weight * max(cost, COMMONEST_PART)
        place: cython.int
        scheme: cython.int
        for place in range(self.first_parts.size()):
            joined: Guess = self.first_parts[place]
            if joined.length + depth > LONGEST_GUESS:
                continue
            memcpy(joined.letters + joined.length, self.letters, depth)
            joined.score += cost - least_spelling(cython.address(joined.spelling))
            for scheme in range(SCHEMES):
                joined.spelling.ticks[scheme] += spelling.ticks[scheme] - self.arrays.scheme_doubt.ticks[scheme]
            joined.score += least_spelling(cython.address(joined.spelling))
            joined.length, joined.marks, joined.cost, joined.forbids = (
                joined.length + depth,
                COMPOUND,
                joined.cost + cost,
                forbids,
            )
            if whole_word:
                self._add_guess(cython.address(joined), GREEK_GUESS, at, joined.cost)
            elif joined.score <= self.greek.cheapest[at % RING] + costs.guess_beam:
                self.greek.adopt(at, cython.address(joined))

    @cython.cfunc
    def _find_first_parts(self, at: cython.int) -> cython.void:
        """The guesses that could begin a compound whose second part starts here."""
        place: cython.int
        self.first_parts.clear()
        for place in range(self.greek.counts[at % RING]):
            first: GuessPointer = cython.address(self.greek.held[at % RING][place])
            if first.length < SHORTEST_PART or first.letters[first.length - 1] != LINKING_VOWEL or first.marks & COMPOUND:
                continue
            parent: uint32_t = self.arrays.node_of(0, first.letters, first.length - 2)
            link: uint32_t = child_link(self.arrays.trie, parent, cell(self.arrays.trie, parent), first.letters[first.length - 2])
            if link and is_stem(cell(self.arrays.trie, parent - low_bits(link))):
                part: Guess = first[0]
                part.cost = self.arrays.search.compound + self.arrays.search.part_weight * max(high_cost(link), COMMONEST_PART)
                part.score = self.found.entry(part.start) + part.cost + least_spelling(cython.address(part.spelling))
                self.first_parts.push_back(part)

    @cython.cfunc
    def _add_cut(self, node: uint32_t, spelling: SpellingPointer, spelled: cython.float) -> cython.void:
        """The token ran out inside the trie: offer the commonest word that it could be the start of."""
        depth: cython.int
        letter: uint32_t
        best: uint32_t = 0xFFFFFFFF
        for depth in range(LONGEST_WALK):
            head: uint32_t = cell(self.trie, node)
            if depth and word_count(head) and cell(self.trie, node + 1) >> 24 <= best >> 24:
                edge: Edge = _blank_edge(
                    GREEK_WORD, 0, self.length, high_cost(cell(self.trie, node + 1)) + self.arrays.search.cut
                )
                edge.word, edge.marks = low_bits(cell(self.trie, node + 1)), CUT
                if self.found.wants(0, self.length, edge.cost + spelled):
                    self.found.add(cython.address(edge), spelling, edge.cost + spelled)
                return
            best = 0xFFFFFFFF
            for letter in range(LETTERS):
                link: uint32_t = child_link(self.trie, node, head, letter)
                if link and link < best:
                    best = link
            if best == 0xFFFFFFFF:
                return
            node -= low_bits(best)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _seed_stem(
        self,
        at: cython.int,
        depth: cython.int,
        spelling: SpellingPointer,
        spelled: cython.float,
        forbids: uint32_t,
        below: cython.float,
    ) -> cython.void:
        """Let a guess go on from a known stem: a new inflection, diminutive, surname or compound."""
        costs = cython.address(self.arrays.search)
        guess = cython.declare(Guess)
        guess.cost = costs.stem + costs.stem_weight * max(below, costs.commonest_stem)
        guess.score = self.found.entry(self.start) + spelled + guess.cost
        if self.exhaustive or depth > LONGEST_GUESS or guess.score > self.greek.cheapest[at % RING] + costs.guess_beam:
            return
        guess.spelling, guess.forbids, guess.start, guess.marks, guess.length = spelling[0], forbids, self.start, STEM, depth
        memcpy(guess.letters, self.letters, depth)
        self.greek.adopt(at, cython.address(guess))

    @cython.cfunc
    def _close_guesses(self, guesses: Guesses, kind: cython.int, at: cython.int) -> cython.void:
        place: cython.int
        for place in range(guesses.counts[at % RING]):
            guess: GuessPointer = cython.address(guesses.held[at % RING][place])
            if guess.length >= (SHORTEST_GUESS if kind == GREEK_GUESS else 2):
                self._add_guess(guess, kind, at, guess.cost + guesses.closing_cost(guess))

    @cython.cfunc
    def _add_guess(self, guess: GuessPointer, kind: cython.int, end: cython.int, cost: cython.float) -> cython.void:
        if kind == GREEK_GUESS and guess.length > USUAL_GUESS:
            cost += self.arrays.search.long_guess * (guess.length - USUAL_GUESS)
        price: cython.float = cost + least_spelling(cython.address(guess.spelling))
        if not self._wants(guess.start, end, price) or (kind == ACRONYM_GUESS and guess.length > LONGEST_ACRONYM):
            return
        # A known word has an edge already, unless written accents ruled it out.
        node: uint32_t = self.arrays.node_of(kind == LATIN_GUESS, guess.letters, guess.length)
        if node and word_count(cell(self.arrays.trie, node)) and not self.has_accents:
            return
        edge: Edge = _blank_edge(kind, guess.start, end, cost)
        edge.marks = guess.marks
        if kind != LATIN_GUESS:
            edge.length = guess.length
            memcpy(edge.letters, guess.letters, guess.length)
            ending: cython.p_char = _DIMINUTIVE
            if guess.marks and guess.length > 3 and memcmp(guess.letters + guess.length - 3, ending, 3) == 0:
                edge.marks |= DIMINUTIVE
            price += self.found.absorb_twin(cython.address(edge)) if kind == GREEK_GUESS else 0
        self.found.add(cython.address(edge), cython.address(guess.spelling), price)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _extend_guesses(self, guesses: Guesses, language: cython.int, at: cython.int) -> cython.void:
        place: cython.int
        index: cython.int
        beam: cython.float = self.arrays.search.guess_beam
        worst: cython.float = guesses.cheapest[at % RING] + beam
        for place in range(guesses.counts[at % RING]):
            guess: GuessPointer = cython.address(guesses.held[at % RING][place])
            if (guess.score > worst and guess.start) or (guesses is self.acronyms and guess.length >= LONGEST_ACRONYM):
                continue
            lag: cython.float = self.walk_beam if self.spaced or guess.marks else self.arrays.search.guess_lag
            for index in range(self.first_match[2 * at + language], self.first_match[2 * at + language + 1]):
                rule: RulePointer = self.matches[index]
                onward: cython.int = at + rule.symbol_count
                limit: cython.float = min(self.found.limit, self.front[onward] + lag, guesses.cheapest[onward % RING] + beam)
                if guess.score + rule.least <= limit:
                    guesses.extend(guess, rule, onward, limit)
        guesses.release(at)

    @cython.cfunc
    def _add_plain(self, kind: cython.int, start: cython.int, end: cython.int, cost: cython.float) -> cython.void:
        edge: Edge = _blank_edge(kind, start, end, cost)
        refund: cython.float = self.found.join * ((start > 0) + (end < self.length)) if kind == NUMBER else 0
        self.found.add(cython.address(edge), cython.NULL, cost - refund)
