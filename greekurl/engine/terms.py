"""Texts and URLs as terms: the units that search keys, matches and the audit all compare, so that they cannot differ."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from greekurl.engine.engine import Engine
from greekurl.engine.words import Integers, WordTable, by_row
from greekurl.reading.results import Lexeme
from greekurl.text.search_key import key_of, unit_key

LONGEST_CODE = 20  # characters; a longer identifier is one term
LONGEST_AMOUNT = 9  # digits
CACHED_TERMS = 100_000
SMALLER_UNITS = {"kg": "g", "l": "ml"}  # a thousandth of each
USUAL_FRACTIONS = ("5", "25", "75")  # for which a slug's hyphen is taken for the decimal mark
_RUN = re.compile(r"\d+|(?:\D|(?<=[a-z]{2})[83](?=[aeiouhwyrn]))+")  # between letters, 8 and 3 are θ and ξ
_AS_LETTERS = str.maketrans({"8": "th", "3": "ks"})


class Term(msgspec.Struct, frozen=True, gc=False, cache_hash=True):
    """A quantity is two terms: an `amount` in the smallest unit, and that `unit`."""

    written: str  # in lower case
    word: str  # as it is read
    key: str
    lemma: str  # its lemma's key
    kind: Literal["word", "number", "amount", "unit", "code"]
    unit: str | None = None  # what it stands for after a number


class Terms(NamedTuple):
    """Each term has its row, and the place of its word in the table that it came from."""

    terms: list[Term]
    row: Integers
    word: Integers
    size: int  # the number of rows

    def rows(self) -> Iterator[Sequence[Term]]:
        return by_row(self.terms, self.row, self.size)


def _term(written: str, word: str, lemma: str) -> Term:
    if word.isdigit():
        return Term(word, word, word, word, "number")
    key = key_of((word if written.isascii() else written).translate(_AS_LETTERS))
    return Term(written, word, key, key_of(lemma), "word", unit_key(written) or unit_key(word))


@lru_cache(CACHED_TERMS)
def _as_written(letters: str) -> tuple[Term, ...]:
    return tuple(_term(run, run, run) for run in _RUN.findall(letters))


@lru_cache(CACHED_TERMS)
def _as_read(lexeme: Lexeme) -> tuple[Term, ...]:
    """Digits part from letters."""
    if lexeme.kind == "identifier" and len(lexeme.text) > LONGEST_CODE:
        return (Term(lexeme.written, lexeme.text, key_of(lexeme.text), key_of(lexeme.text), "code"),)
    words, lemmas, written = map(_RUN.findall, (lexeme.text.lower(), lexeme.lemma, lexeme.written))
    if len(words) == 1:
        return (_term(lexeme.written, words[0], lexeme.lemma),)
    return tuple(
        map(_term, written if len(written) == len(words) else words, words, lemmas if len(lemmas) == len(words) else words)
    )


def _word_terms(words: WordTable) -> list[tuple[Term, ...]]:
    """Latin letters that were run together are parted only where that is likely. Greek ones are as their writer parted them."""
    own = list(map(_as_read, words.lexemes))
    if not own or words.token[-1] == len(own) - 1:
        return own
    shared = np.unique(words.token[1:][words.token[1:] == words.token[:-1]])
    for first, end in zip(*(np.searchsorted(words.token, shared, side).tolist() for side in ("left", "right")), strict=True):
        lexemes = words.lexemes[first:end]
        letters = "".join([lexeme.written for lexeme in lexemes])
        if (
            not letters.isascii()
            or any(lexeme.guessed for lexeme in lexemes)
            or min(words.probability[first:end].tolist()) <= 0.5
        ):
            own[first:end] = [_as_written(letters), *[()] * (end - first - 1)]
    return own


@lru_cache(CACHED_TERMS)
def _quantity(written: str, unit: Term) -> tuple[Term, Term]:
    name = unit.unit or ""
    amount = f"{(Decimal(written) * (1000 if name in SMALLER_UNITS else 1)).normalize():f}"
    smallest = SMALLER_UNITS.get(name, name)
    return Term(written, written, amount, amount, "amount"), Term(unit.written, unit.word, smallest, smallest, "unit")


def _is_decimal(whole: str, joint: str, fraction: str, unit: str | None) -> bool:
    if joint in ",.":
        return len(whole) <= LONGEST_AMOUNT
    return joint in "-_" and unit in SMALLER_UNITS and (whole == "0" or (len(whole) == 1 and fraction in USUAL_FRACTIONS))


def terms_of(words: WordTable) -> Terms:
    """Of a table at the depth `WORDS`."""
    own = _word_terms(words)
    terms, word = list(chain.from_iterable(own)), np.arange(len(own)).repeat(np.fromiter(map(len, own), int, len(own)))
    row, absorbed = words.row[word], []

    def follows_number(at: int) -> bool:
        return at > 0 and terms[at - 1].kind == "number" and row[at - 1] == row[at]

    for at in [at for at, unit in enumerate(map(attrgetter("unit"), terms)) if unit]:
        if follows_number(at) and len(number := terms[at - 1].written) <= LONGEST_AMOUNT and number.isdecimal():
            joint, whole, unit = chr(words.joint[word[at - 1]]), terms[at - 2].written, terms[at].unit
            if follows_number(at - 1) and whole.isdecimal() and _is_decimal(whole, joint, number, unit):
                # In 1.500 g the mark parts thousands.
                is_whole = len(number) == 3 and whole != "0" and unit not in SMALLER_UNITS
                number = whole + "." * (not is_whole) + number
                absorbed.append(at - 2)
            terms[at - 1 : at + 1] = _quantity(number, terms[at])
    if absorbed:
        kept = np.delete(np.arange(len(terms)), absorbed)
        terms, row, word = list(map(terms.__getitem__, kept.tolist())), row[kept], word[kept]
    return Terms(terms, row, word, words.size)


def terms_of_either(engine: Engine, texts: Sequence[str]) -> list[Sequence[Term]]:
    """Each as a URL if it is one, and otherwise as text."""
    places = [at for at, text in enumerate(texts) if engine.is_url(text)]
    of_urls: dict[int, Sequence[Term]] = {}
    if places:
        readings = engine.read([texts[at] for at in places])
        of_urls = {places[row]: own for row, own in enumerate(terms_of(readings.words()).rows()) if row not in readings.errors}
    others = [text for at, text in enumerate(texts) if at not in of_urls]
    of_texts = terms_of(engine.text_words(others)).rows() if others else iter(())
    return [of_urls[at] if at in of_urls else next(of_texts) for at in range(len(texts))]
