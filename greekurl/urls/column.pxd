cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libcpp.vector cimport vector

cdef enum:  # the widths that are not a string's 1, 2 or 4
    MISSING = 0
    UTF8 = 3

cdef struct Given:
    const void *first
    Py_ssize_t size
    int width


@cython.final
cdef class UrlColumn:
    cdef object owner
    cdef vector[Given] rows

    cdef int load(self, Py_ssize_t row, vector[uint32_t] *letters) except -1 nogil
