"""The user's own words, laid over a model with no rebuild: added, pinned to a spelling, or blocked."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from greekurl.errors import InputError
from greekurl.model import layout
from greekurl.model.automaton import KeyedWord, pack_words
from greekurl.model.entries import accent_from_end, case_traits
from greekurl.model.model import Model
from greekurl.model.words import Words
from greekurl.text.keys import key_numbers
from greekurl.text.letters import is_greek, trie_key

ADDED_COST = 9.0
PINNED_COST = 2.0
SHORTEST_PIN_IN_GUESS = 5
LONGEST_WORD = 40


class Pin(NamedTuple):
    start: int
    end: int
    edges: list[bytes]  # packed, and placed from `start`


class UserWords:
    """Lines are `λέξη` to add a word, `latin = λέξη` to pin a reading, and `-λέξη` to block one."""

    def __init__(self, model: Model, lines: Iterable[str], source: str = "the lexicon") -> None:
        import hashlib  # slow to import, and most runs have no lexicon

        self._model = model
        self._numbers: dict[str, int] = {}
        self._pins: dict[str, list[bytes]] = {}
        blocked: set[str] = set()
        added: dict[str, str] = {}
        digest = hashlib.sha256()
        for number, line in enumerate(lines, 1):
            entry, where = unicodedata.normalize("NFC", line.partition("#")[0]).strip(), f"{source}, line {number}"
            if not entry:
                continue
            digest.update(entry.encode() + b"\n")
            latin, pinned, reading = (side.strip() for side in entry.removeprefix("-").rpartition("="))
            if not reading or (pinned and (entry[0] == "-" or not re.fullmatch("[a-zA-Z0-9]+", latin))):
                raise InputError(f"{where}: expected λέξη, latin = λέξη or -λέξη, not {entry!r}")
            for word in reading.split():
                is_word = (
                    is_greek(word.lower()) or re.fullmatch("[a-zA-Z]+", word) or (pinned and re.fullmatch("[a-zA-Z0-9]+", word))
                )
                if len(word) > LONGEST_WORD or not is_word:
                    raise InputError(f"{where}: {word!r} is not a word of up to {LONGEST_WORD} Greek or Latin letters")
            if pinned:
                self._pins[latin.lower()] = self._divide(latin.lower(), reading.split(), where)
            elif entry[0] == "-":
                blocked.update(reading.lower().split())
            else:
                added.update({word.lower(): word for word in reading.split()})
        self.blocked = [layout.hash_of(key_numbers(trie_key(word)), accent_from_end(word), word.isascii()) for word in blocked]
        self.has_pins = bool(self._pins)
        self._pin_sizes = sorted({len(latin) for latin in self._pins}, reverse=True)
        self.fingerprint = digest.hexdigest()[:16]
        cost = layout.ticks(ADDED_COST)
        self.added = Words(*pack_words(KeyedWord(trie_key(word), cost, self._record(written)) for word, written in added.items()))
        self.own_words = list(self._numbers)  # those that the model lacks, as their records number them

    def _record(self, written: str) -> bytes:
        """A word that the model has keeps its record there, and so its lemma and its pairs."""
        word, lexicon = written.lower(), self._model.lexicon
        known, record = lexicon.get(word), lexicon.record(word)
        if known and record and written in (known.written, word):
            return layout.pack_record(record)
        ending = layout.ENDING_FOREIGN if word.isascii() else self._model.arrays.ending_like(trie_key(word))
        number = self._numbers.setdefault(written, len(self._numbers))
        own = {"lemmas": number, "traits": layout.USERS_OWN | case_traits(written), "accent": accent_from_end(word)}
        return layout.pack_record({"ending": ending, "pair": layout.NO_PAIR, **own})

    def _spells(self, word: str, latin: str) -> bool:
        return word.lower() == latin or self._model.spelling.align(word, latin) is not None

    def _divide(self, latin: str, words: list[str], where: str) -> list[bytes]:
        """Where each word of a pinned reading ends: by the spelling rules if they fit, or else by its length."""
        if len(words) > len(latin):
            raise InputError(f"{where}: {latin} has fewer letters than its reading has words")
        edges, start = [], 0
        for left, word in zip(range(len(words) - 1, -1, -1), words, strict=True):
            options = range(start + 1, len(latin) - left + 1) if left else [len(latin)]
            end = min(options, key=lambda end: (not self._spells(word, latin[start:end]), abs(end - start - len(word))))
            kind = layout.NUMBER if word.isdigit() else layout.LATIN_WORD if word.isascii() else layout.GREEK_WORD
            edges.append(
                layout.pinned_edge(kind, start, end, self._record(word), key_numbers(trie_key(word.lower())), PINNED_COST)
            )
            start = end
        return edges

    def pins_in(self, token: str, reading: Sequence[tuple[int, int, bool]]) -> list[Pin]:
        """A pin holds for whole words of the unpinned reading, given as (start, end, is known), or for a whole run of letters.

        A long pin may also cut a guess, since that is no word to be kept whole.
        """
        bounds = {0, len(token), *(start for start, _, _ in reading)}
        bounds.update(at for run in re.finditer(r"\d+", token) for at in run.span())
        loose = bounds.union(*(range(start, end) for start, end, is_known in reading if not is_known))
        pins, at = [], 0
        while at < len(token):
            fitting = (
                size
                for size in self._pin_sizes
                if {at, at + size} <= (loose if size >= SHORTEST_PIN_IN_GUESS else bounds) and token[at : at + size] in self._pins
            )
            if size := next(fitting, 0):
                pins.append(Pin(at, at + size, self._pins[token[at : at + size]]))
            at += size or 1
        return pins
