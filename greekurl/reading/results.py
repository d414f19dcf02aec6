"""What a reading gives back."""

from typing import Literal

import msgspec

from greekurl.text.phrase import Part

Kind = Literal["word", "name", "acronym", "number", "identifier", "unknown", "quantity"]


class Word(msgspec.Struct, frozen=True, gc=False):
    """One word of a reading. `start` and `end` index the URL exactly as it was given."""

    text: str
    start: int
    end: int
    part: Part
    lang: Literal["el", "en", "und"]
    lemma: str
    confidence: float
    kind: Kind
    guessed: bool = False
    expansion: str | None = None


class Alternative(msgspec.Struct, frozen=True, gc=False):
    """One whole reading of a URL."""

    words: tuple[Word, ...]
    probability: float


class Result(msgspec.Struct, frozen=True, gc=False):
    """A URL's reading. If it was refused, `error` says why and the rest is empty."""

    url: str
    keywords: tuple[str, ...] = ()
    words: tuple[Word, ...] = ()
    greek_probability: float | None = None
    alternatives: tuple[Alternative, ...] = ()
    error: str | None = None
    target: str | None = None  # the URL found inside a wrapper


class Group(tuple[str, ...]):
    """One token's keywords. It is compared by identity, which is far quicker than by its words."""

    __slots__ = ()
    __hash__, __eq__, __ne__ = object.__hash__, object.__eq__, object.__ne__


class Lexeme(msgspec.Struct, frozen=True, gc=False, cache_hash=True):
    """A word without its place, so that one object serves every text that has it. `written` is its letters, in lower case."""

    text: str
    lemma: str
    written: str
    lang: Literal["el", "en", "und"]
    kind: Kind
    guessed: bool
    expansion: str | None
