cdef class KeywordFilter:
    cdef readonly frozenset silent, silent_in_host
    cdef frozenset _stop_words
    cdef str _form

    cdef bint is_content(self, str text, str lemma, str kind, str part) except -1
    cpdef list content_words(self, tuple words)
    cpdef str spelled(self, str text, str lemma)
