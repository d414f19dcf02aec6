cimport cython

from greekurl.text.characters cimport Letters, LettersPointer
from greekurl.text.patterns cimport Patterns


@cython.final
cdef class Endings:
    cdef Patterns backward
    cdef Letters given

    cdef Py_ssize_t stem_size(self, LettersPointer word, int shortest) noexcept
    cdef str stem(self, object word, int shortest)
