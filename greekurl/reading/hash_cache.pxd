cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from greekurl.model.machine cimport greekurl_prefetch

cdef struct Slot:
    uint64_t digest    # 0 if it is free
    void *item

ctypedef Slot *SlotPointer


@cython.final
cdef class HashCache:
    cdef list items
    cdef vector[Slot] slots

    cdef object put(self, uint64_t digest, object item)
    cdef int clear(self) except -1

    cdef inline SlotPointer first_slot(self, uint64_t digest) noexcept:
        return &self.slots[digest >> 32 & self.slots.size() - 1]

    cdef inline SlotPointer slot(self, uint64_t digest) noexcept:
        # The digest's own, or the free one that it would take.
        cdef SlotPointer slot = self.first_slot(digest)
        while slot.digest and slot.digest != digest | 1:
            slot = self.slots.data() if slot == &self.slots.back() else slot + 1
        return slot

    cdef inline void prefetch(self, uint64_t later, uint64_t sooner) noexcept:
        # One's slot, and the object of one whose slot was prefetched a while ago.
        greekurl_prefetch(self.first_slot(later))
        greekurl_prefetch(self.first_slot(sooner).item)
        greekurl_prefetch(<const void *>(<size_t>self.first_slot(sooner).item + 64))

    cdef inline object get(self, uint64_t digest):
        cdef SlotPointer slot = self.slot(digest)
        return <object>slot.item if slot.digest else None
