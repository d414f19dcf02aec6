cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from greekurl.model.layout cimport *
from greekurl.model.sound_keys cimport VARIANTS, Heard
from greekurl.text.keys cimport BytePointer

cdef struct Lookup:      # the words or stems that have some letters
    Heard heard
    uint32_t node, head
    uint32_t next        # the link of the next word with those sounds, or 0
    uint32_t record      # of the last word found,
    float cost           # and its cost
    float least          # of the node
    bint latin

ctypedef Lookup *LookupPointer


@cython.final
cdef class Words:
    cdef object buffers
    cdef Cells cells, records, patterns
    cdef uint32_t roots[2]

    cdef void look_up(self, LookupPointer lookup, bint latin, BytePointer letters, int length) noexcept nogil
    cdef bint _has_pattern(self, LookupPointer lookup, uint32_t pattern) noexcept nogil
    cdef bint find_next(self, LookupPointer lookup) noexcept nogil
    cdef bint has_key(self, bint latin, BytePointer letters, int length) noexcept nogil
    cdef float stem_cost(self, BytePointer letters, int length) noexcept nogil
    cdef int write(self, BytePointer sounds, int count, uint32_t *pattern, BytePointer letters) noexcept nogil

    cdef inline WordRecord record(self, uint32_t index) noexcept nogil:
        cdef WordRecord record
        if (index + 1) * (sizeof(WordRecord) // 4) <= self.records.size:
            memcpy(&record, self.records.at + index * (sizeof(WordRecord) // 4), sizeof(WordRecord))
        else:
            memset(&record, 0, sizeof(WordRecord))
        return record

    cdef inline void expect_record(self, uint32_t index) noexcept nogil:
        expect_cell(self.records, index * (sizeof(WordRecord) // 4))
        expect_cell(self.records, (index + 1) * (sizeof(WordRecord) // 4) - 1)


cdef Cells mapped(object buffer, list keeper) except *


cdef inline int next_choice(Cells patterns, uint32_t *pattern, bint is_varied) noexcept nogil:
    # Only a sound that has variants takes one.
    cdef int choice = (<BytePointer>patterns.at)[pattern[0]] if pattern[0] < 4 * patterns.size else VARIANTS
    pattern[0] += is_varied & (choice < VARIANTS)
    return choice & (VARIANTS - 1) & -<int>is_varied
