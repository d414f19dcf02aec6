"""Words that no lexicon has: how one is spelled and stressed, its lemma, and whether it is a name."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from greekurl.model.entries import Entry
from greekurl.model.layout import ADJECTIVE, NOUN
from greekurl.model.model import Model
from greekurl.text.accents import stressed
from greekurl.text.letters import accent_index, fold, is_glide, trie_key, unstressed, vowel_ends
from greekurl.text.search_key import as_heard, key_of, possible_keys
from greekurl.text.stems import without_ending

SHORTEST_PART = 3
SHORTEST_HEAD = 4
SURE_ENDING = 5  # letters, of a masculine ending that only surnames have. A genitive may be a diminutive's
COMMON = 13.0  # a word's cost
DEAREST_INITIAL = 3.0  # of a spelling
RAREST_ACRONYM = 15.5  # that single letters are joined into
_APART = str.maketrans("ιίυύ", "ϊΐϋΰ")  # after a linking vowel
_NUMERAL = re.compile(r"(\d{1,4})(\D+)")


class Coinage(NamedTuple):
    text: str
    lemma: str
    is_name: bool = False


def _families(listed: Iterable[str]) -> list[tuple[str, str]]:
    """Each form with its lemma, which is the first of its family."""
    return [(form, family.partition(",")[0]) for family in sorted(listed) for form in family.split(",")]


def _joined(first: str, last: str) -> str:
    """A last part of two syllables, whose ending is short, gives its accent to the first: σπανακόπιτα."""
    last = last[0].translate(_APART) + last[1:] if first[-1] == "ο" else last
    key, vowels = trie_key(first + unstressed(last)), vowel_ends(last)
    if len(vowels) < 2 or is_glide(last):
        return stressed(key, 3)
    recedes = len(vowels) == 2 and accent_index(last) == vowels[0] and last.endswith(("α", "ο", "ος", "ες", "οι"))
    return stressed(key, 3) if recedes else first + last


def _with_ending(stem: str, ending: str) -> str:
    """An ending with no accent has it on the syllable before."""
    return stem + ending if accent_index(ending) >= 0 else stressed(trie_key(stem + ending), min(3, len(vowel_ends(ending)) + 1))


class Coiner:
    def __init__(self, model: Model) -> None:
        self._model, self._least_cost = model, model.arrays.words.least_cost
        self.is_acronym = lru_cache(10_000)(self._is_acronym)

    @cached_property
    def _endings(self) -> dict[str, list[tuple[str, str]]]:
        by_sound: dict[str, list[tuple[str, str]]] = {}
        for form, lemma in _families(self._model.lists["word_endings"]):
            by_sound.setdefault(as_heard(form), []).append((form, lemma))
        return by_sound

    @cached_property
    def _surname_endings(self) -> tuple[str, ...]:
        return tuple(map(fold, self._model.lists["surname_endings"]))

    @cached_property
    def _long_surname_endings(self) -> tuple[str, ...]:
        return tuple(ending for ending in self._surname_endings if len(ending) >= SURE_ENDING and ending[-1] == "σ")

    @cached_property
    def _numerals(self) -> dict[str, tuple[str, str]]:
        return {key_of(form): (form, lemma) for form, lemma in reversed(_families(self._model.lists["numeral_words"]))}

    def _head_of(self, key: str) -> tuple[str, Entry] | None:
        """A compound's first part, and the longest known noun or adjective that it ends in."""
        for at in range(SHORTEST_PART, len(key) - SHORTEST_HEAD + 1):
            for entry in self._model.lexicon.with_letters(key[at:]):
                if entry.written.islower() and entry.traits & (NOUN | ADJECTIVE):
                    return key[:at], entry
        return None

    def _by_ending(self, key: str) -> Coinage | None:
        """The longest ending of ordinary words that the key's own sounds like."""
        for at in range(max(2, len(key) - 9), len(key) - 2):
            if options := self._endings.get(as_heard(key[at:])):
                form, lemma = next((each for each in options if fold(each[0]) == fold(key[at:])), options[0])
                return Coinage(_with_ending(key[:at], form), _with_ending(key[:at], lemma))
        return None

    def _is_stem(self, letters: str) -> bool:
        return any(self._least_cost(letters + ending, NOUN) < COMMON for ending in "αηιο")

    def _link_in(self, key: str) -> int:
        """Where the linking vowel parts two common nouns' stems, or 0. The search may have come to the letters one by one."""
        stem = without_ending(key)
        links = (at for at in range(SHORTEST_PART, len(stem) - SHORTEST_HEAD) if stem[at] == "ο")
        return next((at for at in links if self._is_stem(stem[at + 1 :]) and self._is_stem(stem[:at])), 0)

    def guess(self, key: str, has_stem: bool, is_compound: bool) -> Coinage:
        """Of a guess that the search did not take for a name.

        A long ending of surnames makes it one. In a model with no character model of names, so does a short one, or no known one.
        """
        knows_names = "name accents" in self._model.container
        if knows_names and key.endswith(self._long_surname_endings):
            return self.name(key)
        is_surname, link = not knows_names and key.endswith(self._surname_endings), self._link_in(key)
        if (is_compound or link) and not is_surname:
            if (parts := self._head_of(key)) and not 0 < link < len(parts[0]) - 1:
                first, head = parts
                if as_heard(head.written) in self._endings and (found := self._by_ending(key)):
                    return found
                return Coinage(_joined(first, head.written), _joined(first, head.lemma))
            if key.endswith("ο") and not self._by_ending(key):
                return Coinage(stressed(key, 3), stressed(key, 3))  # a new ending draws the accent back: γατόσπιτο
        if not is_surname and (found := self._by_ending(key)):
            return found
        word = self._model.spell_guess(key)
        return Coinage(word, word, is_surname or not (has_stem or is_compound or knows_names))

    def name(self, key: str) -> Coinage:
        word = self._model.spell_guess(key, is_name=True)
        return Coinage(word, word, True)

    @cached_property
    def _ordinals(self) -> dict[str, str]:
        table, endings = self._model.spelling, sorted(self._model.lists["ordinals"])
        spellings = (
            (ending, table.written(ending, scheme)) for ending in endings for scheme in range(min(2, len(table.schemes)))
        )
        return {latin: ending for ending, latin in spellings} | {ending: ending for ending in endings}

    def ordinal(self, written: str) -> str | None:
        """3o is 3ο. Only the two plainest schemes count, since 60w and 24h are quantities."""
        match = _NUMERAL.fullmatch(written)
        return match[1] + self._ordinals[match[2]] if match and match[2] in self._ordinals else None

    def numeral_word(self, written: str) -> Coinage | None:
        """A number joined to a Greek word, as in 24xronou."""
        match = _NUMERAL.fullmatch(written)
        if not match:
            return None
        forms = sorted(self._numerals[key] for key in possible_keys(match[2]) if key in self._numerals)
        return Coinage(match[1] + forms[0][0], match[1] + forms[0][1]) if forms else None

    @cached_property
    def _initials(self) -> dict[str, set[str]]:
        letters: dict[str, set[str]] = {}
        for step in self._model.spelling.steps:
            if len(step.greek) == len(step.latin) == 1 and min(step.costs) <= DEAREST_INITIAL:
                letters.setdefault(step.latin, set()).add(fold(step.greek))
        return letters

    def _is_acronym(self, initials: str) -> bool:
        words = map("".join, product(*(self._initials.get(letter, letter) for letter in fold(initials))))
        entries = (entry for word in words if not word.isascii() for entry in self._model.lexicon.with_letters(word))
        return any(entry.written.isupper() and entry.cost <= RAREST_ACRONYM for entry in entries)
