"""Find many tokens' entries at once: in the seed, the memo or the store, or else by searching.

Each stage prefetches what the next will read, so the waits for memory overlap.
"""

from typing import Any

import cython
from cython.cimports.greekurl.model.layout import word_hash
from cython.cimports.greekurl.model.machine import greekurl_prefetch
from cython.cimports.greekurl.search.memo import Memo, Table
from cython.cimports.greekurl.search.search import Search
from cython.cimports.greekurl.text.characters import TextPointer
from cython.cimports.greekurl.text.keys import BytePointer, append_bytes, symbol_of
from cython.cimports.libc.stdint import uint32_t

from greekurl.text.keys import token_of

KEY_PREFIXES = (" ", "", "'")  # by setting, before a token in a stored memo
CACHE_LINE = cython.declare(uint32_t, 64)
LOOK_AHEAD = cython.declare(cython.int, 12)  # tickets
WALKED_TOGETHER = cython.declare(cython.size_t, 8)  # tokens,
MOST_WALKED = cython.declare(cython.int, 256)  # or symbols


@cython.final
@cython.cclass
class Finder:
    """`want` each token, `find_all`, then ask for each entry by its ticket. `store` keeps entries between runs."""

    def __init__(self, model: Any, user: Any, memo: Memo | None, store: Any) -> None:
        self.search = Search(model, user)
        self.memo, self.has_memo = memo, memo is not None
        self.store, self.has_store = store, store is not None
        self.seed = self.memo.seed if self.has_memo else Table()

    def clear(self) -> None:
        self.keys.clear()
        self.entries.clear()
        self.wanted.clear()
        self.unseeded.clear()
        self.waiting.clear()
        self.search.walk.clear()
        self.searches = 0

    def want(self, letters: TextPointer, length: cython.int, setting: cython.int) -> cython.int:
        wanted = cython.declare(Wanted)
        wanted.key, wanted.key_size = self.keys.size(), length + 1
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
            self._find_unseeded(ticket)
        return self._search_waiting()

    def _is_waiting(self, wanted: WantedPointer) -> cython.bint:
        for ticket in self.waiting:  # noqa: SIM110 - only a plain loop compiles to C
            if self.wanted[ticket].mark == wanted.mark:
                return True
        return False

    def _find_unseeded(self, ticket: cython.int) -> cython.int:
        wanted: WantedPointer = cython.address(self.wanted[ticket])
        key: BytePointer = self.keys.data() + wanted.key
        if self.waiting.size() == WALKED_TOGETHER or self.search.walk.stop_total > MOST_WALKED or self._is_waiting(wanted):
            self._search_waiting()
        wanted.place = self.entries.size()
        is_held: cython.bint = self.has_memo and self.memo.recall(key, wanted.key_size, wanted.mark, cython.address(self.entries))
        is_stored: cython.bint = False
        if not is_held and self.has_store:
            with cython.gil:
                is_stored = self._fetch_stored(wanted)
        if is_held or is_stored:
            self._close(wanted, is_stored)
            return 0
        self.waiting.push_back(ticket)
        self.search.walk.add(key + 1, wanted.key_size - 1, key[0])
        return 0

    def _search_waiting(self) -> cython.int:
        if not self.waiting.empty():
            self.search.walk.run()
        for number in range(self.waiting.size()):
            wanted: WantedPointer = cython.address(self.wanted[self.waiting[number]])
            wanted.place = self.entries.size()
            self.search.walk.take(number)
            self.search.append_entry(cython.address(self.entries))
            if self.has_store:
                with cython.gil:
                    self._store(wanted)
            self._close(wanted, True)
        self.searches += self.waiting.size()
        self.waiting.clear()
        self.search.walk.clear()
        return 0

    def _close(self, wanted: WantedPointer, is_new: cython.bint) -> None:
        """Its entry is the last of `entries`."""
        wanted.held.at, wanted.held.size = self.entries.data() + wanted.place, self.entries.size() - wanted.place
        if is_new and self.has_memo:
            self.memo.keep(self.keys.data() + wanted.key, wanted.key_size, wanted.mark, wanted.held)
        wanted.held.at = cython.NULL

    def _stored_key(self, wanted: WantedPointer) -> str:
        return KEY_PREFIXES[self.keys[wanted.key]] + token_of(self.keys.data()[wanted.key + 1 : wanted.key + wanted.key_size])

    def _fetch_stored(self, wanted: WantedPointer) -> cython.bint:
        stored: bytes = self.store.get(self._stored_key(wanted)) or b""
        append_bytes(cython.address(self.entries), cython.cast(cython.p_char, stored), len(stored))
        return len(stored) > 0

    def _store(self, wanted: WantedPointer) -> cython.int:
        self.store.put(self._stored_key(wanted), self.entries.data()[wanted.place : self.entries.size()])
        return 0
