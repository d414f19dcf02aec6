"""Titles, queries and URLs as terms: their words, numbers and quantities, as written and as read."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.greekurl.model.machine import greekurl_prefetch
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.reading.marked import Marked
from cython.cimports.libcpp.vector import vector

from greekurl.engine.engine import Engine
from greekurl.matching.site_rules import site_rules
from greekurl.model.layout import PLACE, VERB
from greekurl.reading.batch import KEYWORDS
from greekurl.reading.results import Token, TokenWord
from greekurl.text.search_key import key_of, possible_keys, unit_key

if TYPE_CHECKING:  # the constants of terms.pxd, which a type checker cannot read

    def __getattr__(name: str) -> int: ...


LONGEST_CODE = 20  # characters; a longer identifier is not cut
MOST_REMEMBERED = cython.declare(cython.int, 300_000)
LOOK_AHEAD = cython.declare(cython.size_t, 8)  # tokens
_MULTIPLES = {"kg": ("000", "g"), "l": ("000", "ml")}
_RUN = re.compile(r"\d+|\D+")


@cython.final
@cython.no_gc
@cython.cclass
class Term:
    """Terms are compared by identity, since a `Termer` makes each once."""

    def __init__(self, text: str, kind: int, greek: str = "", lemma: str = "", parts: tuple["Term", ...] = ()) -> None:
        self.text, self.kind = text, kind  # in lower case; a quantity is in its smallest unit
        self.greek = greek  # the one Greek word that it is or spells, if any
        self.key = key_of(greek or text) if kind & (WORD | LITTLE) else text
        self.keys = frozenset({self.key, *(possible_keys(text) if kind & (WORD | LITTLE) else ())})  # all that it could have
        self.lemma = key_of(lemma) if lemma else self.key
        self.parts = parts  # the words that it runs together, or a quantity's number
        self.unit = None if kind & SIZE else unit_key(text)
        self.is_ascii, self.is_long = text.isascii(), len(text) > 1
        self.text_mark, self.key_mark, self.lemma_mark = hash(text), hash(self.key), hash(self.lemma)
        self.key_marks = [hash(key) for key in sorted(self.keys)]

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


@cython.final
@cython.cclass
class Termer:
    def __init__(self, engine: Engine) -> None:
        self.engine, self._lists, self._analyse = engine, engine.model.lists, engine.lemmatiser.analyse
        self._contrasts = site_rules().contrasts
        self._tokens = Marked()
        self._word, self._number, self._quantity = cache(self._worded), cache(self._counted), cache(self._measured)

    def _worded(self, text: str, greek: str, lemma: str, more: int = 0, parts: tuple[Term, ...] = ()) -> Term:
        word = greek or text
        found = self._analyse(word)
        term: Term = Term(
            text, LITTLE if found.is_function_word and not more & VARIANT else WORD, greek, lemma or found.lemma, parts
        )
        term.kind |= more | IS_KNOWN * found.known | IS_LATIN * (not greek) | IS_PLACE * bool(found.traits & PLACE)
        term.kind |= IS_VERB * bool(greek and found.traits & VERB and found.is_verb) | VARIANT * (term.lemma in self._contrasts)
        if word in self._lists["negations"] or term.key in ("horis", "anev"):
            term.kind = WORD | VARIANT | NEGATION | IS_KNOWN
        term.is_boilerplate = text in self._lists["boilerplate"]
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

    def _of_token(self, batch: Batch, span: Span) -> Any:
        """A term, as most tokens are, or a tuple of them."""
        own = self._tokens.get(span.mark)
        if own is None:
            if len(self._tokens.items) >= MOST_REMEMBERED:
                self._tokens.clear()
            terms = self._cut(batch.token(span.first, span.end))
            own = self._tokens.put(span.mark, terms[0] if len(terms) == 1 else terms)
        return own

    def _add(self, terms: list[Any], term: Term) -> cython.int:
        if term.unit is not None and terms and cython.cast(Term, terms[-1]).kind == NUMBER:
            terms[-1] = self._quantity(terms[-1], term.unit)
        else:
            terms.append(term)
        return 0

    def _of_batch(self, batch: Batch, ends: Any) -> list[Any]:
        """Each text's terms, given where its jobs end. They are seldom in the processor's cache, and are sent for early."""
        spans = cython.declare(vector[Span])
        span = cython.declare(Span)
        for job in range(cython.cast(cython.int, batch.answers.size())):
            span.job, span.end = job, batch.answers[job].first_pick
            while span.end < batch.answers[job].end_pick:
                span.first, span.end = span.end, batch.token_end(span.end, batch.answers[job].end_pick)
                span.mark = batch.token_mark(span.first, span.end)
                greekurl_prefetch(self._tokens.first_slot(span.mark))
                spans.push_back(span)
        found = []
        at: cython.size_t = 0
        end: cython.int
        for end in ends:
            terms = []
            while at < spans.size() and spans[at].job < end:
                greekurl_prefetch(self._tokens.first_slot(spans[min(at + LOOK_AHEAD, spans.size() - 1)].mark).item)
                own = self._of_token(batch, spans[at])
                if type(own) is Term:
                    self._add(terms, own)
                else:
                    for term in own:
                        self._add(terms, term)
                at += 1
            found.append(terms)
        return found

    def of_urls(self, urls: Sequence[str]) -> list[list[Term]]:
        return self._of_batch(self.engine.read(urls, KEYWORDS).batch, range(1, len(urls) + 1))

    def of_texts(self, texts: Sequence[str]) -> list[list[Term]]:
        batch, ends = self.engine.text_batch(filter(None, texts), KEYWORDS)
        filled = iter(self._of_batch(batch, ends))
        return [next(filled) if text else [] for text in texts]


def content_key(terms: Iterable[Term]) -> str:
    """As `SiteRules.pages` has a phrase."""
    own = list(terms)
    return " ".join([term.lemma for term in own if not term.kind & LITTLE] or [term.lemma for term in own])
