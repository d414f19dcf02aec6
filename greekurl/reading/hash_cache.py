"""Objects filed under 64-bit hashes, wide enough to stand for what they were made from. Asking makes no object."""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.libcpp.vector import vector

FEWEST_SLOTS = 1024


@cython.final
@cython.cclass
class HashCache:
    def __init__(self) -> None:
        self.items = []
        self.slots.resize(FEWEST_SLOTS)

    def put(self, digest: uint64_t, item: Any) -> Any:
        self.items.append(item)
        if 2 * len(self.items) > cython.cast(cython.Py_ssize_t, self.slots.size()):
            before = cython.declare(vector[Slot])
            before.swap(self.slots)
            self.slots.resize(4 * before.size())
            for held in before:
                if held.digest:
                    self.slot(held.digest)[0] = held
        slot: SlotPointer = self.slot(digest)
        slot.digest, slot.item = digest | 1, cython.cast(cython.p_void, item)
        return item

    def clear(self) -> cython.int:
        memset(self.slots.data(), 0, self.slots.size() * cython.sizeof(Slot))
        self.items = []
        return 0
