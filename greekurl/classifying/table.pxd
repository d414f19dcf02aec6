cimport cython
from libc.stdint cimport uint32_t, uint64_t

from greekurl.model.layout cimport Cells, cell, expect_cell
from greekurl.text.characters cimport FIRST_MARK, Letters, mixed

cdef enum:  # what a key is
    FEATURE = 1      # its number is its row
    ENTRY = 2        # of the vocabulary; its number is its place in `memberships`
    OPENER = 3       # the first words of a phrase
    BEGINNING = 4    # the first letters of a longer stem

cdef enum:
    BEGINNING_SIZE = 4
    NUMBER_BITS = 24
    MOST_PROBES = 256


cdef inline uint64_t mark_for(int kind) noexcept nogil:
    # A key's letters are mixed into this.
    return mixed(FIRST_MARK, kind)


@cython.final
cdef class CategoryTable:
    cdef readonly list categories, bias, groups
    cdef readonly dict parts, name_parts
    cdef readonly double threshold
    cdef object facts, sections
    cdef Cells slots, memberships, rows
    cdef uint32_t width
    cdef Letters given

    cdef uint32_t number_of(self, int kind, object key) except? 0

    cdef inline void expect(self, uint64_t mark) noexcept nogil:
        expect_cell(self.slots, 2 * mark & self.slots.size - 1)

    cdef inline uint32_t number(self, uint64_t mark) noexcept nogil:
        # 0 if it has no such key. A slot is two cells: the mark's highest 40 bits, then the number.
        cdef uint32_t probe, slot, second
        for probe in range(MOST_PROBES):
            slot = 2 * (mark + probe) & self.slots.size - 1
            second = cell(self.slots, slot + 1)
            if not second or (cell(self.slots, slot) == mark >> 32 and not (second ^ <uint32_t>mark) >> NUMBER_BITS):
                return second & ((1u << NUMBER_BITS) - 1)
        return 0

    cdef inline const float *row(self, uint32_t number) noexcept nogil:
        # A weight for each category. Row 0 is all zeros.
        return <const float *>self.rows.at + (number * self.width if (number + <uint64_t>1) * self.width <= self.rows.size else 0)
