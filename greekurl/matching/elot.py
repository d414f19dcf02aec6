"""A word's sounds, and how ELOT 743 spells each."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from greekurl.text.letters import ACCENTED, trie_key
from greekurl.text.patterns import Rewriter
from greekurl.text.sounds import sounds
from greekurl.text.spelling import SpellingTable

# A word without these is spelled letter by letter, but for ου.
_IN_COMPANY = re.compile("[αάεέηήό][υύ]|μπ|ντ|γ[γκξχ]|[^ά-ώ]|[ϊϋΰ]")


class Sound(NamedTuple):
    """A letter or digraph, with what its spelling may depend on."""

    unit: str
    setting: str  # whether a voiceless sound or the word's end follows αυ, ευ; or else whether it opens the word
    stressed: bool


def sounds_of(table: SpellingTable, word: str) -> Iterator[Sound]:
    at = 0
    for unit in table.units(trie_key(word)):
        after = word[at + len(unit) : at + len(unit) + 1].replace("ς", "σ")
        if unit in ("αυ", "ευ"):
            setting = "last" if not after else "voiceless" if after in sounds().voiceless else "voiced"
        else:
            setting = "" if unit not in ("μπ", "ντ", "γκ") else "first" if at == 0 else "inner" if after else "last"
        yield Sound(unit, setting, any(letter in ACCENTED for letter in word[at : at + len(unit)]))
        at += len(unit)


@lru_cache(1000)
def sound_in_elot(sound: Sound) -> str:
    (unit, setting, _), letters = sound, sounds().elot
    if unit[:2] in ("αυ", "ευ"):
        is_voiceless = setting in ("voiceless", "last") or unit[2:] == "φ"
        return letters[unit[0]] + letters["φ" if is_voiceless else "β"] + letters.get(unit[2:], "")
    inner = sounds().elot_inner.get(unit) if setting == "inner" else None
    return inner or letters.get(unit) or "".join(letters.get(letter, letter) for letter in unit)


@cache
def _plain_units(table: SpellingTable) -> Rewriter:
    return Rewriter({unit: _by_sounds(table, unit) for unit in (*"αάβγδεέζηήθιίκλμνξοόπρσςτυύφχψωώ", "ου", "ού")})


def _by_sounds(table: SpellingTable, word: str) -> str:
    """The spelling table has no ηυ or γξ, so those are first written as they sound."""
    voiceless = sounds().voiceless + "ς"
    word = re.sub("η[υύ]", lambda found: "ιφ" if word[found.end() : found.end() + 1] in voiceless else "ιβ", word)
    return "".join(map(sound_in_elot, sounds_of(table, word.replace("γξ", "νξ"))))


def in_elot(table: SpellingTable, word: str) -> str:
    """Of a lower-case word."""
    return _by_sounds(table, word) if _IN_COMPANY.search(word) else _plain_units(table).of(word)
