from libc.stdint cimport uint8_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Words

cdef extern from "Python.h":
    # Look-ups in constant tables, which need no GIL.
    bint is_capital "Py_UNICODE_ISUPPER"(Py_UCS4 character) noexcept nogil
    bint is_alphabetic "Py_UNICODE_ISALPHA"(Py_UCS4 character) noexcept nogil

cdef struct Piece:
    int start
    int end
    int kind     # LETTERS_PIECE, or the kind of its one edge

cdef enum:
    LETTERS_PIECE = -1

cdef enum:  # a character's class
    SEPARATOR = 0
    SMALL = 1
    CAPITAL = 2
    DIGIT = 3
    OTHER_SCRIPT = 4

ctypedef vector[Piece] *PiecesPointer
ctypedef uint32_t *TextPointer

cdef void find_pieces(TextPointer text, int size, Words words, PiecesPointer pieces) noexcept nogil
