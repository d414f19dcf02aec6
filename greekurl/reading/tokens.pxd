from libcpp.vector cimport vector


cdef struct Piece:
    int start
    int end
    int kind

cdef enum:
    LETTERS_PIECE = 0
    DIGITS_PIECE = 1
    IDENTIFIER_PIECE = 2

ctypedef vector[Piece] *PiecesPointer

cdef void find_pieces(str text, object known, PiecesPointer pieces)
