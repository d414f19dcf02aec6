"""Cut a phrase into tokens at separators and CamelCase humps, and tell identifiers from words."""

import cython
from cython.cimports.greekurl.model.layout import (
    BRAND,
    IDENTIFIER,
    LATIN_GUESS,
    LONGEST_WORD,
    NUMBER,
)
from cython.cimports.greekurl.model.words import Lookup, Words
from cython.cimports.greekurl.text.characters import TextPointer, is_alphabetic, is_capital
from cython.cimports.greekurl.text.keys import LETTERS, NO_SYMBOL, symbol_of
from cython.cimports.libc.stdint import uint8_t, uint32_t

SHORTEST_HASH = cython.declare(cython.int, 7)
UUID_SIZE = cython.declare(cython.int, 36)
RAREST_JOINED = cython.declare(cython.float, 15.0)  # of the Latin words that a hump may not cut
_ASCII_CLASSES = cython.declare(
    uint8_t[128],
    [SMALL if each.islower() else CAPITAL if each.isupper() else DIGIT * each.isdigit() for each in map(chr, range(128))],
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _class_of(character: cython.Py_UCS4) -> cython.int:
    if character < 128:
        return _ASCII_CLASSES[cython.cast(uint32_t, character)]
    if symbol_of(character) == NO_SYMBOL:
        return OTHER_SCRIPT * is_alphabetic(character)
    return CAPITAL if is_capital(character) else SMALL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_hexadecimal(character: cython.Py_UCS4) -> cython.bint:
    return "0" <= character <= "9" or "a" <= character <= "f" or "A" <= character <= "F"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_uuid(text: TextPointer, size: cython.int) -> cython.bint:
    if size < UUID_SIZE or (size > UUID_SIZE and _class_of(text[UUID_SIZE])):
        return False
    for at in range(UUID_SIZE):  # noqa: SIM110 - only a plain loop compiles to C
        if not (text[at] == ord("-") if at in (8, 13, 18, 23) else _is_hexadecimal(text[at])):
            return False
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_identifier(text: TextPointer, size: cython.int) -> cython.bint:
    """Hashes and session ids change between digits, small letters and capitals far more often than words do."""
    humps: cython.int = 0
    vowels: cython.int = 0
    digit_runs: cython.int = 0
    unlettered_digits: cython.int = 0  # 3 and 8 stand for ξ and θ
    hexadecimal: cython.bint = True
    before: cython.int = SEPARATOR
    for at in range(size):
        character: cython.Py_UCS4 = text[at]
        kind: cython.int = _class_of(character)
        humps += before == SMALL and kind == CAPITAL
        vowels += character in "aeiouyAEIOU" or character > 127
        digit_runs += kind == DIGIT and before != DIGIT
        unlettered_digits += kind == DIGIT and character not in "38"
        hexadecimal &= _is_hexadecimal(character)
        before = kind
    if size < SHORTEST_HASH or (not digit_runs and 3 * vowels >= size):
        return False
    if hexadecimal and digit_runs >= 2:
        return True
    changes: cython.int = humps + (digit_runs if unlettered_digits else 0)
    return changes >= 3 and (4 * changes >= size or (digit_runs >= 3 and unlettered_digits >= 3 and 6 * changes >= size))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add(pieces: PiecesPointer, start: cython.int, end: cython.int, kind: cython.int) -> cython.void:
    piece = cython.declare(Piece)
    piece.start, piece.end, piece.kind = start, end, kind
    pieces.push_back(piece)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_one_word(text: TextPointer, size: cython.int, words: Words, only_brands: cython.bint) -> cython.bint:
    """Whether humps lie inside one Latin word, as in YouTube and iPhone."""
    letters = cython.declare(uint8_t[32])
    if size > LONGEST_WORD:
        return False
    for at in range(size):
        letters[at] = symbol_of(text[at])
        if letters[at] >= LETTERS:
            return False
    found = cython.declare(Lookup)
    words.look_up(cython.address(found), True, letters, size)
    if not words.find_next(cython.address(found)):
        return False
    return words.record(found.record).traits & BRAND or (not only_brands and found.cost <= RAREST_JOINED)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_one_capital(first: cython.Py_UCS4, second: cython.Py_UCS4) -> cython.bint:
    """Θ, Χ, Ψ and Ξ, as some shops write them: THermostatis."""
    return (second == "H" and first in "TC") or (second == "S" and first in "PK")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _next_hump(text: TextPointer, start: cython.int, end: cython.int) -> cython.int:
    """oKairos and OKairos part before the K, but DVDs stays whole. Digits part from a word with a capital."""
    for at in range(start + 1, end):
        before, here = _class_of(text[at - 1]), _class_of(text[at])
        opens_word: cython.bint = here == CAPITAL and at + 1 < end and _class_of(text[at + 1]) == SMALL
        if opens_word and at == start + 1 and _is_one_capital(text[start], text[at]):
            continue
        if (before == SMALL and here == CAPITAL) or (opens_word and (at + 2 < end or text[at + 1] != ord("s"))):
            return at
        if before == SMALL and here == DIGIT and text[at] != ord("3") and text[at] != ord("8"):
            return at
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_humps(text: TextPointer, start: cython.int, end: cython.int, words: Words, pieces: PiecesPointer) -> cython.void:
    while start < end:
        stop: cython.int = _next_hump(text, start, end)
        if stop < end:
            further: cython.int = _next_hump(text, stop, end)
            is_likely: cython.bint = _class_of(text[start]) == SMALL or (
                further == end and not (start and _class_of(text[start - 1]))
            )
            if _is_one_word(text + start, further - start, words, not is_likely):
                stop = further
        is_number: cython.bint = True
        for at in range(start, stop):
            is_number &= _class_of(text[at]) == DIGIT
        _add(pieces, start, stop, NUMBER if is_number else cython.cast(cython.int, LETTERS_PIECE))
        start = stop


def find_pieces(text: TextPointer, size: cython.int, words: Words, pieces: PiecesPointer) -> None:
    end: cython.int = 0
    pieces.clear()
    while end < size:
        start: cython.int = end
        is_other: cython.bint = _class_of(text[start]) == OTHER_SCRIPT
        seen: cython.int = 0  # a bit for each class
        while end < size:
            if cython.cast(uint32_t, text[end] - ord("a")) < LETTERS and not is_other:  # as most are
                seen, end = seen | 1 << SMALL, end + 1
                continue
            kind: cython.int = _class_of(text[end])
            if kind == SEPARATOR or (kind == OTHER_SCRIPT) != is_other:
                break
            seen |= 1 << kind
            end += 1
        if end == start:
            end += 1
        elif is_other:
            _add(pieces, start, end, LATIN_GUESS)
        elif end - start == 8 and seen & 1 << DIGIT and _is_uuid(text + start, size - start):
            end = start + UUID_SIZE
            _add(pieces, start, end, IDENTIFIER)
        elif seen == 1 << DIGIT:
            _add(pieces, start, end, NUMBER)
        elif seen & (seen - 1) and _is_identifier(text + start, end - start):
            _add(pieces, start, end, IDENTIFIER)
        elif seen & 1 << SMALL and seen & 1 << CAPITAL:
            _add_humps(text, start, end, words, pieces)
        else:
            _add(pieces, start, end, LETTERS_PIECE)
