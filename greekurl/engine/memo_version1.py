"""Carry a memo of format 1 into format 2. Its entries hold only edges, so their words are spelled out of those."""

import sqlite3
import struct
import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from greekurl.model.layout import ACRONYM, ACRONYM_GUESS, GREEK_GUESS, LATIN_WORD, NAME
from greekurl.model.lexicon import in_case
from greekurl.model.model import Model, open_model
from greekurl.text.keys import with_accent
from greekurl.text.letters import GREEK_LETTERS, LATIN_LETTERS, fold


class _Edge(NamedTuple):
    cost: float
    start: int
    end: int
    kind: int
    traits: int
    letters: bytes
    accent: int | None  # from the end; the first engine did not store it


def _edges(maker: str, entry: bytes) -> Iterator[_Edge]:
    """Two engines wrote this format. The second begins an entry with 52 bytes of evidence."""
    if maker.startswith("engine 1,"):
        for cost, start, end, kind, traits, length, letters in struct.iter_unpack("<4xfHH2xBxB9xB25s", entry):
            yield _Edge(cost, start, end, kind, traits, letters[:length], None)
    else:
        for traits, accent, cost, start, end, kind, length, letters in struct.iter_unpack("<18xHxB2xf8xHH16xBxB29s", entry[52:]):
            yield _Edge(cost, start, end, kind, traits, letters[:length], accent)


def _word(model: Model, token: str, edge: _Edge) -> str:
    if edge.kind not in (0, LATIN_WORD, GREEK_GUESS, ACRONYM_GUESS) or not edge.letters:
        return token[edge.start : edge.end]
    key = "".join((LATIN_LETTERS if edge.kind == LATIN_WORD else GREEK_LETTERS)[letter] for letter in edge.letters)
    if edge.kind == ACRONYM_GUESS or edge.traits & ACRONYM:
        return fold(key).upper()
    if edge.kind == LATIN_WORD:
        return key
    if edge.kind == GREEK_GUESS:
        return model.spell_guess(key)
    if edge.accent is not None:
        return in_case(with_accent(key, len(key) - edge.accent if edge.accent else -1), edge.traits & NAME)
    known = [entry.written.lower() for entry in model.lexicon.with_letters(key) if not entry.written.isupper()]
    return " ".join(in_case(word, edge.traits & NAME) for word in known or [model.spell_guess(key)])


def add_words(database: sqlite3.Connection, checksum_of: Callable[[str, str], int]) -> None:
    """A damaged entry gets none, so that an export refuses it."""
    model = open_model()

    def words_of(maker: str, key: str, packed: bytes) -> str | None:
        try:
            edges = sorted(_edges(maker, zlib.decompress(packed)), key=lambda edge: (edge.start - edge.end, edge.cost))
            return " ".join(dict.fromkeys(" ".join(_word(model, key.lstrip(" '"), edge) for edge in edges).split()))
        except (zlib.error, struct.error, LookupError, TypeError, AttributeError):
            return None

    database.create_function("words_of", 3, words_of)
    database.create_function("checksum_of", 2, checksum_of)
    database.execute("ALTER TABLE entries ADD COLUMN words TEXT")
    database.execute("ALTER TABLE entries ADD COLUMN checksum INTEGER")
    database.execute("UPDATE entries SET words = words_of((SELECT fingerprint FROM makers WHERE id = maker), key, edges)")
    database.execute("UPDATE entries SET checksum = checksum_of(key, words) WHERE words IS NOT NULL")
