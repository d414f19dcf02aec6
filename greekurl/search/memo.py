"""The Greeklish-to-Greek memo: each token's entry, kept so that it is searched once.

A key is the token's setting, then its symbols. An entry does not depend on context, so a reading is the same whether it comes
from here or from the search.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cython
from cython.cimports.greekurl.model.layout import GLUED, SLUG, cell, word_hash
from cython.cimports.greekurl.model.words import mapped
from cython.cimports.greekurl.search.search import Search
from cython.cimports.greekurl.text.keys import BytePointer, BytesPointer, append_bytes
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.libcpp.vector import vector

from greekurl.model.container import Container, write_container
from greekurl.model.model import SEED_FILE
from greekurl.text.keys import symbols_of

GENERATION_BYTES = 16_000_000
GROWN_BYTES = cython.declare(cython.size_t, 200_000)
LOCK_TRIES = cython.declare(cython.int, 1000)
MOST_PROBES = cython.declare(uint32_t, 64)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _cells_for(size: uint32_t) -> uint32_t:
    return (size + 3) // 4


@cython.final
@cython.cclass
class Table:
    """Open addressing. A slot is a key's hash and its item's address; an item is two sizes, the key and the entry."""

    def __init__(self, container: Any = None) -> None:
        """Given a container, it is read-only."""
        self.buffers = []
        if container is not None:
            self.slots, self.items = (
                mapped(container.section("slots"), self.buffers),
                mapped(container.section("items"), self.buffers),
            )

    def get(self, key: BytePointer, size: uint32_t, mark: uint32_t) -> Held:
        held = cython.declare(Held)
        held.at = cython.NULL
        held.size = 0
        for probe in range(MOST_PROBES):
            slot: uint32_t = 2 * (mark + probe) & self.slots.size - 1
            item: uint32_t = cell(self.slots, slot + 1)
            if item == 0:
                break
            if cell(self.slots, slot) == mark and cell(self.items, item) == size:
                entry: cython.size_t = cython.cast(cython.size_t, item) + 2 + _cells_for(size)
                is_whole: cython.bint = entry + cell(self.items, item + 1) // 4 <= self.items.size
                if is_whole and memcmp(self.items.at + item + 2, key, size) == 0:
                    held.at, held.size = cython.cast(BytePointer, self.items.at + entry), cell(self.items, item + 1) // 4 * 4
                    break
        return held

    def _point(self, mark: uint32_t, item: uint32_t) -> None:
        slot: uint32_t = 2 * mark & self.own_slots.size() - 1
        while self.own_slots[slot + 1]:
            slot = slot + 2 & self.own_slots.size() - 1
        self.own_slots[slot], self.own_slots[slot + 1] = mark, item

    def put(self, key: BytePointer, size: uint32_t, mark: uint32_t, entry: Held) -> None:
        self.count += 1
        if self.count > self.own_slots.size() // 4:
            before = cython.declare(vector[uint32_t])
            before.swap(self.own_slots)
            self.own_slots.assign(2 * before.size() if before.size() else 1024, 0)
            for slot in range(before.size() // 2):
                if before[2 * slot + 1]:
                    self._point(before[2 * slot], before[2 * slot + 1])
        item: uint32_t = self.own_items.size() + self.own_items.empty()
        self.own_items.resize(item + 2 + _cells_for(size) + _cells_for(entry.size))
        self.own_items[item], self.own_items[item + 1] = size, entry.size
        memcpy(self.own_items.data() + item + 2, key, size)
        memcpy(self.own_items.data() + item + 2 + _cells_for(size), entry.at, entry.size)
        self._point(mark, item)
        self.slots.at, self.slots.size = self.own_slots.data(), self.own_slots.size()
        self.items.at, self.items.size = self.own_items.data(), self.own_items.size()

    def swap(self, other: Table) -> None:
        self.own_slots.swap(other.own_slots)
        self.own_items.swap(other.own_items)
        self.slots, other.slots = other.slots, self.slots
        self.items, other.items = other.items, self.items
        self.count, other.count = other.count, self.count

    def clear(self) -> None:
        self.own_slots.clear()
        self.own_items.clear()
        self.count = self.slots.size = self.items.size = 0


def write_seed(path: Path, model: Any, tokens: Iterable[str]) -> None:
    """The entries of the commonest tokens of slugs, searched when a model is built."""
    table: Table = Table()
    search = Search(model)
    held = cython.declare(Held)
    for token in tokens:
        key: bytes = bytes([SLUG]) + symbols_of(token)
        entry: bytes = search.entry(token, SLUG)
        held.at, held.size = entry, len(entry)
        table.put(key, len(key), word_hash(key, len(key), 0, False), held)
    sections = {
        "slots": cython.cast(cython.p_char, table.slots.at)[: 4 * table.slots.size] if table.count else b"",
        "items": cython.cast(cython.p_char, table.items.at)[: 4 * table.items.size] if table.count else b"",
    }
    write_container(path, {"fingerprint": model.fingerprint}, sections)


@cython.final
@cython.cclass
class Memo:
    """Shared by every thread. Two generations: when the young one is full, the old one is dropped.

    Before them comes the seed that lies beside `model`, if it was made with that model.
    """

    def __init__(self, model: Any = None, generation_bytes: int = GENERATION_BYTES) -> None:
        seed = Container(model.folder / SEED_FILE) if model and (model.folder / SEED_FILE).is_file() else None
        self.seed = Table(seed if seed and seed.facts.get("fingerprint") == model.fingerprint else None)
        self.young, self.old, self.generation_bytes = Table(), Table(), generation_bytes

    def _take_lock(self) -> None:
        """It is held for less time than a thread takes to sleep and wake, so try for a while first."""
        for _ in range(LOCK_TRIES):
            if self.lock.try_lock():
                return
        self.lock.lock()

    def recall(self, key: BytePointer, size: uint32_t, mark: uint32_t, entries: BytesPointer) -> cython.bint:
        """Look in the generations. Another thread could drop what is found, so it is copied to the end of `entries`."""
        self._take_lock()
        held: Held = self.young.get(key, size, mark)
        is_old: cython.bint = not held.size
        if is_old:
            held = self.old.get(key, size, mark)
        if held.size:
            append_bytes(entries, held.at, held.size)
            if is_old:
                held.at = entries.data() + entries.size() - held.size
                self._hold(key, size, mark, held)
        self.lock.unlock()
        return held.size != 0

    def keep(self, key: BytePointer, size: uint32_t, mark: uint32_t, entry: Held) -> None:
        """Most hosts are met once. So when the memo has grown, a host's token is kept only from its second search."""
        self._take_lock()
        if key[0] != GLUED or 4 * self.young.own_items.size() < GROWN_BYTES or self.met[mark % MOST_MET] == mark:
            self._hold(key, size, mark, entry)
        else:
            self.met[mark % MOST_MET] = mark
        self.lock.unlock()

    def _hold(self, key: BytePointer, size: uint32_t, mark: uint32_t, entry: Held) -> None:
        if 4 * self.young.own_items.size() + size + entry.size + 16 > self.generation_bytes:
            self.young.swap(self.old)
            self.young.clear()
        self.young.own_items.reserve(self.generation_bytes // 4)  # untouched memory is free, and growing would copy
        self.young.put(key, size, mark, entry)
