cimport cython
from libcpp.vector cimport vector

from greekurl.text.characters cimport TextPointer
from greekurl.text.sheet cimport Passage, Sheet, Span
from greekurl.urls.escapes cimport Decoder
from greekurl.urls.names cimport Names
from greekurl.urls.suffixes cimport Suffixes


@cython.final
cdef class Anatomy:
    cdef Suffixes suffixes
    cdef Decoder decoder
    cdef Names extensions, server_labels, languages, regions, greek, boilerplate, tracking
    cdef Names wrapper_labels, wrapper_parameters

    # Of the last URL.
    cdef Sheet sheet               # set by the caller
    cdef TextPointer url
    cdef Span scheme, extension
    cdef Span address              # an IP address in place of labels
    cdef vector[Passage] labels
    cdef int suffix_length
    cdef bint says_greek, may_wrap

    cdef int take_apart(self, TextPointer url, int end) except -1 nogil
    cdef float greek_odds(self) noexcept nogil
    cdef int _extension_start(self, int start, int end) noexcept nogil
    cdef bint _is_file(self, int start, int end, bint has_path) noexcept nogil
    cdef int _add_host(self, int start, int end) except -1 nogil
    cdef int _add_labels(self, int start, int end) except -1 nogil
    cdef bint _is_locale(self, TextPointer name, int size) noexcept nogil
    cdef bint _has_words(self, TextPointer text, int size) noexcept nogil
    cdef int _add_path(self, int start, int end) except -1 nogil
    cdef bint is_tracking(self, TextPointer name, int size) noexcept nogil
    cdef int _add_parameters(self, int part, int start, int end) except -1 nogil
