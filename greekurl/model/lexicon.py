"""Look words up in a model."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import marisa_trie

from greekurl.model import layout
from greekurl.model.entries import Entry, accent_from_end, changed
from greekurl.model.words import Words
from greekurl.text.keys import with_accent
from greekurl.text.letters import is_greek, trie_key

_SHOWN_BY_SPELLING = layout.NAME | layout.ACRONYM | layout.IRREGULAR


class LemmaRules(NamedTuple):
    """What to change in a word to get each of its lemmas."""

    lemma: str = "0"
    other: str = ""
    unused: str = ""
    irregular: str = ""  # the word itself, if its key and accent do not spell it


def in_case(word: str, traits: int) -> str:
    """With a capital if it is a name, and all in capitals if it is an acronym."""
    return word.upper() if traits & layout.ACRONYM else word.capitalize() if traits & layout.NAME else word


class Lexicon:
    def __init__(self, words: Words, lemma_rules: marisa_trie.Trie) -> None:
        self._words, self._lemma_rules = words, lemma_rules
        self.lemma_rules = lru_cache(50_000)(self._rules_at)

    def _rules_at(self, row: int) -> LemmaRules:
        return LemmaRules(*self._lemma_rules.restore_key(row).split("|")[:4]) if row < len(self._lemma_rules) else LemmaRules()

    def _entry(self, key: str, cost: float, record: Mapping[str, int]) -> Entry:
        rules, traits, accent = self.lemma_rules(record["lemmas"]), record["traits"], record["accent"]
        word = key if key.isascii() else rules.irregular or with_accent(key, len(key) - accent if accent else -1)
        lemma, other = changed(word, rules.lemma), changed(word, rules.other)
        in_greek, in_hosts = (record[name] / layout.TICKS_PER_NAT for name in ("in_greek", "in_hosts"))
        grammar = (traits & ~_SHOWN_BY_SPELLING, record["slots"])
        return Entry(in_case(word, traits), cost, lemma, *grammar, other, in_greek, record["subjects"], in_hosts)

    def with_letters(self, word: str) -> list[Entry]:
        """The words that differ from a lower-case one in their accent at most, commonest first."""
        return list(self._with_letters(word))

    def _with_letters(self, word: str) -> Iterator[Entry]:
        if is_greek(word) or (word.isascii() and word.isalpha()):
            for cost, record in self._words.with_key(key := trie_key(word)):
                yield self._entry(key, cost, record)

    def get(self, word: str) -> Entry | None:
        """By its lower-case spelling."""
        return next((entry for entry in self._with_letters(word) if entry.written.lower() == word), None)

    def record(self, word: str) -> dict[str, int] | None:
        """The stored record of a word of the lexicon."""
        records = self._words.with_key(trie_key(word)) if word in self else ()
        return next((record for _, record in records if record["accent"] == accent_from_end(word)), None)

    def __contains__(self, word: str) -> bool:
        return self.get(word) is not None

    def __iter__(self) -> Iterator[Entry]:
        for key in self._words.keys():  # noqa: SIM118 - not a dictionary
            for cost, record in self._words.with_key(key):
                yield self._entry(key, cost, record)
