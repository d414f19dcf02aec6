cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from greekurl.model.layout cimport *
from greekurl.reading.naming cimport LemmaChanges, Naming
from greekurl.text.sheet cimport TextPointer

cdef struct Slot:
    uint64_t mark    # 0 if it is free
    void *naming

ctypedef Slot *SlotPointer


cdef uint64_t mark_of(EdgePointer edge) noexcept nogil


@cython.final
cdef class Vocabulary:
    cdef object coiner
    cdef LemmaChanges changes
    cdef list own_words, namings
    cdef dict expansions, tokens
    cdef vector[Slot] slots
    cdef int load

    cdef int tidy(self) except -1
    cdef Naming _remember(self, uint64_t mark, Naming naming)
    cdef Naming of_edge(self, EdgePointer edge)
    cdef Naming of_marked(self, EdgePointer edge, uint64_t mark)
    cdef Naming of_source(self, EdgePointer edge, uint64_t mark, TextPointer letters)
    cdef Naming _known(self, EdgePointer edge)
    cdef Naming _guess(self, EdgePointer edge, str written)

    cdef inline SlotPointer first_slot(self, uint64_t mark) noexcept:
        return &self.slots[mark >> 32 & self.slots.size() - 1]

    cdef inline SlotPointer slot(self, uint64_t mark) noexcept:
        # The mark's own, or the free one that it would take.
        cdef SlotPointer slot = self.first_slot(mark)
        while slot.mark and slot.mark != mark:
            slot = self.slots.data() if slot == &self.slots.back() else slot + 1
        return slot
