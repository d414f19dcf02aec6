"""The user's own words, laid over a model with no rebuild: added, pinned to a spelling, or blocked."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable

from greekurl.errors import InputError
from greekurl.reading.layout import ticks
from greekurl.reading.letters import is_greek, trie_key
from greekurl.reading.model import Model
from greekurl.reading.trie import new_trie, pack_words

ADDED_COST = 9.0
PINNED_COST = 2.0
SHORTEST_INNER_PIN = 5  # a shorter pin holds only for a whole token
LONGEST_WORD = 40

Pin = tuple[int, int, bool, float]  # end, place, is Greek, cost
Veto = Callable[[int, int, int], bool]


class UserWords:
    """Lines are `λέξη` to add a word, `latin = λέξη` to pin a reading, and `-λέξη` to block one."""

    def __init__(self, model: Model, lines: Iterable[str], source: str = "the lexicon") -> None:
        self._model = model
        self._new: list[str] = []
        self._places: dict[str, int] = {}
        self._pins: dict[str, list[tuple[int, str]]] = {}
        blocked: set[str] = set()
        added: dict[str, int] = {}
        digest = hashlib.sha256()
        for number, line in enumerate(lines, 1):
            entry = unicodedata.normalize("NFC", line.partition("#")[0]).strip()
            if not entry:
                continue
            digest.update(entry.encode() + b"\n")
            latin, pinned, reading = (side.strip() for side in entry.removeprefix("-").rpartition("="))
            if not reading or (pinned and (entry[0] == "-" or not re.fullmatch("[a-zA-Z0-9]+", latin))):
                raise InputError(f"{source}, line {number}: expected λέξη, latin = λέξη or -λέξη, not {entry!r}")
            for word in reading.split():
                if len(word) > LONGEST_WORD or not (is_greek(word.lower()) or re.fullmatch("[a-zA-Z]+", word)):
                    raise InputError(
                        f"{source}, line {number}: {word!r} is not a word of up to {LONGEST_WORD} Greek or Latin letters"
                    )
            if pinned:
                self._pins[latin.lower()] = self._divide(latin.lower(), reading.split(), f"{source}, line {number}")
            elif entry[0] == "-":
                blocked.update(reading.lower().split())
            else:
                added.update({word.lower(): self._place(word) for word in reading.split()})
        self._blocked_places = {model.words[word] for word in blocked if word in model.words}
        self._blocked_places |= {place for word, place in self._places.items() if word.lower() in blocked}
        self._pin_sizes = sorted({len(latin) for latin in self._pins}, reverse=True)
        self.fingerprint = digest.hexdigest()[:16]
        cells = new_trie()
        entries = [(trie_key(word), ticks(ADDED_COST), place) for word, place in added.items()]
        self.roots = [pack_words(cells, [entry for entry in entries if entry[0].isascii() == latin]) for latin in (False, True)]
        self.trie = cells.tobytes()

    def _place(self, written: str) -> int:
        """A word that the model has keeps its place there, and so its lemma and its pairs."""
        place: int | None = self._model.words.get(written.lower())
        if place is not None and written in (self._model.written(place), written.lower()):
            return place
        if written not in self._places:
            self._places[written] = self._model.arrays.word_total + len(self._new)
            self._new.append(written)
        return self._places[written]

    def _divide(self, latin: str, words: list[str], where: str) -> list[tuple[int, str]]:
        """Where each word of a pinned reading ends: by the spelling rules if they fit, or else by its length."""
        if len(words) > len(latin):
            raise InputError(f"{where}: {latin} has fewer letters than its reading has words")
        ends, start = [], 0
        for left, word in zip(range(len(words) - 1, -1, -1), words, strict=True):
            options = range(start + 1, len(latin) - left + 1) if left else [len(latin)]
            key = trie_key(word.lower())
            start = min(
                options, key=lambda end: (not self._model.spelling.align(key, latin[start:end]), abs(end - start - len(word)))
            )
            ends.append((start, word))
            self._place(word)
        return ends

    def word(self, place: int) -> tuple[str, str]:
        """The spelling and lemma of a word that the model lacks."""
        written = self._new[(place - self._model.arrays.word_total) % len(self._new)]
        return written, written.lower()

    def constraints(self, token: str) -> tuple[Veto | None, dict[int, list[Pin]]]:
        """The edges that a token must have, by start, and a test for those that it must not."""
        pins: dict[int, list[Pin]] = {}
        pinned = bytearray(len(token))
        at = 0
        while self._pins and at < len(token):
            sizes = (size for size in self._pin_sizes if size >= SHORTEST_INNER_PIN or size == len(token))
            size = next((size for size in sizes if at + size <= len(token) and token[at : at + size] in self._pins), 0)
            start = at
            for end, word in self._pins[token[at : at + size]] if size else ():
                pins[start] = [(at + end, self._place(word), not word.isascii(), PINNED_COST)]
                start = at + end
            pinned[at : at + size] = b"\1" * size
            at += size or 1

        def veto(start: int, end: int, place: int) -> bool:
            if pinned.find(1, start, end) >= 0:
                return start not in pins or pins[start][0][:2] != (end, place)
            return place in self._blocked_places

        return (veto if pins or self._blocked_places else None), pins
