"""Write Greek titles as slugs: in ELOT 743, in a named scheme, or as a site already does."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from unidecode import unidecode

from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.matching.terms import url_terms
from greekurl.text.letters import ACCENTED, final_sigma, trie_key
from greekurl.text.sounds import sounds
from greekurl.text.spelling import SpellingTable
from greekurl.text.words import words_of

ELOT = "elot743"
MOST_EXAMPLES = 20_000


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


def _in_elot(sound: Sound) -> str:
    (unit, setting, _), letters = sound, sounds().elot
    if unit[:2] in ("αυ", "ευ"):
        is_voiceless = setting in ("voiceless", "last") or unit[2:] == "φ"
        return letters[unit[0]] + letters["φ" if is_voiceless else "β"] + letters.get(unit[2:], "")
    inner = sounds().elot_inner.get(unit) if setting == "inner" else None
    return inner or letters.get(unit) or "".join(letters.get(letter, letter) for letter in unit)


class Habits:
    """How a site spells each sound."""

    def __init__(self, table: SpellingTable) -> None:
        self._table = table
        self.counts: defaultdict[tuple[object, ...], Counter[str]] = defaultdict(Counter)
        self.spellings = lru_cache(100_000)(self._spellings)

    def _spellings(self, word: str, latin: str) -> list[tuple[Sound, str]]:
        found = self._table.align(word, latin)
        return list(zip(sounds_of(self._table, word), (step.latin for step in found.steps), strict=True)) if found else []

    def learn(self, word: str, latin: str) -> None:
        for sound, spelling in self.spellings(word, latin):
            for size in (1, 2, 3):
                self.counts[sound[:size]][spelling] += 1

    def spell(self, sound: Sound) -> str:
        """The narrowest habit that was seen twice. A digraph that was never seen follows the like ones, or its letters."""
        unit = sound.unit
        for size in (3, 2) if unit in ("αυ", "ευ") else (3, 2, 1):
            if (seen := self.counts.get(sound[:size])) and seen.total() > (size == 3):
                return seen.most_common(1)[0][0]
        if len(unit) == 3:
            return self.spell(Sound(unit[:2], "voiceless" if unit[2] == "φ" else "voiced", sound.stressed)) + self.spell(
                Sound(unit[2], "", False)
            )
        if unit in ("αυ", "ευ"):
            if sound.setting == "last" and (unit, "voiceless") in self.counts:
                return self.spell(sound._replace(setting="voiceless"))
            others = [seen.most_common(1)[0][0][1:] for each in ("αυ", "ευ") if (seen := self.counts.get((each,)))]
            return sounds().elot[unit[0]] + others[0] if others and others[0] in "uy" else _in_elot(sound)
        is_nasal = unit in ("γγ", "γχ") and self.counts.get(("γγ",), Counter(["ng"])).most_common(1)[0][0] == "ng"
        if len(unit) == 2 and unit not in ("ου", "μπ"):
            return ("n" if is_nasal else self.spell(Sound(unit[0], "", False))) + self.spell(Sound(unit[1], "", False))
        return self.spell(Sound("υ", "", False)) if unit == "ϋ" else _in_elot(sound)


def habits_of(engine: Engine, urls: Iterable[str]) -> Habits:
    habits, seen = Habits(engine.model.spelling), set[str]()
    for _, terms in url_terms(engine, urls):
        for term in terms:
            if term.part != "host" and term.text.isascii() and term.greek and term.text not in seen:
                [word] = term.words
                if word.is_sure and not word.guessed:
                    seen.add(term.text)
                    habits.learn(term.greek, term.text)
        if len(seen) >= MOST_EXAMPLES:
            break
    return habits


class Slugger:
    def __init__(
        self, engine: Engine, scheme: str | Habits = ELOT, max_length: int | None = None, stop_words: bool = True
    ) -> None:
        self._table, self._analyse = engine.model.spelling, engine.lemmatiser.analyse
        self._negations = engine.model.lists["negations"]
        if isinstance(scheme, str) and scheme not in (ELOT, *self._table.schemes):
            raise InputError(f"the scheme must be one of {', '.join((ELOT, *self._table.schemes))}, not {scheme!r}")
        if max_length is not None and max_length < 1:
            raise InputError(f"max_length must be at least 1, not {max_length}")
        self._scheme, self._max_length, self._stop_words = scheme, max_length, stop_words
        self._spell = lru_cache(100_000)(self._spelled)

    def _spelled(self, word: str) -> str:
        if isinstance(self._scheme, Habits):
            latin = "".join(map(self._scheme.spell, sounds_of(self._table, word)))
        elif self._scheme == ELOT:
            word = re.sub(
                "η([υύ])", lambda found: "ιφ" if word[found.end() : found.end() + 1] in sounds().voiceless + "ς" else "ιβ", word
            )
            latin = "".join(map(_in_elot, sounds_of(self._table, word.replace("γξ", "νξ"))))
        else:
            latin = self._table.written(word, self._table.schemes.index(self._scheme))
        return re.sub("[^a-z0-9]", "", unidecode(latin).lower())

    def _is_stop_word(self, word: str) -> bool:
        """A negation is kept, since it turns the meaning round."""
        return self._analyse(word).is_function_word and final_sigma(word.lower()) not in self._negations

    def __call__(self, text: str) -> str:
        words = words_of(text)
        kept = words if self._stop_words else [word for word in words if not self._is_stop_word(word)] or words
        pieces = [piece for word in kept if (piece := self._spell(word.lower()))]
        slug = "-".join(pieces)
        if self._max_length and len(slug) > self._max_length:
            return slug[: self._max_length + 1].rpartition("-")[0] or pieces[0]
        return slug
