"""The one search: collect every plausible word of a token as an edge.

Nothing here looks outside the token, which lets the memo keep the result. That is an *entry*: an `Evidence`, then the edges.

A token is swept up to three times: for the known words at its start, for all known words, and if those read it badly, with a
wider beam and guesses. A sweep goes a step at a time, so that several searches can take turns while each waits for memory.
"""

from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.model.layout import GLUED, LATIN_WORD, SLUG, Edge, Evidence, moved_edge, packed_edge, unpacked_edge
from cython.cimports.greekurl.search.candidates import Candidates
from cython.cimports.greekurl.search.evidence import Witness
from cython.cimports.greekurl.search.guesses import Guesses
from cython.cimports.greekurl.search.latin import AsWritten
from cython.cimports.greekurl.search.symbols import Symbols
from cython.cimports.greekurl.search.walk import Counts, Walk
from cython.cimports.greekurl.text.keys import BytePointer, BytesPointer, append_bytes
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libcpp.vector import vector

from greekurl.text.keys import symbols_of, token_of

CHEAPEST_WORD = cython.declare(cython.float, 3.0)  # a bound for pruning: no word costs less


class Work(NamedTuple):
    """The branches of one search."""

    followed: int
    pruned: int  # because no word has the prefix
    outbid: int  # by cheaper branches


@cython.final
@cython.cclass
class Search:
    """Holds scratch space, so each thread needs its own. `user` is a `UserWords`, or None."""

    def __init__(self, model: Any, user: Any = None) -> None:
        arrays = self.arrays = model.arrays
        self.user, self.has_user, self.has_pins = user, user is not None, user is not None and user.has_pins
        self.token = Symbols(arrays.fans)
        self.found = Candidates(arrays, self.token, user.blocked if user else [])
        self.guesses = Guesses(arrays, self.token, self.found)
        self.as_written = AsWritten(arrays, self.token, self.found, model.lists["units"])
        self.walk = Walk(arrays, arrays.words, self.token, self.found, self.guesses)
        self.user_walk = Walk(arrays, user.added, self.token, self.found, self.guesses) if user else None
        self.witness = Witness(arrays, self.found)

    def start(self, symbols: BytePointer, length: cython.int, setting: cython.int, exhaustive: cython.bint) -> None:
        """`symbols` must last until the entry has been taken."""
        self.token.take(symbols, length)
        self.found.reset(setting, exhaustive)
        self.as_written.reset()
        self.walk.reset()
        if self.has_user:
            self.user_walk.reset()
        self.symbols, self.sweep, self.at = symbols, OPENING, 0

    def step(self) -> cython.bint:
        """Finish one position and move to the next. False when the edges are in `found.kept`."""
        self._collect_words(self.walk)
        if self.has_user:
            self._collect_words(self.user_walk)
        if self.sweep == GUESSING:
            self.guesses.close(self.at)
        if self.at == self.token.length:
            return self._end_sweep()
        self._begin_words()
        self.at += 1
        self.walk.arrive(self.at)
        if self.has_user:
            self.user_walk.arrive(self.at)
        if self.sweep == OPENING:
            self.as_written.read_symbol(self.at - 1)
        elif self.sweep == GUESSING:
            self.guesses.advance(self.at - 1)
        return True

    def _collect_words(self, walk: Walk) -> None:
        walk.harvest(self.at)
        if self.sweep == GUESSING:
            walk.offer_parts(self.at)

    def _begin_words(self) -> None:
        start: cython.int = self.at
        if (self.sweep == OPENING) != (start == 0):
            return
        most: cython.float = min(
            self.found.limit - CHEAPEST_WORD, self.found.places[start].front + self.found.walk_beam - self.arrays.beams.next_word
        )
        for latin in range(2):
            entry: cython.float = self.found.entry(start, latin)
            if self.sweep == GUESSING and not latin:
                entry = min(entry, self.guesses.find_first_parts(start))
            if entry <= most or self.token.has_digits:
                self.walk.begin(start, entry, latin)
                if self.has_user:
                    self.user_walk.begin(start, entry, latin)
        if not self.found.exhaustive:
            if self.token.has_digits:
                self.as_written.add_numbers(start)
            if self.found.setting == GLUED:
                self.walk.begin_shared(start)

    def _end_sweep(self) -> cython.bint:
        """Whether there is another."""
        if self.sweep == OPENING:
            if not self.found.exhaustive:
                self.unread = self.as_written.add_whole_token(self.walk.is_latin_word)
            self.walk.end_opening()
            if self.has_user:
                self.user_walk.end_opening()
            if self.found.setting == SLUG:
                self.walk.add_cut_words()
                if self.has_user:
                    self.user_walk.add_cut_words()
            self.opening_edges = self.found.edges.size()
            # Only a host is expected to be several words.
            self.sweep = GUESSING if self.found.setting != GLUED and self.found.needs_guesses() else KNOWN
        else:
            self.found.keep_survivors()
            if self.sweep == GUESSING or self.found.exhaustive or not self.found.needs_guesses():
                return False
            self.found.forget_after(self.opening_edges)
            self.sweep = GUESSING
        if self.sweep == GUESSING:
            self.guesses.reset()
        if not self.found.exhaustive:
            self.found.walk_beam = self.arrays.beams.walk_beam if self.sweep == GUESSING else self.arrays.beams.quick_beam
        self.walk.restart()
        if self.has_user:
            self.user_walk.restart()
        self.at = 0
        return True

    def _run(self, symbols: bytes, setting: cython.int, exhaustive: cython.bint) -> None:
        self.start(symbols, len(symbols), setting, exhaustive)
        while self.step():
            pass

    def _pinned(self, token: str, setting: cython.int) -> list[Any]:
        """A token's edges, with the stretches that the user has pinned read as told, and the rest read apart."""
        symbols: bytes = symbols_of(token)
        self._run(symbols, setting, False)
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
        symbols: bytes = self.symbols[: self.token.length]
        unread: cython.float = self.unread
        edges = self._pinned(token_of(symbols), self.found.setting)
        self.token.take(symbols, len(symbols))
        self.unread = unread
        self.found.kept.clear()
        for packed in edges:
            self.found.kept.push_back(unpacked_edge(packed))

    def append_entry(self, entries: BytesPointer) -> None:
        if self.has_pins:
            with cython.gil:
                self._apply_pins()
        evidence: Evidence = self.witness.testify(self.unread)
        append_bytes(entries, cython.address(evidence), cython.sizeof(Evidence))
        append_bytes(entries, self.found.kept.data(), self.found.kept.size() * cython.sizeof(Edge))

    def entry(self, token: str, setting: int) -> bytes:
        symbols: bytes = symbols_of(token)
        found = cython.declare(vector[uint8_t])
        self._run(symbols, setting, False)
        self.append_entry(cython.address(found))
        return found.data()[: found.size()]

    def work(self, token: str, setting: int) -> Work:
        self._run(symbols_of(token), setting, False)
        done: Counts = self.walk.counts
        return Work(done.followed, done.tried - done.followed - done.outbid, done.outbid)

    def every_word(self, token: str) -> list[bytes]:
        """Every known word at every position, as packed edges, with no beam and no guess."""
        self._run(symbols_of(token), GLUED, True)
        return [packed_edge(edge) for edge in self.found.kept]
