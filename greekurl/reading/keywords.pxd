cimport cython

from greekurl.reading.naming cimport Naming


@cython.final
cdef class KeywordFilter:
    cdef readonly frozenset silent, silent_in_host
    cdef frozenset _stop_words
    cdef str _form
    cdef bint _needs_lemmas

    cdef bint is_content(self, str text, str lemma, str kind, str part) except -1
    cdef object keyword_of(self, Naming naming, bint takes_other_lemma, bint in_host)
    cpdef str spelled(self, str text, str lemma)
