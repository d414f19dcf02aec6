cimport cython
from libc.stdint cimport uint8_t, uint32_t

from greekurl.model.lexicon cimport Lexicon


@cython.final
@cython.no_gc
cdef class Naming:
    cdef readonly str text, lang, kind
    cdef readonly object expansion
    cdef str form, usual_lemma
    cdef Lexicon lexicon          # None if `form` is its one lemma
    cdef uint32_t row
    cdef readonly bint guessed

    # Kept for the keyword filter. A use is a bit for each choice of lemma, in a host or elsewhere.
    cdef uint8_t uses_judged, uses_as_keyword
    cdef str keyword, other_keyword

    cdef str lemma_in_use(self, bint takes_other)


cdef Naming named(str text, str lang, str form, str kind)
