"""Cut a phrase into tokens at separators and CamelCase humps, and tell identifiers from words."""

import re
from typing import Any

import cython

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?![0-9a-z])", re.IGNORECASE)
SHORTEST_HASH = cython.declare(cython.int, 7)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _class_of(char: cython.Py_UCS4) -> cython.int:
    """0 for a separator, 1 for a small letter, 2 for a capital, 3 for a digit."""
    if char < 128:
        return 1 if "a" <= char <= "z" else 2 if "A" <= char <= "Z" else 3 if "0" <= char <= "9" else 0
    return 2 if char.isupper() else 1 if char.isalpha() else 3 if char.isdigit() else 0


@cython.cfunc
def _is_identifier(text: str, start: cython.int, end: cython.int) -> cython.bint:
    """Hashes and session ids change between digits, small letters and capitals far more often than words do."""
    size: cython.int = end - start
    humps: cython.int = 0
    digit_runs: cython.int = 0
    unlettered_digits: cython.int = 0  # 3 and 8 stand for ξ and θ
    hexadecimal: cython.bint = True
    before: cython.int = 0
    at: cython.int
    for at in range(start, end):
        char: cython.Py_UCS4 = text[at]
        kind: cython.int = _class_of(char)
        humps += before == 1 and kind == 2
        digit_runs += kind == 3 and before != 3
        unlettered_digits += kind == 3 and char != "3" and char != "8"
        hexadecimal &= kind == 3 or "a" <= char <= "f" or "A" <= char <= "F"
        before = kind
    if size < SHORTEST_HASH:
        return False
    if hexadecimal and digit_runs >= 2:
        return True
    changes: cython.int = humps + (digit_runs if unlettered_digits else 0)
    return changes >= 3 and (4 * changes >= size or (digit_runs >= 3 and unlettered_digits >= 3 and 6 * changes >= size))


@cython.cfunc
def _add(pieces: PiecesPointer, start: cython.int, end: cython.int, kind: cython.int) -> cython.void:
    piece = cython.declare(Piece)
    piece.start, piece.end, piece.kind = start, end, kind
    pieces.push_back(piece)


@cython.cfunc
@cython.boundscheck(False)
@cython.wraparound(False)
def find_pieces(text: str, known: Any, pieces: PiecesPointer) -> cython.void:
    """`known` holds the words that CamelCase must not cut, such as youtube."""
    size: cython.int = len(text)
    end: cython.int = 0
    at: cython.int
    pieces.clear()
    while end < size:
        start: cython.int = end
        seen: cython.int = 0  # a bit for each class
        while end < size:
            kind: cython.int = _class_of(text[end])
            if not kind:
                break
            seen |= 1 << kind
            end += 1
        if end == start:
            end += 1
        elif seen & 8 and end - start == 8 and _UUID.match(text, start):
            end = start + 36
            _add(pieces, start, end, IDENTIFIER_PIECE)
        elif seen == 8:
            _add(pieces, start, end, DIGITS_PIECE)
        elif seen & (seen - 1) and _is_identifier(text, start, end):
            _add(pieces, start, end, IDENTIFIER_PIECE)
        else:
            if seen & 2 and seen & 4 and text[start:end].lower() not in known:
                for at in range(start + 1, end):
                    if _class_of(text[at]) == 2 and _class_of(text[at - 1]) == 1:
                        _add(pieces, start, at, LETTERS_PIECE)
                        start = at
            _add(pieces, start, end, LETTERS_PIECE)
