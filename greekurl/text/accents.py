"""Put the accent on a word that is in no lexicon, by analogy with words that end as it does."""

from collections.abc import Mapping
from typing import Any

import cython
from cython.cimports.greekurl.text.characters import FIRST_HASH, mixed
from cython.cimports.libc.stdint import uint32_t, uint64_t

from greekurl.text.keys import with_accent
from greekurl.text.letters import final_sigma, is_glide, vowel_ends

LONGEST_SUFFIX = 9
USUAL_SYLLABLE = 2  # counted from the end
_SYLLABLE = cython.declare(uint32_t, 7)  # the bits of a cell that hold one. The others mark a suffix
_MOST_PROBES = cython.declare(uint32_t, 256)


def stressed(key: str, syllable: int) -> str:
    """Spell a trie key as a word, with its accent on a syllable counted from the end, if it needs one."""
    vowels = vowel_ends(key)
    if len(vowels) < 2 or (len(vowels) == 2 and is_glide(key)):
        return final_sigma(key)
    return with_accent(key, vowels[len(vowels) - min(syllable, len(vowels))])


@cython.cfunc
@cython.exceptval(check=False)
def _place(cells: cython.const[uint32_t][::1], digest: uint64_t) -> uint32_t:
    """A suffix's own, or the free one that it would take."""
    size: uint64_t = cells.shape[0]
    place: uint32_t = (digest >> 32) * size >> 32
    for _ in range(_MOST_PROBES):
        if not cells[place] or cells[place] | _SYLLABLE == cython.cast(uint32_t, digest) | _SYLLABLE:
            break
        place = (place + 1) % size
    return place


def packed_accents(syllables: Mapping[str, int]) -> bytes:
    """An open-addressed table of each suffix's stressed syllable, by the hash of its letters from the last."""
    cells: uint32_t[::1] = memoryview(packed := bytearray(4 * (3 * len(syllables) // 2 + 1))).cast("I")
    suffix: str
    for suffix, syllable in sorted(syllables.items()):
        digest: uint64_t = FIRST_HASH
        for letter in reversed(suffix):
            digest = mixed(digest, ord(letter))
        cells[_place(cells, digest)] = cython.cast(uint32_t, digest) & ~_SYLLABLE | syllable
    return bytes(packed)


@cython.final
@cython.cclass
class Accents:
    _cells: cython.const[uint32_t][::1]

    def __init__(self, packed: Any) -> None:
        self._cells = memoryview(packed)[: len(packed) // 4 * 4].cast("I") if len(packed) >= 4 else memoryview(bytes(4)).cast("I")

    def guess(self, key: str) -> str:
        """A trie key as a word, stressed as its longest listed suffix is."""
        digest: uint64_t = FIRST_HASH
        syllable: uint32_t = 0
        for letter in reversed(key[-LONGEST_SUFFIX:]):
            digest = mixed(digest, ord(letter))
            syllable = self._cells[_place(self._cells, digest)] & _SYLLABLE or syllable
        return stressed(key, syllable or USUAL_SYLLABLE)
