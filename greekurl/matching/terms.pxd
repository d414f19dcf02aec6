cimport cython
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from greekurl.reading.batch cimport Batch
from greekurl.reading.marked cimport Marked

cpdef enum:  # a term's kind is some of these bits
    WORD = 1
    LITTLE = 2
    NUMBER = 4
    QUANTITY = 8
    CODE = 16
    VARIANT = 32     # it makes another product of the same one: a colour, a model's letter, χωρίς
    NEGATION = 64
    IS_PLACE = 128
    IS_VERB = 256
    IS_KNOWN = 512
    IS_LATIN = 1024
    SIZE = 12        # a number or a quantity

cdef struct Span:    # one token's picks
    uint64_t mark
    int job, first, end


@cython.final
@cython.no_gc
cdef class Term:
    cdef readonly object unit
    cdef readonly int kind
    cdef bint is_ascii, is_boilerplate, is_long     # the last, if it has more than one letter
    cdef Py_hash_t text_mark, key_mark, lemma_mark  # these let terms be compared without reading their strings
    cdef vector[Py_hash_t] key_marks                # in the order of the keys
    cdef readonly str text, greek, key, lemma
    cdef readonly frozenset keys
    cdef readonly tuple parts


@cython.final
cdef class Termer:
    cdef readonly object engine
    cdef object _lists, _analyse, _contrasts, _word, _number, _quantity
    cdef Marked _tokens

    cdef object _of_token(self, Batch batch, Span span)
    cdef int _add(self, list terms, Term term) except -1
    cdef list _of_batch(self, Batch batch, object ends)
