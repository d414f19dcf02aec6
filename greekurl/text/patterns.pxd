cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from greekurl.text.characters cimport Letters, LettersPointer, TextPointer

cdef enum:
    SHELVES = 0x400      # one for each Latin and Greek letter

cdef struct Run:         # in some letters
    int first, size


@cython.final
cdef class Patterns:
    cdef readonly list texts          # by shelf, and the longest first
    cdef Letters letters, given
    cdef vector[Run] runs
    cdef int firsts[SHELVES + 1]
    cdef uint32_t seconds[SHELVES]    # a bit for each letter that may come second

    cpdef bint occur_in(self, object text) except -1

    cdef inline int fitting(self, TextPointer text, Py_ssize_t size, int after) noexcept nogil:
        # The number of the longest that begins the text, or -1. With one's number as `after`, the next longest.
        cdef int number, at
        cdef TextPointer own
        if not self.seconds[text[0] % SHELVES] >> (text[1] % 32 if size > 1 else 0) & 1:
            return -1
        for number in range(max(self.firsts[text[0] % SHELVES], after + 1), self.firsts[text[0] % SHELVES + 1]):
            own, at = self.letters.data() + self.runs[number].first, self.runs[number].size
            if at <= size:
                while at and own[at - 1] == text[at - 1]:
                    at -= 1
                if not at:
                    return number
        return -1


@cython.final
cdef class Rewriter:
    cdef Patterns patterns
    cdef bint lowers
    cdef uint32_t singles[SHELVES]    # what a letter becomes whatever follows it, or 0
    cdef int widest                   # of the replacements
    cdef Letters letters, given, written
    cdef vector[Run] runs             # what stands for each pattern

    cdef void rewrite(self, LettersPointer given, LettersPointer written) noexcept
    cpdef str of(self, object text)
