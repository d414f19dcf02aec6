"""Find many tokens' entries at once: in the seed, the memo or the store, or else by searching.

Each stage sends for what the next will read, so the waits for memory overlap.
"""

from typing import Any

import cython
from cython.cimports.greekurl.model.layout import word_hash
from cython.cimports.greekurl.model.machine import greekurl_prefetch
from cython.cimports.greekurl.search.memo import Held, Memo, Table
from cython.cimports.greekurl.search.search import Search
from cython.cimports.greekurl.text.keys import BytePointer, append_bytes, symbol_of
from cython.cimports.greekurl.text.sheet import TextPointer
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.libc.string import memcpy, memset

from greekurl.text.keys import token_of

KEY_PREFIXES = (" ", "", "'")  # by setting, before a token in a stored memo
CACHE_LINE = cython.declare(uint32_t, 64)
LOOK_AHEAD = cython.declare(cython.int, 12)  # tickets


@cython.final
@cython.cclass
class Finder:
    """`want` each token, `find_all`, then ask for each entry by its ticket. `store` keeps entries between runs."""

    def __init__(self, model: Any, user: Any, memo: Memo | None, store: Any) -> None:
        self.searches = [Search(model, user) for _ in range(MOST_TURNS)]
        for turn in range(MOST_TURNS):
            self.turns[turn] = cython.cast(cython.p_void, self.searches[turn])
        self.memo, self.has_memo = memo, memo is not None
        self.store, self.has_store = store, store is not None
        self.seed, self.asked = self.memo.seed if self.has_memo else Table(), Table()

    def clear(self) -> None:
        self.keys.clear()
        self.entries.clear()
        self.wanted.clear()
        self.unseeded.clear()
        self.unknown.clear()
        self.asked.clear()

    def want(self, letters: TextPointer, length: cython.int, setting: cython.int) -> cython.int:
        wanted = cython.declare(Wanted)
        wanted.key, wanted.key_size, wanted.twin = self.keys.size(), length + 1, -1
        self.keys.resize(wanted.key + wanted.key_size)
        key: BytePointer = self.keys.data() + wanted.key
        key[0] = setting
        for at in range(length):
            key[at + 1] = symbol_of(letters[at])
        wanted.mark = word_hash(key, wanted.key_size, 0, False)
        self.seed.expect_slot(wanted.mark)
        self.wanted.push_back(wanted)
        return self.wanted.size() - 1

    def find_all(self) -> cython.int:
        count: cython.int = self.wanted.size()
        line: uint32_t
        for ticket in range(-LOOK_AHEAD, count):
            if ticket + LOOK_AHEAD < count:
                self.seed.expect_item(self.wanted[ticket + LOOK_AHEAD].mark)
            if ticket >= 0:
                wanted: WantedPointer = cython.address(self.wanted[ticket])
                wanted.held = self.seed.get(self.keys.data() + wanted.key, wanted.key_size, wanted.mark)
                if not wanted.held.size:
                    self.unseeded.push_back(ticket)
                    continue
                for line in range(wanted.held.size // CACHE_LINE + 1):
                    greekurl_prefetch(wanted.held.at + wanted.held.size - 1 - line * CACHE_LINE)
        for ticket in self.unseeded:
            self._recall(ticket)
        return self._search_unknown()

    def _recall(self, ticket: int32_t) -> cython.int:
        wanted: WantedPointer = cython.address(self.wanted[ticket])
        key: BytePointer = self.keys.data() + wanted.key
        earlier: Held = self.asked.get(key, wanted.key_size, wanted.mark)
        if earlier.size:
            memcpy(cython.address(wanted.twin), earlier.at, cython.sizeof(int32_t))
            return 0
        earlier.at, earlier.size = cython.cast(BytePointer, cython.address(ticket)), cython.sizeof(int32_t)
        self.asked.put(key, wanted.key_size, wanted.mark, earlier)
        place: cython.size_t = self.entries.size()
        is_held: cython.bint = self.has_memo and self.memo.recall(key, wanted.key_size, wanted.mark, cython.address(self.entries))
        is_stored: cython.bint = False
        if not is_held and self.has_store:
            with cython.gil:
                is_stored = self._fetch_stored(wanted)
        if is_held or is_stored:
            self._found(wanted, place, is_stored)
        else:
            self.unknown.push_back(ticket)
        return 0

    def _search_unknown(self) -> cython.int:
        """Several searches take a step each in turn, so what one sent for has come when it goes on."""
        busy = cython.declare(WantedPointer[4])
        begun: cython.size_t = 0
        left: cython.size_t = self.unknown.size()
        memset(busy, 0, cython.sizeof(busy))
        while left:
            for turn in range(MOST_TURNS):
                wanted: WantedPointer = busy[turn]
                if not wanted and begun < self.unknown.size():
                    busy[turn] = wanted = self.wanted.data() + self.unknown[begun]
                    key: BytePointer = self.keys.data() + wanted.key
                    cython.cast(Search, self.turns[turn]).start(key + 1, wanted.key_size - 1, key[0], False)
                    begun += 1
                if wanted and not cython.cast(Search, self.turns[turn]).step():
                    place: cython.size_t = self.entries.size()
                    cython.cast(Search, self.turns[turn]).append_entry(cython.address(self.entries))
                    self._found(wanted, place, True)
                    busy[turn] = cython.NULL
                    left -= 1
                    if self.has_store:
                        with cython.gil:
                            self.store.put(self._stored_key(wanted), self.entries.data()[place : self.entries.size()])
        return 0

    def _found(self, wanted: WantedPointer, place: cython.size_t, is_new: cython.bint) -> None:
        """Its entry is the last in `entries`."""
        wanted.place, wanted.held.at, wanted.held.size = place, self.entries.data() + place, self.entries.size() - place
        if is_new and self.has_memo:
            self.memo.keep(self.keys.data() + wanted.key, wanted.key_size, wanted.mark, wanted.held)
        wanted.held.at = cython.NULL

    def _stored_key(self, wanted: WantedPointer) -> str:
        return KEY_PREFIXES[self.keys[wanted.key]] + token_of(self.keys.data()[wanted.key + 1 : wanted.key + wanted.key_size])

    def _fetch_stored(self, wanted: WantedPointer) -> cython.bint:
        stored: bytes = self.store.get(self._stored_key(wanted)) or b""
        append_bytes(cython.address(self.entries), cython.cast(cython.p_char, stored), len(stored))
        return len(stored) > 0
