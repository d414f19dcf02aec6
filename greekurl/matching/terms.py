"""Titles, queries and URLs as terms: their words and numbers, as written and as read."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from greekurl.engine.engine import Engine
from greekurl.reading.results import Token, TokenWord

_RUN = re.compile(r"\d+|\D+")


class Term(NamedTuple):
    text: str  # in lower case
    words: tuple[TokenWord, ...] = ()  # its reading: none for part of a token, and several if it is run together
    part: str = "document"
    is_unit: bool = False  # it follows a number, as gr does

    @property
    def greek(self) -> str:
        """The one Greek word that it is or spells, or else nothing."""
        if not self.text.isascii():
            return self.text
        is_whole = len(self.words) == 1 and self.words[0].lang == "el"
        return self.words[0].text.lower() if is_whole else ""


def _pieces(token: str, units: Container[str]) -> list[str]:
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


def terms_in(engine: Engine, tokens: Iterable[Token]) -> list[Term]:
    terms, units = [], engine.model.lists["units"]
    for token in tokens:
        text, part = token.text.lower(), token.part
        is_whole = text.isalpha() or text.isdigit() or (len(token.words) == 1 and token.words[0].lang == "el")
        pieces = [text] if is_whole or (token.words[0].kind == "identifier" and len(text) > 20) else _pieces(text, units)
        if len(pieces) == 1:
            terms.append(Term(text, token.words, part))
        else:
            terms += (Term(piece, (), part, at > 0 and piece in units) for at, piece in enumerate(pieces))
    return terms


def text_terms(engine: Engine, texts: Iterable[str]) -> list[list[Term]]:
    return [terms_in(engine, tokens) for tokens in engine.read_texts(texts)]


def url_terms(engine: Engine, urls: Iterable[str]) -> Iterator[tuple[str, list[Term]]]:
    """Of those that can be read."""
    for readings in engine.batches(urls):
        yield from ((readings.urls[row], terms_in(engine, readings.tokens(row))) for row in readings.rows())
