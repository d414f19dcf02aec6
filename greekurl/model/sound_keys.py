"""How a Greek word is filed: under its *sounds*, with a *pattern* that says which letters write them.

A pattern has a choice of variant for each sound that has several, from the word's end backward, and stops after the last that is
not the first variant. So the forms of a paradigm that differ only in their stems' plain letters have the same patterns.
"""

import re

import cython
from cython.cimports.greekurl.text.keys import LETTERS, LONGEST_KEY, BytePointer
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memset

from greekurl.text.keys import key_numbers

# Stored models depend on this order.
_VARIED = "ι η υ ει οι ϊ ϋ υι, ο ω, ε αι, γκ γγ, β ββ, κ κκ, λ λλ, μ μμ, ν νν, π ππ, ρ ρρ, σ σσ, τ ττ"
SOUNDS = [each.split() for each in _VARIED.split(",")] + [[each] for each in "ου αυ ευ μπ ντ τσ τζ α γ δ ζ θ ξ φ χ ψ".split()]
_VARIANT = re.compile("|".join(sorted([variant for variants in SOUNDS for variant in variants], key=len, reverse=True)))

memset(CODES, 255, cython.sizeof(CODES))
for _sound, _variants in enumerate(SOUNDS):
    for _choice, _variant in enumerate(_variants):
        _first, _second = [*key_numbers(_variant), LETTERS][:2]
        CODES[_first][_second], WRITTEN[_sound * VARIANTS + _choice] = _sound * VARIANTS + _choice, [_first, _second]


def hear(letters: BytePointer, length: cython.int, heard: cython.pointer[Heard]) -> cython.bint:
    """Digraphs are taken whole from the left. False if the word is too long to file."""
    choices = cython.declare(uint8_t[64])
    varied: cython.int = 0
    at: cython.int = 0
    heard.count = 0
    while at < length <= LONGEST_KEY:
        codes: BytePointer = CODES[letters[at] % LETTERS]
        both: cython.int = codes[letters[at + 1] % LETTERS] if at + 1 < length else 255
        code: cython.int = codes[LETTERS] if both == 255 else both
        heard.sounds[heard.count], choices[varied] = code // VARIANTS, code % VARIANTS
        varied += (code < VARIED_SOUNDS * VARIANTS) & ((varied | code % VARIANTS) != 0)
        heard.count, at = heard.count + 1, at + 1 + (both != 255)
    for at in range(varied):
        heard.pattern[at] = choices[varied - 1 - at]
    heard.pattern[varied] = VARIANTS
    return length <= LONGEST_KEY


def write_sound(sound: cython.int, choice: cython.int, letters: BytePointer) -> cython.int:
    """There must be room for two letters. Gives how many it has."""
    written: BytePointer = WRITTEN[(sound * VARIANTS + choice) & 255]
    letters[0], letters[1] = written[0], written[1]
    return 1 + (written[1] < LETTERS)


def filed(key: str) -> tuple[bytes, bytes]:
    """A trie key's sounds and its pattern, with the pattern's end. A Latin word's sounds are its letters."""
    numbers: bytes = key_numbers(key)[:LONGEST_KEY]
    if key.isascii():
        return numbers, b""
    heard = cython.declare(Heard)
    hear(numbers, len(numbers), cython.address(heard))
    size: cython.int = 0
    while heard.pattern[size] != VARIANTS:
        size += 1
    return heard.sounds[: heard.count], heard.pattern[: size + 1]


def variants_in(key: str) -> list[str]:
    return _VARIANT.findall(key)
