"""A word's key: its sounds in a few Latin letters, the same in Greek and in any Greeklish."""

from functools import cache
from typing import Any

import cython
from cython.cimports.greekurl.text.characters import LettersPointer, append_text, is_alphabetic, load_text, text_of
from cython.cimports.greekurl.text.patterns import Patterns, Rewriter

from greekurl.text.letters import FOLDING
from greekurl.text.sounds import sounds

MOST_KEYS = cython.declare(cython.int, 16)


@cython.cfunc
@cython.exceptval(check=False)
def _undouble(letters: LettersPointer) -> cython.void:
    size: cython.size_t = 0
    for at in range(letters.size()):
        if not size or letters[0][at] != letters[0][size - 1] or not is_alphabetic(letters[0][at]):
            letters[0][size] = letters[0][at]
            size += 1
    letters.resize(size)


@cython.final
@cython.cclass
class KeyMaker:
    """Each `find_` leaves a key in `key`. Every thread shares it, so use that before any Python code runs."""

    def __init__(self) -> None:
        given = sounds()
        self.folding, self.greek, self.joined = FOLDING, Rewriter(given.greek), Rewriter(given.joined)
        self.likeliest = Rewriter({latin: keys[0] for latin, keys in given.latin.items() if latin.isalpha()})
        self.homophones, self.spellings = Rewriter(given.homophones), Patterns(given.latin)
        self.options = [given.latin[spelling] for spelling in self.spellings.texts]

    def _sound(self) -> None:
        """Of `draft`. A word of one letter repeated is a code, as ΑΑ and ΑΑΑ are, and keeps its length."""
        is_code: cython.bint = True
        for at in range(self.draft.size()):
            is_code &= self.draft[at] == self.draft[0]
        self.joined.rewrite(cython.address(self.draft), cython.address(self.key))
        if not is_code:
            _undouble(cython.address(self.key))

    def find_likeliest(self, word: Any) -> cython.int:
        load_text(cython.address(self.key), word)
        self.folding.rewrite(cython.address(self.key), cython.address(self.draft))
        self.likeliest.rewrite(cython.address(self.draft), cython.address(self.key))
        self.greek.rewrite(cython.address(self.key), cython.address(self.draft))
        self._sound()
        return 0

    def find_first(self, word: Any) -> cython.int:
        """Of all that it could have. Only Latin letters have several."""
        load_text(cython.address(self.draft), word)
        self.pieces.clear()
        self.given = 1
        is_number: cython.bint = True
        for letter in self.draft:
            if letter > 127:
                return self.find_likeliest(word)
            is_number &= ord("0") <= letter <= ord("9")
        if is_number:
            return self.find_likeliest(word)
        self.folding.rewrite(cython.address(self.draft), cython.address(self.key))
        piece = cython.declare(Piece)
        at: cython.size_t = 0
        while at < self.key.size():
            piece.letter, piece.choice = self.key[at], 0
            piece.spelling = self.spellings.fitting(self.key.data() + at, self.key.size() - at, -1)
            self.pieces.push_back(piece)
            at += self.spellings.runs[piece.spelling].size if piece.spelling >= 0 else 1
        return self._choose()

    def _choose(self) -> cython.int:
        self.draft.clear()
        for piece in self.pieces:
            if piece.spelling < 0:
                self.draft.push_back(piece.letter)
            else:
                append_text(cython.address(self.draft), self.options[piece.spelling][piece.choice])
        self._sound()
        return 0

    def find_next(self) -> cython.bint:
        """Whether there is one. The last doubtful letter changes first, so a word with too many keeps its likeliest start."""
        self.given += 1
        for at in range(cython.cast(cython.int, self.pieces.size()) if self.given <= MOST_KEYS else 0, 0, -1):
            piece: cython.pointer[Piece] = cython.address(self.pieces[at - 1])
            piece.choice = (piece.choice + 1) % len(self.options[piece.spelling]) if piece.spelling >= 0 else 0
            if piece.choice:
                self._choose()
                return True
        return False

    def text(self) -> str:
        return text_of(self.key.data(), self.key.size())

    def heard(self, word: Any) -> str:
        load_text(cython.address(self.key), word)
        self.folding.rewrite(cython.address(self.key), cython.address(self.draft))
        self.homophones.rewrite(cython.address(self.draft), cython.address(self.key))
        _undouble(cython.address(self.key))
        return self.text()


_keys = cython.declare(KeyMaker, None)


def the_keys() -> KeyMaker:
    """Made when it is first asked for, since the build imports this before it has written the sounds."""
    global _keys
    if _keys is None:
        _keys = KeyMaker()
    return _keys


def key_of(word: Any) -> str:
    """Of a Greek word, or of Latin letters taken at their likeliest."""
    keys: KeyMaker = the_keys()
    keys.find_likeliest(word)
    return keys.text()


def possible_keys(word: Any) -> set[str]:
    """Every key that Latin letters could have. 8 and 3 count as θ and ξ."""
    found = set()
    keys: KeyMaker = the_keys()
    keys.find_first(word)
    found.add(keys.text())
    while keys.find_next():
        found.add(keys.text())
    return found


def as_heard(word: Any) -> str:
    """A Greek word with one spelling for each vowel and no doubled letter. It is finer than a key, which joins μπ and β."""
    return the_keys().heard(word)


@cache
def _units() -> dict[str, str]:
    """By spelling before key, since cm and km share a key."""
    units = sounds().units
    return {key_of(spelling): unit for spelling, unit in units.items()} | units


def unit_key(word: Any) -> str | None:
    """The one key of a unit, however it is written."""
    return _units().get(word) or _units().get(key_of(word))
