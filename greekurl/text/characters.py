"""What Python code may ask of `characters.pxd`."""

from typing import Any

import cython


def is_normal_text(text: Any) -> bool:
    letters = cython.declare(Letters)
    load_text(cython.address(letters), text)
    return is_normal(letters.data(), letters.size())


def vowel_ends(word: Any) -> list[int]:
    """For each written syllable of a lower-case word, the index of the letter that would carry its accent."""
    letters = cython.declare(Letters)
    load_text(cython.address(letters), word)
    letters.push_back(0)
    ends = []
    at: cython.size_t = 0
    while at + 1 < letters.size():
        letter, following = cython.cast(cython.Py_UCS4, letters[at]), cython.cast(cython.Py_UCS4, letters[at + 1])
        if letter in "αεηιουωϊϋάέήίόύώΐΰ":
            at += (letter in "αεου" and following in "ιί") or (letter in "αεο" and following in "υύ")
            ends.append(at)
        at += 1
    return ends
