cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.text.characters cimport TextPointer
from greekurl.text.sheet cimport Sheet, Span

cdef enum:
    ESCAPED_BYTE = 0x200000   # added to a byte, which puts it past every character
    STRAY_BYTE = 0xDC00       # added to one that is no part of a character, as in Python's surrogateescape


cdef (uint32_t, int) utf8_character(const uint8_t *first, Py_ssize_t size) noexcept nogil


@cython.final
cdef class Decoder:
    cdef vector[uint32_t] letters
    cdef vector[Span] spans

    cdef int add(self, Sheet sheet, int part, TextPointer text, int size, int origin) except -1 nogil
    cdef int add_label(self, Sheet sheet, TextPointer text, int size, int origin) except -1 nogil
    cdef void _unescape(self, TextPointer text, int size, int origin) noexcept nogil
    cdef (uint32_t, int) _utf8_at(self, int at) noexcept nogil
    cdef bint _is_utf8(self) noexcept nogil
    cdef void _merge(self, int place, uint32_t character, int at, int count) noexcept nogil
    cdef void _decode_bytes(self) noexcept nogil
    cdef void _reread(self) noexcept nogil
