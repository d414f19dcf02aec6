from libcpp.vector cimport vector

from greekurl.model.words cimport Words
from greekurl.text.characters cimport TextPointer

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

cdef void find_pieces(TextPointer text, int size, Words words, PiecesPointer pieces) noexcept nogil
