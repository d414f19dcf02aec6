cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from greekurl.classifying.clues cimport Clue
from greekurl.classifying.table cimport CategoryTable
from greekurl.reading.keywords cimport KeywordFilter
from greekurl.text.characters cimport Letters, LettersPointer, TextPointer

cdef struct Feature:
    uint32_t row
    float value


@cython.final
cdef class Features:
    cdef CategoryTable table
    cdef KeywordFilter filter
    cdef Letters word, lemma
    cdef vector[Feature] found    # those of the last clue that the table has
    cdef list named               # all of them, while `of` asks

    cdef uint32_t _entry(self, uint32_t before, TextPointer letters, Py_ssize_t size, uint32_t after) noexcept
    cdef uint32_t _stem_entry(self, LettersPointer word) noexcept
    cdef uint32_t _part_entry(self) noexcept
    cdef uint32_t _head_entry(self) noexcept
    cdef int _note(self, uint32_t before, TextPointer letters, Py_ssize_t size, uint32_t after, float value) except -1
    cdef int _note_groups(self, uint32_t entry) except -1
    cdef int find(self, Clue clue) except -1
