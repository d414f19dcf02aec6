from libc.stdint cimport uint8_t, uint32_t

from greekurl.model.layout cimport *


cdef class Naming:
    cdef readonly str text, lang, lemma, kind
    cdef readonly str other_lemma, former_lemma
    cdef readonly bint guessed
    cdef readonly object expansion


cdef Naming named(str text, str lang, str lemma, str kind)


cdef class Vocabulary:
    cdef object model, lemma_rules
    cdef list own_words
    cdef dict remembered, expansions, rules

    cdef Naming of_edge(self, EdgePointer edge)
    cdef Naming _known(self, EdgePointer edge)
    cdef Naming _guess(self, EdgePointer edge, str written)
    cdef Naming of_greek_guess(self, EdgePointer edge, str source)
