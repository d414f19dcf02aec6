"""Letters as the small numbers that the compiled code works in, and back to words."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.libc.stdint import uint32_t

from greekurl.text.letters import ACCENTED, GREEK_LETTERS, LATIN_LETTERS, SYMBOLS, UNACCENTED, final_sigma, fold
from greekurl.text.patterns import Rewriter

_LATIN = cython.declare(uint32_t[LETTERS], [ord(each) for each in LATIN_LETTERS])
_GREEK = cython.declare(uint32_t[LETTERS], [ord(each) for each in GREEK_LETTERS])
_STRESS = str.maketrans(UNACCENTED, ACCENTED)
_STRESSED = cython.declare(uint32_t[LETTERS], [ord(each) for each in GREEK_LETTERS.translate(_STRESS)])
_NUMBERS = Rewriter({letter: chr(number) for letters in (LATIN_LETTERS, GREEK_LETTERS) for number, letter in enumerate(letters)})


def _symbol(small: str) -> int:
    if fold(small) not in set(SYMBOLS):
        return NO_SYMBOL
    return SYMBOLS.index(fold(small)) | (ACCENT_BIT if small in ACCENTED else 0)


SYMBOL_OF = [_symbol(chr(code).lower()) for code in range(0x400)]


def spelled(letters: BytePointer, length: cython.int, accent: cython.int, latin: cython.bint) -> str:
    """A key's word. `accent` is the index of the stressed letter, after which ι and υ need no dots to be sounded apart."""
    text = cython.declare(uint32_t[64])
    length = min(length, LONGEST_KEY)
    alphabet: cython.pointer[uint32_t] = cython.address(_LATIN[0]) if latin else cython.address(_GREEK[0])
    for at in range(length):
        text[at] = alphabet[letters[at] if letters[at] < LETTERS else 0]
    if not latin and 0 <= accent < length:
        vowel: cython.Py_UCS4 = text[accent]
        following: cython.Py_UCS4 = text[accent + 1] if accent + 1 < length else 0
        text[accent] = _STRESSED[letters[accent] % LETTERS]
        if following in "ϊϋ" and vowel in "αεου":
            text[accent + 1] = ord("ι") if following == "ϊ" else ord("υ")
    if length > 0 and text[length - 1] == ord("σ"):
        text[length - 1] = ord("ς")
    return PyUnicode_FromKindAndData(4, text, length)


def key_numbers(key: str) -> bytes:
    """Each letter's position in its alphabet."""
    return _NUMBERS.of(key).encode("latin-1")


def with_accent(key: str, index: int) -> str:
    """Spell a Greek trie key with its accent on one letter, or on none if `index` is -1."""
    numbers: bytes = key_numbers(key)
    return spelled(numbers, len(numbers), index, False)


def symbols_of(token: str) -> bytes:
    return bytes([symbol_of(character) for character in token])


def token_of(symbols: bytes) -> str:
    """Some symbols as lower-case text."""
    letters = [SYMBOLS[(symbol & ~ACCENT_BIT) % SYMBOL_COUNT] for symbol in symbols]
    stressed = [letter.translate(_STRESS) if symbols[at] & ACCENT_BIT else letter for at, letter in enumerate(letters)]
    return final_sigma("".join(stressed))
