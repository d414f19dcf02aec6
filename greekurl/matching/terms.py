"""Titles, queries and URLs as terms: their words and numbers, as written and as read."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from greekurl.extraction.extractor import Extractor, default_extractor
from greekurl.reading.results import Word
from greekurl.reading.solution import Solution
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of

_RUN = re.compile(r"\d+|\D+")
_PIECE = re.compile(r"\S.{0,2000}(?!\S)|\S{1,2000}", re.DOTALL)  # a long text is read in pieces, to bound memory


class Term(NamedTuple):
    text: str  # in lower case
    words: tuple[Word, ...] = ()  # its reading: none for part of a token, and several if it is run together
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


def terms_in(solution: Solution, units: Container[str]) -> Iterator[Term]:
    for token in solution.token_words():
        text, part = token.text.lower(), token.phrase.part
        is_whole = text.isalpha() or text.isdigit() or (len(token.words) == 1 and token.words[0].lang == "el")
        pieces = [text] if is_whole or (token.words[0].kind == "identifier" and len(text) > 20) else _pieces(text, units)
        if len(pieces) == 1:
            yield Term(text, tuple(token.words), part)
        else:
            yield from (Term(piece, (), part, at > 0 and piece in units) for at, piece in enumerate(pieces))


def text_terms(extractor: Extractor, text: str) -> list[Term]:
    units = extractor.model.lists["units"]
    return [term for piece in _PIECE.findall(text) for term in terms_in(extractor.solve_text(piece), units)]


def url_terms(extractor: Extractor, url: str) -> list[Term]:
    """Raises `UrlError`."""
    return list(terms_in(extractor.solve(extractor.split(url)), extractor.model.lists["units"]))


def search_keys(text: str, *, lemmas: bool = False, extractor: Extractor | None = None) -> list[str]:
    """One key for each word of any text, the same in Greek, in capitals and in Greeklish. With `lemmas`, inflections share one.

    >>> search_keys("μέλι ΜΕΛΙ meli")
    ['meli', 'meli', 'meli']
    """
    extractor, keys = extractor or default_extractor(), []
    for token in (
        token
        for piece in _PIECE.findall(text if isinstance(text, str) else "")
        for token in extractor.solve_text(piece).token_words()
    ):
        is_parted = token.text.isascii() and all(word.confidence > 0.5 and not word.guessed for word in token.words)
        if len(token.words) == 1 and (lemmas or token.text.isascii()):
            is_parted = True
        keys += [key_of(word.lemma if lemmas else word.text) for word in token.words] if is_parted else [key_of(fold(token.text))]
    return keys
