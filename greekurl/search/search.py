"""The one search: collect every plausible word of a token as an edge.

Nothing here looks outside the token, which lets the memo keep the result. That is an *entry*: an `Evidence`, then the edges.

The walk lists the stretches that sound like words, and a dive prices the likeliest reading of them. One sweep then adds the edges
of every reading near the best, with guesses only if the known words read the token badly.
"""

from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.model.layout import GLUED, LATIN_WORD, SLUG, Edge, Evidence, moved_edge, packed_edge, unpacked_edge
from cython.cimports.greekurl.search.candidates import Candidates
from cython.cimports.greekurl.search.evidence import Witness
from cython.cimports.greekurl.search.guesses import Guesses
from cython.cimports.greekurl.search.known import KnownWords
from cython.cimports.greekurl.search.latin import AsWritten
from cython.cimports.greekurl.search.parts import Parts
from cython.cimports.greekurl.search.symbols import Symbols
from cython.cimports.greekurl.search.walk import EVERY_WORD, FAR, Walk
from cython.cimports.greekurl.text.keys import BytePointer, BytesPointer, append_bytes
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libcpp.vector import vector

from greekurl.text.keys import symbols_of, token_of


class Work(NamedTuple):
    """The branches of one search."""

    followed: int
    pruned: int  # because no word has the prefix
    outbid: int  # by cheaper branches


@cython.final
@cython.cclass
class Search:
    """Holds scratch space, so each thread needs its own. `user` is a `UserWords`, or None."""

    def __init__(self, model: Any, user: Any = None, with_pins: bool = True) -> None:
        arrays = self.arrays = model.arrays
        self.user, self.has_pins = user, with_pins and user is not None and user.has_pins
        self.unpinned = Search(model, user, False) if self.has_pins else None
        self.token = Symbols()
        self.found = Candidates(arrays, self.token, user.blocked if user else [])
        self.walk = Walk(arrays, user.added if user else None)
        self.known, self.guesses = KnownWords(self.walk, self.found), Guesses(arrays, self.token, self.found)
        self.as_written = AsWritten(arrays, self.token, self.found, model.lists["units"])
        self.parts, self.witness = Parts(self.walk, self.found, self.guesses), Witness(arrays, self.found)

    def _walk_alone(self, symbols: BytePointer, length: cython.int, setting: cython.int) -> None:
        self.walk.clear()
        self.walk.add(symbols, length, setting)
        self.walk.run()
        self.walk.take(0)

    def _collect(self) -> None:
        """Leave the edges of the walk's token in `found.kept`."""
        trail, setting = self.walk.trail, self.walk.trail.setting
        self.token.take(trail.symbols, trail.length)
        self.found.reset(setting, False)
        self.unread = self.as_written.price_whole_token(trail.state, trail.letters_cost)
        # The walk knows nothing of numbers, so it cannot say what the rest will cost.
        if self.token.has_digits:
            self.found.hope_for_anything()
            self._sweep(False)
        else:
            self.known.dive()
            self._add_unread()
        guessing: cython.bint = self.found.needs_guesses()
        if guessing and not self.token.has_digits:
            self.known.look_ahead(True)
        if guessing or not self.token.has_digits:
            self._sweep(guessing)
        if setting == SLUG:
            self.parts.add_cut_words()
        self.found.keep_survivors()

    def _add_unread(self) -> None:
        if not self.known.is_latin_word():
            self.found.add(cython.address(self.as_written.whole), self.unread)

    def _sweep(self, guessing: cython.bint) -> None:
        self.found.forget()
        if guessing:
            self.guesses.reset()
        for at in range(self.token.length):
            if self.token.has_digits and not self.found.exhaustive:
                self.as_written.add_numbers(at)
            if guessing:
                self.guesses.find_first_parts(at)
                self.guesses.advance(at)
            self.known.add_up_to(at + 1)
            if guessing:
                self.parts.offer(at + 1)
                self.guesses.close(at + 1)
        if not self.found.exhaustive:
            self._add_unread()

    def _pinned(self, token: str, setting: cython.int) -> list[Any]:
        """A token's edges, with the stretches that the user has pinned read as told, and the rest read apart."""
        symbols: bytes = symbols_of(token)
        self._walk_alone(symbols, len(symbols), setting)
        self._collect()
        self.witness.testify(0)
        words = []
        at: cython.int = len(symbols) if self.witness.lanes[len(symbols)].last >= 0 else 0
        while at:
            edge: Edge = self.found.kept[self.witness.lanes[at].last]
            words.append((edge.start, edge.end, edge.kind <= LATIN_WORD))
            at = edge.start
        pins = self.user.pins_in(token, words)
        if not pins:
            return [packed_edge(edge) for edge in self.found.kept]
        edges, done = [], 0
        for start, end, pinned in (*pins, (len(token), len(token), [])):
            before = self._pinned(token[done:start], setting) if start > done else []
            edges += [moved_edge(packed, done) for packed in before] + [moved_edge(packed, start) for packed in pinned]
            done = end
        return edges

    def _apply_pins(self) -> None:
        """The parts are searched by another, since this one's walk may hold more tokens."""
        trail = self.walk.trail
        edges = self.unpinned._pinned(token_of(trail.symbols[: trail.length]), trail.setting)
        self.found.kept.clear()
        for packed in edges:
            self.found.kept.push_back(unpacked_edge(packed))

    def append_entry(self, entries: BytesPointer) -> None:
        """Of the token that the walk has in hand."""
        self._collect()
        if self.has_pins:
            with cython.gil:
                self._apply_pins()
        evidence: Evidence = self.witness.testify(self.unread)
        append_bytes(entries, cython.address(evidence), cython.sizeof(Evidence))
        append_bytes(entries, self.found.kept.data(), self.found.kept.size() * cython.sizeof(Edge))

    def entry(self, token: str, setting: int) -> bytes:
        symbols: bytes = symbols_of(token)
        found = cython.declare(vector[uint8_t])
        self._walk_alone(symbols, len(symbols), setting)
        self.append_entry(cython.address(found))
        return found.data()[: found.size()]

    def work(self, token: str, setting: int) -> Work:
        symbols: bytes = symbols_of(token)
        self.walk.tried = 0
        self._walk_alone(symbols, len(symbols), setting)
        made, outbid = self.walk.total - self.walk.lanes * (len(symbols) + 1), 0
        for at in range(len(symbols) + 1):
            for index in range(self.walk.stops[at].firsts[0], self.walk.stops[at].firsts[self.walk.lanes]):
                branch = cython.address(self.walk.branches[index])
                outbid += branch.move != 0 and branch.start != 0 and branch.score > self.walk.stops[at].most
        return Work(made - outbid, self.walk.tried - made, outbid)

    def find_every_word(self, token: str, shortest: cython.int) -> int:
        """Leave in `found.kept` every known word of ordinary spelling, at every position. Gives how many.

        A Greek word has `shortest` symbols or more, and a Latin one has two, unless the token is shorter.
        """
        symbols: bytes = symbols_of(token)
        self._walk_alone(symbols, len(symbols), EVERY_WORD)
        self.token.take(symbols, len(symbols))
        for at in range(self.token.length + 1):
            for lane in range(self.walk.lanes):
                for index in range(self.walk.stops[at].firsts[lane], self.walk.stops[at].firsts[lane + 1]):
                    if at - self.walk.branches[index].start < (min(shortest, 2) if lane & 1 else shortest):
                        self.walk.branches[index].least = FAR
        self.found.reset(GLUED, True)
        self.found.hope_for_anything()
        self._sweep(False)
        self.found.keep_survivors()
        return self.found.kept.size()
