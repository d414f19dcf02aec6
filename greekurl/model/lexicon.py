"""Look words up in a model."""

from collections.abc import Iterator
from typing import Any

import cython
from cython.cimports.greekurl.model.layout import ACRONYM, IRREGULAR, NAME, RecordPointer, WordRecord, nats
from cython.cimports.greekurl.model.words import Lookup, Words
from cython.cimports.greekurl.text.keys import BytePointer, spelled
from cython.cimports.libc.stdint import uint32_t

from greekurl.model.entries import Entry, accent_from_end, parsed_change
from greekurl.text.keys import key_numbers
from greekurl.text.letters import is_greek, trie_key


def in_case(word: str, traits: cython.int) -> str:
    """With a capital if it is a name, and all in capitals if it is an acronym."""
    return word.upper() if traits & ACRONYM else word.capitalize() if traits & NAME else word


@cython.final
@cython.cclass
class Lexicon:
    """A row of `lemma_rules` has the changes that give a word's two lemmas, and the word itself if its key and accent do not."""

    def __init__(self, words: Words, lemma_rules: Any) -> None:
        self.words, self.lemma_rules, self.rows = words, lemma_rules, {}

    def rules_at(self, row: uint32_t) -> tuple[Any, ...]:
        rules = self.rows.get(row)
        if rules is None:
            stored = self.lemma_rules.restore_key(row) if row < len(self.lemma_rules) else "0"
            lemma, other, _, irregular = f"{stored}|||".split("|")[:4]
            rules = self.rows[row] = (parsed_change(lemma), parsed_change(other), irregular)
        return rules

    def form(self, record: RecordPointer, letters: BytePointer, length: cython.int, latin: cython.bint) -> str:
        """In lower case."""
        irregular: str = self.rules_at(record.lemmas)[2] if record.traits & IRREGULAR else ""
        return irregular or spelled(letters, length, length - record.accent, latin)

    def lemma(self, form: str, row: uint32_t, which: cython.int) -> str:
        """Its usual one, or else its other one, which is empty if it has none."""
        change = self.rules_at(row)[which]
        if change is None:
            return ""
        drop: cython.Py_ssize_t = change[0]
        return form[: max(0, len(form) - drop)] + change[1] if drop or change[1] else form

    def _entries(self, key: str, only: Any) -> list[Any]:
        numbers: bytes = key_numbers(key)
        found, entries = cython.declare(Lookup), []
        self.words.look_up(cython.address(found), key.isascii(), numbers, len(numbers))
        while self.words.find_next(cython.address(found)):
            record: WordRecord = self.words.record(found.record)
            form: str = self.form(cython.address(record), numbers, len(numbers), found.latin)
            if only is None or form == only:
                lemma, other = self.lemma(form, record.lemmas, 0), self.lemma(form, record.lemmas, 1)
                traits, in_greek, in_hosts = (
                    record.traits & ~(NAME | ACRONYM | IRREGULAR),
                    nats(record.in_greek),
                    nats(record.in_hosts),
                )
                written: str = in_case(form, record.traits)
                entries.append(
                    Entry(written, found.cost, lemma, traits, record.slots, other, in_greek, record.subjects, in_hosts)
                )
        return entries

    def with_letters(self, word: str, only: str | None = None) -> list[Entry]:
        """The words that differ from a lower-case one in their accent at most, commonest first. Or else `only` that word."""
        return self._entries(trie_key(word), only) if (word.isalpha() if word.isascii() else is_greek(word)) else []

    def get(self, word: str) -> Entry | None:
        """By its lower-case spelling."""
        entries: list[Any] = self.with_letters(word, word)
        return entries[0] if entries else None

    def record(self, word: str) -> dict[str, int] | None:
        """The stored record of a word of the lexicon."""
        records = self.words.with_key(trie_key(word)) if word in self else ()
        return next((record for _, record in records if record["accent"] == accent_from_end(word)), None)

    def __contains__(self, word: str) -> bool:
        return self.get(word) is not None

    def __iter__(self) -> Iterator[Entry]:
        for key in self.words.keys():  # noqa: SIM118 - not a dictionary
            yield from self._entries(key, None)
