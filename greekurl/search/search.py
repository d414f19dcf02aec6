"""The one search: collect every plausible word of a token as an edge.

Nothing here looks outside the token, which lets the memo keep the result. That is an *entry*: an `Evidence`, then the edges.

A token is swept up to three times: for the known words at its start, for the other known words, and only if those read it badly,
with a wider beam and with guesses.
"""

from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.model.layout import GLUED, LATIN_WORD, SLUG, Edge, Evidence, moved_edge, packed_edge, unpacked_edge
from cython.cimports.greekurl.search.candidates import Candidates
from cython.cimports.greekurl.search.evidence import Witness
from cython.cimports.greekurl.search.guesses import Guesses
from cython.cimports.greekurl.search.known import KnownWords
from cython.cimports.greekurl.search.latin import AsWritten
from cython.cimports.greekurl.search.symbols import Symbols
from cython.cimports.greekurl.search.walk import Counts
from cython.cimports.greekurl.text.keys import BytePointer, BytesPointer, append_bytes
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memset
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

    def __init__(self, model: Any, user: Any = None) -> None:
        arrays = self.arrays = model.arrays
        self.user, self.has_user, self.has_pins = user, user is not None, user is not None and user.has_pins
        self.token = Symbols(arrays.fans)
        self.found = Candidates(arrays, self.token, user.blocked if user else [])
        self.guesses = Guesses(arrays, self.token, self.found)
        self.as_written = AsWritten(arrays, self.token, self.found, model.lists["units"])
        self.known = KnownWords(arrays.words, self.found, self.guesses, self.has_user)
        self.users = KnownWords(user.added, self.found, self.guesses, True) if user else None
        self.witness = Witness(arrays, self.found)

    def _collect(self, symbols: BytePointer, length: cython.int, setting: cython.int, exhaustive: cython.bint) -> None:
        """Leave the edges in `found.kept`."""
        self.token.take(symbols, length)
        self.found.reset(setting, exhaustive)
        self.as_written.reset()
        self._open()
        opening_edges: cython.int = self.found.edges.size()
        # Only a host is expected to be several words.
        if setting == GLUED or not self.found.needs_guesses():
            self._sweep(False)
            self._add_unread()
            self._keep()
            if exhaustive or not self.found.needs_guesses():
                return
            self.found.forget_after(opening_edges)
        self._add_unread()
        self._sweep(True)
        self._keep()

    def _keep(self) -> None:
        if self.found.turn_back():
            self.known.add_waiting()
            self.found.keep_survivors()
            self.known.spell_kept()

    def _open(self) -> None:
        """Find what begins at the token's start, which bounds everything else."""
        self.found.widen(True)
        self.known.open()
        if self.has_user:
            self.users.open()
        if not self.found.exhaustive:
            self.as_written.add_numbers(0)
        if self.found.setting == SLUG:
            self.known.add_cut_words()
            if self.has_user:
                self.users.add_cut_words()

    def _add_unread(self) -> None:
        if not self.found.exhaustive:
            self.unread = self.as_written.add_whole_token(self.known.is_latin_word)

    def _sweep(self, guessing: cython.bint) -> None:
        self.found.widen(guessing)
        self.known.restart(guessing)
        if self.has_user:
            self.users.restart(guessing)
        if guessing:
            self.guesses.reset()
        for at in range(1, self.token.length + 1):
            if guessing:
                self.guesses.advance(at - 1)
            self.as_written.read_up_to(at)
            self.known.arrive(at, guessing)
            if self.has_user:
                self.users.arrive(at, guessing)
            if guessing:
                self.guesses.close(at)
            if at < self.token.length:
                self._begin_words(at, guessing)

    def _begin_words(self, start: cython.int, guessing: cython.bint) -> None:
        entries = cython.declare(cython.float[2])
        entries[0], entries[1] = self.found.entry(start, False), self.found.entry(start, True)
        if guessing:
            entries[0] = min(entries[0], self.guesses.find_first_parts(start))
        most: cython.float = self.found.most_to_begin(start)
        if min(entries[0], entries[1]) <= most:
            self.known.walk.begin(start, entries, most)
            if self.has_user:
                self.users.walk.begin(start, entries, most)
        if not self.found.exhaustive:
            if self.token.has_digits:
                self.as_written.add_numbers(start)
            if self.found.setting == GLUED and (guessing or entries[1] + self.found.estimates.shared <= most):
                self.known.walk.begin_shared(start, guessing)

    def _pinned(self, token: str, setting: cython.int) -> list[Any]:
        """A token's edges, with the stretches that the user has pinned read as told, and the rest read apart."""
        symbols: bytes = symbols_of(token)
        self._collect(symbols, len(symbols), setting, False)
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

    def _apply_pins(self, symbols: BytePointer, length: cython.int, setting: cython.int) -> None:
        edges = self._pinned(token_of(symbols[:length]), setting)
        self.token.take(symbols, length)
        self.found.kept.clear()
        for packed in edges:
            self.found.kept.push_back(unpacked_edge(packed))

    def append_entry(self, symbols: BytePointer, length: cython.int, setting: cython.int, entries: BytesPointer) -> None:
        self._collect(symbols, length, setting, False)
        unread: cython.float = self.unread
        if self.has_pins:
            with cython.gil:
                self._apply_pins(symbols, length, setting)
        evidence: Evidence = self.witness.testify(unread)
        append_bytes(entries, cython.address(evidence), cython.sizeof(Evidence))
        append_bytes(entries, self.found.kept.data(), self.found.kept.size() * cython.sizeof(Edge))

    def entry(self, token: str, setting: int) -> bytes:
        symbols: bytes = symbols_of(token)
        found = cython.declare(vector[uint8_t])
        self.append_entry(symbols, len(symbols), setting, cython.address(found))
        return found.data()[: found.size()]

    def work(self, token: str, setting: int) -> Work:
        memset(cython.address(self.known.walk.counts), 0, cython.sizeof(Counts))
        self.entry(token, setting)
        done: Counts = self.known.walk.counts
        return Work(done.followed, done.tried - done.followed - done.outbid, done.outbid)

    def find_every_word(self, token: str) -> int:
        """Leave every known word at every position in `found.kept`, with no beam and no guess. Gives how many."""
        symbols: bytes = symbols_of(token)
        self._collect(symbols, len(symbols), GLUED, True)
        return self.found.kept.size()
