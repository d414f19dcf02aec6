"""A word's key: its sounds in a few Latin letters, the same in Greek and in any Greeklish."""

from functools import cache
from typing import Any

import cython
from cython.cimports.greekurl.text.characters import Letters, LettersPointer, append_text, is_alphabetic, load_text, text_of
from cython.cimports.greekurl.text.patterns import Patterns, Rewriter
from cython.cimports.libcpp.vector import vector

from greekurl.text.letters import FOLDING
from greekurl.text.sounds import sounds

MOST_KEYS = cython.declare(cython.int, 16)
Piece = cython.struct(letter=cython.uint, spelling=cython.int, choice=cython.int)  # of Latin letters; most are no spelling


@cython.cfunc
def _undoubled(letters: LettersPointer) -> str:
    size: cython.size_t = 0
    for at in range(letters.size()):
        if not size or letters[0][at] != letters[0][size - 1] or not is_alphabetic(letters[0][at]):
            letters[0][size] = letters[0][at]
            size += 1
    return text_of(letters.data(), size)


@cython.final
@cython.cclass
class _Keys:
    """Its two rows of scratch space take turns. No method lets go of the GIL."""

    folding = cython.declare(Rewriter)
    likeliest = cython.declare(Rewriter)
    greek = cython.declare(Rewriter)
    joined = cython.declare(Rewriter)
    homophones = cython.declare(Rewriter)
    spellings = cython.declare(Patterns)
    options = cython.declare(list)  # for each of the spellings
    first = cython.declare(Letters)
    second = cython.declare(Letters)

    def __init__(self) -> None:
        given = sounds()
        self.folding, self.greek, self.joined = FOLDING, Rewriter(given.greek), Rewriter(given.joined)
        self.likeliest = Rewriter({latin: keys[0] for latin, keys in given.latin.items() if latin.isalpha()})
        self.homophones, self.spellings = Rewriter(given.homophones), Patterns(given.latin)
        self.options = [given.latin[spelling] for spelling in self.spellings.texts]

    @cython.cfunc
    def _sounded(self) -> str:
        """Of `second`. A word of one letter repeated is a code, as ΑΑ and ΑΑΑ are, and keeps its length."""
        is_code: cython.bint = True
        for at in range(self.second.size()):
            is_code &= self.second[at] == self.second[0]
        self.joined.rewrite(cython.address(self.second), cython.address(self.first))
        return text_of(self.first.data(), self.first.size()) if is_code else _undoubled(cython.address(self.first))

    @cython.cfunc
    def key(self, word: Any) -> str:
        load_text(cython.address(self.first), word)
        self.folding.rewrite(cython.address(self.first), cython.address(self.second))
        self.likeliest.rewrite(cython.address(self.second), cython.address(self.first))
        self.greek.rewrite(cython.address(self.first), cython.address(self.second))
        return self._sounded()

    @cython.cfunc
    def possible(self, latin: Any) -> set[str]:
        """The readings are counted like an odometer's figures, so that a word with too many keeps its likeliest start."""
        given = cython.declare(Letters)
        pieces = cython.declare(vector[Piece])
        piece = cython.declare(Piece)
        load_text(cython.address(given), latin)
        at: cython.size_t = 0
        while at < given.size():
            piece.letter, piece.choice = given[at], 0
            piece.spelling = self.spellings.fitting(given.data() + at, given.size() - at, -1)
            pieces.push_back(piece)
            at += self.spellings.runs[piece.spelling].size if piece.spelling >= 0 else 1
        found = set()
        for _ in range(MOST_KEYS):
            self.second.clear()
            for piece in pieces:
                if piece.spelling < 0:
                    self.second.push_back(piece.letter)
                else:
                    append_text(cython.address(self.second), self.options[piece.spelling][piece.choice])
            found.add(self._sounded())
            for at in range(pieces.size(), 0, -1):
                last: cython.pointer[Piece] = cython.address(pieces[at - 1])
                last.choice = (last.choice + 1) % len(self.options[last.spelling]) if last.spelling >= 0 else 0
                if last.choice:
                    break
            else:
                break
        return found

    @cython.cfunc
    def heard(self, word: Any) -> str:
        load_text(cython.address(self.first), word)
        self.folding.rewrite(cython.address(self.first), cython.address(self.second))
        self.homophones.rewrite(cython.address(self.second), cython.address(self.first))
        return _undoubled(cython.address(self.first))


_keys = cache(_Keys)  # the build imports this before it has written the sounds


def key_of(word: Any) -> str:
    """Of a Greek word, or of Latin letters taken at their likeliest."""
    return cython.cast(_Keys, _keys()).key(word)


def possible_keys(word: Any) -> set[str]:
    """Every key that Latin letters could have. 8 and 3 count as θ and ξ."""
    keys: _Keys = _keys()
    return keys.possible(word.lower()) if word.isascii() and not word.isdigit() else {keys.key(word)}


def as_heard(word: Any) -> str:
    """A Greek word with one spelling for each vowel and no doubled letter. It is finer than a key, which joins μπ and β."""
    return cython.cast(_Keys, _keys()).heard(word)


@cache
def _units() -> dict[str, str]:
    return {key_of(spelling): unit for spelling, unit in sounds().units.items()}


def unit_key(word: Any) -> str | None:
    """The one key of a unit, however it is written."""
    return _units().get(key_of(word))
