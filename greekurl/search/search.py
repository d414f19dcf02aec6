"""The one search: collect every plausible word of a token as an edge.

Nothing here looks outside the token, which lets the memo keep the result. That is an *entry*: an `Evidence`, then the edges.
"""

from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.model.layout import GLUED, LATIN_WORD, Edge, Evidence, moved_edge, packed_edge, unpacked_edge
from cython.cimports.greekurl.search.candidates import Candidates
from cython.cimports.greekurl.search.evidence import Witness
from cython.cimports.greekurl.search.guesses import Guesses
from cython.cimports.greekurl.search.latin import AsWritten
from cython.cimports.greekurl.search.symbols import Symbols
from cython.cimports.greekurl.search.walk import Branches, Walk
from cython.cimports.greekurl.text.keys import BytePointer, BytesPointer
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcpy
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
        arrays = model.arrays
        self.user, self.has_user, self.has_pins = user, user is not None, user is not None and user.has_pins
        self.token = Symbols(arrays)
        self.found = Candidates(arrays, self.token, user.blocked if user else [])
        self.guesses = Guesses(arrays, self.token, self.found)
        self.as_written = AsWritten(arrays, self.token, self.found, model.lists["units"])
        self.walk = Walk(arrays, arrays.words, self.token, self.found, self.guesses)
        self.user_walk = Walk(arrays, user.added, self.token, self.found, self.guesses) if user else None
        self.witness = Witness(arrays, self.found)

    def _begin_words(self, start: cython.int) -> None:
        entry: cython.float = min(self.found.entry(start), self.guesses.find_first_parts(start))
        if (
            entry > min(self.found.limit - CHEAPEST_WORD, self.found.front[start] + self.found.walk_beam)
            and not self.token.has_digits
        ):
            return
        for latin in range(2):
            self.walk.words_from(start, entry, latin)
            if self.has_user:
                self.user_walk.words_from(start, entry, latin)
        if not self.found.exhaustive:
            self.as_written.add_numbers(start)
            self.guesses.begin(start)
            if self.found.setting == GLUED:
                self.walk.shared_words_from(start)

    def _collect(self, symbols: BytePointer, length: cython.int, setting: cython.int, exhaustive: cython.bint) -> cython.float:
        """Leaves the edges in `found.kept`, and gives the price of leaving the token unread."""
        self.token.take(symbols, length)
        self.found.reset(setting, exhaustive)
        self.guesses.reset()
        self.walk.reset()
        if self.has_user:
            self.user_walk.reset()
        unread: cython.float = 0 if exhaustive else self.as_written.add_whole_token()
        for at in range(length):
            self._begin_words(at)
            self.guesses.advance(at)
            self.guesses.close(at + 1)
        self.found.keep_survivors()
        return unread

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

    def find(self, symbols: BytePointer, length: cython.int, setting: cython.int, entry: BytesPointer) -> None:
        unread: cython.float = self._collect(symbols, length, setting, False)
        if self.has_pins:
            with cython.gil:
                self._apply_pins(symbols, length, setting)
        evidence: Evidence = self.witness.testify(unread)
        entry.resize(cython.sizeof(Evidence) + self.found.kept.size() * cython.sizeof(Edge))
        memcpy(entry.data(), cython.address(evidence), cython.sizeof(Evidence))
        memcpy(entry.data() + cython.sizeof(Evidence), self.found.kept.data(), self.found.kept.size() * cython.sizeof(Edge))

    def entry(self, token: str, setting: int) -> bytes:
        symbols: bytes = symbols_of(token)
        found = cython.declare(vector[uint8_t])
        self.find(symbols, len(symbols), setting, cython.address(found))
        return found.data()[: found.size()]

    def work(self, token: str, setting: int) -> Work:
        self.entry(token, setting)
        done: Branches = self.walk.branches
        return Work(done.followed, done.tried - done.followed - done.outbid, done.outbid)

    def every_word(self, token: str) -> list[bytes]:
        """Every known word at every position, as packed edges, with no beam and no guess."""
        symbols: bytes = symbols_of(token)
        self._collect(symbols, len(symbols), GLUED, True)
        return [packed_edge(edge) for edge in self.found.kept]
