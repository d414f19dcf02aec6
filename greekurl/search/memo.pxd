cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libcpp.mutex cimport mutex
from libcpp.vector cimport vector

from greekurl.model.layout cimport *
from greekurl.text.keys cimport BytePointer, BytesPointer

cdef enum:
    MOST_MET = 16384

cdef struct Held:    # an entry somewhere in memory; its size is 0 if there is none
    BytePointer at
    uint32_t size


@cython.final
cdef class Table:
    cdef object buffers
    cdef Cells slots, items
    cdef vector[uint32_t] own_slots, own_items
    cdef uint32_t count

    cdef Held get(self, BytePointer key, uint32_t size, uint32_t mark) noexcept nogil
    cdef void _point(self, uint32_t mark, uint32_t item) noexcept nogil
    cdef void put(self, BytePointer key, uint32_t size, uint32_t mark, Held entry) noexcept nogil
    cdef void swap(self, Table other) noexcept nogil
    cdef void clear(self) noexcept nogil

    cdef inline void expect_slot(self, uint32_t mark) noexcept nogil:
        expect_cell(self.slots, 2 * mark & self.slots.size - 1)

    cdef inline void expect_item(self, uint32_t mark) noexcept nogil:
        cdef uint32_t slot = 2 * mark & self.slots.size - 1
        slot += 2 * (cell(self.slots, slot) != mark)
        expect_cell(self.items, cell(self.slots, slot + 1))


@cython.final
cdef class Memo:
    cdef Table seed, young, old
    cdef size_t generation_bytes
    cdef mutex lock
    cdef uint32_t met[MOST_MET]      # the marks of hosts' tokens that were searched lately

    cdef void _take_lock(self) noexcept nogil
    cdef bint recall(self, BytePointer key, uint32_t size, uint32_t mark, BytesPointer entries) noexcept nogil
    cdef void keep(self, BytePointer key, uint32_t size, uint32_t mark, Held entry) noexcept nogil
    cdef void _hold(self, BytePointer key, uint32_t size, uint32_t mark, Held entry) noexcept nogil
