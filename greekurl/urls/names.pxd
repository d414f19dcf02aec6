cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from greekurl.text.characters cimport FIRST_HASH, TextPointer, lowered, mixed


cdef inline uint64_t before(uint64_t mark, TextPointer text, int size) noexcept nogil:
    # The hash of some text in lower case, followed by the name that `mark` stands for.
    while size:
        size -= 1
        mark = mixed(mark, lowered(text[size]))
    return mark


@cython.final
cdef class Names:
    cdef vector[uint64_t] marks
    cdef int longest

    cdef bint has_prefix_of(self, TextPointer text, int size) noexcept nogil

    cdef inline size_t place(self, uint64_t mark) noexcept nogil:
        cdef size_t at = mark >> 32 & self.marks.size() - 1
        while self.marks[at] and self.marks[at] != mark:
            at = at + 1 & self.marks.size() - 1
        return at

    cdef inline bint holds(self, uint64_t mark) noexcept nogil:
        return self.marks[self.place(mark)] != 0

    cdef inline bint has(self, TextPointer text, int size) noexcept nogil:
        return size <= self.longest and self.holds(before(FIRST_HASH, text, size))
