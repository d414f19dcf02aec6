"""Titles, queries and URLs as terms: their words, numbers and quantities, as written and as read."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from greekurl.engine.engine import Engine
from greekurl.matching.site_rules import site_rules
from greekurl.model.layout import PLACE, VERB
from greekurl.reading.results import Token, TokenWord
from greekurl.text.search_key import key_of, possible_keys, unit_key

# A term's kind is some of these bits.
WORD, LITTLE, NUMBER, QUANTITY, CODE = 1, 2, 4, 8, 16
VARIANT = 32  # it makes another product of the same one: a colour, a model's letter, χωρίς
NEGATION, IS_PLACE, IS_VERB, IS_KNOWN, IS_LATIN = 64, 128, 256, 512, 1024
SIZE = NUMBER | QUANTITY
LONGEST_CODE = 20  # characters; a longer identifier is not cut
MOST_REMEMBERED = 300_000
_MULTIPLES = {"kg": ("000", "g"), "l": ("000", "ml")}
_RUN = re.compile(r"\d+|\D+")


class Term:
    """Terms are compared by identity, since a `Termer` makes each once."""

    __slots__ = ("greek", "key", "keys", "kind", "lemma", "parts", "text", "unit")

    def __init__(self, text: str, kind: int, greek: str = "", lemma: str = "", parts: tuple["Term", ...] = ()) -> None:
        self.text, self.kind = text, kind  # in lower case; a quantity is in its smallest unit
        self.greek = greek  # the one Greek word that it is or spells, if any
        self.key = key_of(greek or text) if kind & (WORD | LITTLE) else text
        self.keys = frozenset({self.key, *(possible_keys(text) if kind & (WORD | LITTLE) else ())})  # all that it could have
        self.lemma = key_of(lemma) if lemma else self.key
        self.parts = parts  # the words that it runs together, or a quantity's number
        self.unit = None if kind & SIZE else unit_key(text)

    def __repr__(self) -> str:
        return f"<{self.text}>"


def _pieces(token: str, units: frozenset[str]) -> list[str]:
    """Digits part from letters, but for an 8 or a 3 that stands for θ or ξ."""
    runs, pieces, joins = _RUN.findall(token), list[str](), False
    for at, run in enumerate(runs):
        is_letter = run in ("8", "3") and token.isascii() and at + 1 < len(runs)
        is_letter = is_letter and (runs[at + 1] not in units or (at == 1 and len(runs[0]) > 1))
        if pieces and (is_letter or joins):
            pieces[-1] += run
        else:
            pieces.append(run)
        joins = is_letter
    return pieces


class Termer:
    def __init__(self, engine: Engine) -> None:
        self.engine, self._lists, self._analyse = engine, engine.model.lists, engine.lemmatiser.analyse
        self._contrasts = site_rules().contrasts
        self._of_token = lru_cache(MOST_REMEMBERED)(self._cut)
        self._word, self._number, self._quantity = (
            lru_cache(None)(make) for make in (self._worded, self._counted, self._measured)
        )

    def _worded(self, text: str, greek: str, lemma: str, more: int = 0, parts: tuple[Term, ...] = ()) -> Term:
        word = greek or text
        found = self._analyse(word)
        term = Term(text, LITTLE if found.is_function_word and not more & VARIANT else WORD, greek, lemma or found.lemma, parts)
        term.kind |= more | IS_KNOWN * found.known | IS_LATIN * (not greek) | IS_PLACE * bool(found.traits & PLACE)
        term.kind |= IS_VERB * bool(greek and found.traits & VERB and found.is_verb) | VARIANT * (term.lemma in self._contrasts)
        if word in self._lists["negations"] or term.key in ("horis", "anev"):
            term.kind = WORD | VARIANT | NEGATION | IS_KNOWN
        return term

    def _counted(self, digits: str) -> Term:
        return Term(digits.lstrip("0") or "0", NUMBER)

    def _measured(self, number: Term, unit: str) -> Term:
        zeros, smallest = _MULTIPLES.get(unit, ("", unit))
        return Term(number.text + zeros + smallest, QUANTITY, parts=(number,))

    def _read(self, text: str, word: TokenWord) -> Term:
        greek = text if not text.isascii() else word.text.lower() if word.lang == "el" else ""
        return self._word(text, greek, word.lemma)

    def _cut(self, token: Token) -> tuple[Term, ...]:
        text, first = token.text.lower(), token.words[0]
        if text.isdecimal():
            return (self._number(text),)
        if first.kind == "identifier" and len(text) > LONGEST_CODE:
            return (self._word(text, "", "", CODE),)
        if len(token.words) == 1 and (text.isalpha() or (first.lang == "el" and not first.text[0].isdigit())):
            return (self._read(text, first),)
        pieces = _pieces(text, self._lists["units"])
        if len(pieces) == 1:
            parts = tuple(self._read(word.text.lower(), word) for word in token.words if word.text.isalpha())
            return (self._word(text, "" if text.isascii() else text, "", 0, parts),)
        return tuple(self._number(piece) if piece.isdecimal() else self._piece(piece) for piece in pieces)

    def _piece(self, letters: str) -> Term:
        """The letters of s24 tell one model from another. The x of 6x330 says nothing."""
        return self._word(letters, "" if letters.isascii() else letters, "", VARIANT * (len(letters) < 3 and letters not in "xχ"))

    def of_tokens(self, tokens: Iterable[Token]) -> list[Term]:
        terms: list[Term] = []
        for token in tokens:
            for term in self._of_token(token):
                if term.unit and terms and terms[-1].kind == NUMBER:
                    terms[-1] = self._quantity(terms[-1], term.unit)
                else:
                    terms.append(term)
        return terms

    def of_texts(self, texts: Sequence[str]) -> list[list[Term]]:
        filled = iter(self.engine.read_texts(filter(None, texts)))
        return [self.of_tokens(next(filled)) if text else [] for text in texts]


def content_key(terms: Iterable[Term]) -> str:
    """As `SiteRules.pages` has a phrase."""
    own = list(terms)
    return " ".join([term.lemma for term in own if not term.kind & LITTLE] or [term.lemma for term in own])
