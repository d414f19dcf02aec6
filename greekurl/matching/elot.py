"""A word's sounds, and how ELOT 743 spells each."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, repeat
from typing import NamedTuple

from greekurl.text.letters import ACCENTED, trie_key
from greekurl.text.patterns import Rewriter
from greekurl.text.sounds import sounds
from greekurl.text.spelling import SpellingTable

# A word without these is spelled letter by letter, but for ου.
_IN_COMPANY = re.compile("[αάεέηήό][υύ]|μπ|ντ|γ[γκξχ]|[^ά-ώ]|[ϊϋΰ]")
_ETA_UPSILON, _ACCENTED = re.compile("η[υύ](?=(.?))"), frozenset(ACCENTED)


class Sound(NamedTuple):
    """A letter or digraph, with what its spelling may depend on."""

    unit: str
    setting: str  # whether a voiceless sound or the word's end follows αυ, ευ; or else whether it opens the word
    stressed: bool


def _sound_at(word: str, at: int, unit: str) -> Sound:
    after = word[at + len(unit) : at + len(unit) + 1].replace("ς", "σ")
    if unit in ("αυ", "ευ"):
        setting = "last" if not after else "voiceless" if after in sounds().voiceless else "voiced"
    else:
        setting = "" if unit not in ("μπ", "ντ", "γκ") else "first" if at == 0 else "inner" if after else "last"
    return Sound(unit, setting, not _ACCENTED.isdisjoint(word[at : at + len(unit)]))


def sounds_of(table: SpellingTable, word: str) -> Iterator[Sound]:
    units = table.units(trie_key(word))
    return map(_sound_at, repeat(word), accumulate(map(len, units), initial=0), units)


@lru_cache(1000)
def sound_in_elot(sound: Sound) -> str:
    (unit, setting, _), letters = sound, sounds().elot
    if unit[:2] in ("αυ", "ευ"):
        is_voiceless = setting in ("voiceless", "last") or unit[2:] == "φ"
        return letters[unit[0]] + letters["φ" if is_voiceless else "β"] + letters.get(unit[2:], "")
    inner = sounds().elot_inner.get(unit) if setting == "inner" else None
    return inner or letters.get(unit) or "".join(letters.get(letter, letter) for letter in unit)


@lru_cache(1000)
def _alone(unit: str) -> str:
    return sound_in_elot(Sound(unit, "", False))


@cache
def _plain_units() -> Rewriter:
    return Rewriter({unit: _alone(trie_key(unit)) for unit in (*"αάβγδεέζηήθιίκλμνξοόπρσςτυύφχψωώ", "ου", "ού")})


def in_elot(table: SpellingTable, word: str) -> str:
    """Of a lower-case word. The spelling table has no ηυ or γξ, so those are first written as they sound."""
    if not _IN_COMPANY.search(word):
        return _plain_units().of(word)
    word = _ETA_UPSILON.sub(lambda found: "ιφ" if found[1] in sounds().voiceless + "ς" else "ιβ", word.replace("γξ", "νξ"))
    at, latin = 0, []
    for unit in table.units(trie_key(word)):
        latin.append(_alone(unit) if len(unit) == 1 else sound_in_elot(_sound_at(word, at, unit)))
        at += len(unit)
    return "".join(latin)
