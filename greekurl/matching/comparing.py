"""What a slug says that its title does not."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from greekurl.engine.engine import Engine
from greekurl.matching.likeness import DEAREST_LETTER, Likeness
from greekurl.matching.terms import Term
from greekurl.text.letters import fold

SHORTEST_WORD = 3
SHORTEST_ID = 5
MOST_JOINED = 4  # title words that a slug may have run together
# The words for a title's symbols, which slugs write out.
SYMBOLS = {
    "&": "and amp",
    "€": "evro euro eyro eur",
    "%": "ekato percent",
    "+": "plus syn",
    "$": "dollar usd dolaria",
    "°": "vathmoi",
}
_DATE = re.compile(r"(?:^|-)(?:(?:19|20)\d\d-[01]?\d-[0-3]?\d|[0-3]?\d-[01]?\d-(?:19|20)\d\d)(?=-|$)")


class Comparison(NamedTuple):
    words: list[str]  # that the title lacks
    numbers: list[str]
    cut: tuple[str, str] | None  # the slug's last letters, and the word that they begin
    pairs: list[tuple[str, str]]  # Greek words of the title, with their spellings in the slug


def _number(text: str) -> str:
    return text.lstrip("0") or "0"


def _stray_numbers(slug: Sequence[Term], title: Sequence[Term], title_text: str) -> list[str]:
    """A date is sound. So is a number at either end, as an id or to tell two slugs apart, unless the title has another there."""
    offered = Counter(_number(term.text) for term in title if term.text.isdigit())
    joined = {
        _number(re.sub(r"\D", "", number)): re.findall(r"\d+", number)
        for number in re.findall(r"\d+(?:[.,:/'-]\d+)+", title_text)
    }
    dated = {part for date in _DATE.findall("-".join(term.text for term in slug)) for part in date.split("-")}
    letters = [at for at, term in enumerate(slug) if not term.text.isdigit()]
    stray = []
    for at, term in enumerate(slug):
        number = _number(term.text)
        if not term.text.isdigit():
            continue
        if offered[number] > 0 or number in joined:
            offered.subtract([number] if offered[number] > 0 else map(_number, joined[number]))
        elif len(term.text) < SHORTEST_ID and term.text not in dated:
            stray.append((term.text, bool(term.words) and not letters[0] < at < letters[-1] if letters else True))
    return [text for text, is_outer in stray if not is_outer or +offered]


class Comparer:
    def __init__(self, engine: Engine) -> None:
        self._likeness, self._table = Likeness(engine), engine.model.spelling
        self._boilerplate = engine.model.lists["boilerplate"]

    def _spells(self, term: Term, word: str) -> bool:
        keys = self._likeness.keys
        return bool(keys(term.text, term.greek) & keys(word, "")) or (
            term.text.isascii() and self._likeness.spelling_cost(word, term.text) is not None
        )

    def _is_joined_or_parted(self, slug: Sequence[Term], at: int, title: Sequence[Term]) -> bool:
        """An apostrophe or a dot may be dropped from a title, or may part one of its words."""
        for start in range(len(title)):
            runs = (
                "".join(term.text for term in title[start:end])
                for end in range(start + 2, min(start + MOST_JOINED, len(title)) + 1)
            )
            if any(len(run) <= 2 * len(slug[at].text) and self._spells(slug[at], run) for run in runs):
                return True
        joined = [Term(slug[first].text + slug[first + 1].text) for first in (at - 1, at) if 0 <= first < len(slug) - 1]
        return any(self._spells(pair, term.text) for pair in joined for term in title)

    def _begins(self, term: Term, word: str) -> bool:
        found = self._table.align(word, term.text, start_only=True)
        return fold(word).startswith(fold(term.text)) or (found is not None and found.dearest <= DEAREST_LETTER / 2)

    def compare(self, slug: Sequence[Term], title: Sequence[Term], title_text: str, allowed: Container[str]) -> Comparison:
        """`allowed` are the keys of other sound words: the meta keywords', and the site's name's."""
        likeness, missing, pairs, used = self._likeness, [], [], set()
        by_key = {key: term for term in title for key in likeness.keys(term.text, term.greek)}
        for at, term in enumerate(slug):
            if same := next((by_key[key] for key in sorted(likeness.keys(term.text, term.greek)) if key in by_key), None):
                used.add(same.text)
                pairs += [(same.text, term.text)] if term.text.isascii() and not same.text.isascii() else []
            elif not term.text.isdigit() and not (term.words and term.words[0].kind == "identifier"):
                missing.append(at)
        words, cut = [], None
        lemmas = {likeness.lemma_key(term) for term in title} if missing else set()
        symbols = {word for symbol, spelled in SYMBOLS.items() if symbol in title_text for word in spelled.split()}
        last = max((at for at, term in enumerate(slug) if not term.text.isdigit()), default=-1)
        for at in missing:
            term = slug[at]
            if term.text in symbols or any(self._spells(term._replace(words=()), other.text) for other in title):
                continue
            begun = [
                other.text for other in title if at == last > 1 and other.text not in used and self._begins(term, other.text)
            ]
            is_whole = len(term.words) == 1 and not term.words[0].guessed and term.words[0].lang != "und"
            if begun and not (is_whole and (likeness.lemma_key(term) in lemmas or likeness.is_function_word(term))):
                cut = (term.text, begun[0])
            elif not (
                len(term.text) < SHORTEST_WORD
                or (term.text in self._boilerplate and (at == last or slug[at + 1].text.isdigit()))
                or likeness.is_function_word(term)
                or likeness.lemma_key(term) in lemmas
                or any(key in allowed for key in likeness.keys(term.text, term.greek))
                or self._is_joined_or_parted(slug, at, title)
            ):
                words.append(term.text)
        return Comparison(words, _stray_numbers(slug, title, title_text), cut, pairs)
